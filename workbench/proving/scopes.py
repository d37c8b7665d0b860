"""Find the objects that a user's function names from outside itself, without running any of the user's code."""

import ast
import dis
import inspect
import sys
from collections import Counter, deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from grundy.proofs.programs.foreign import MISSING, PLAIN_LOOKUPS
from grundy.proofs.programs.sources import source_of

INSIDE: Any = object()  # stands for a value that the function is given, or computes
DATA_TYPES = (int, bool, float, str, bytes, type(None), range, tuple, frozenset, list, set, dict, deque)


@dataclass(frozen=True, eq=False)
class Computed:
    """A property of an object, as the method that computes it."""

    getter: Any


def is_one_of(thing: Any, *candidates: Any) -> bool:
    """Compare by identity, as a user's object may claim to equal anything."""
    return any(thing is each for each in candidates)


def attribute_of(owner: Any, name: str) -> Any:
    """Look up an attribute as Python would. Give MISSING if there is none, or if only running code could tell."""
    if owner is sys.modules["grundy"]:  # which imports its names when they are first used
        return getattr(owner, name, MISSING)
    instance = owner.__self__ if type(owner) is super else owner  # type: ignore[attr-defined]
    is_class = issubclass(type(instance), type)
    if not is_one_of(type(instance).__getattribute__, *PLAIN_LOOKUPS) or (is_class and hasattr(type(instance), name)):
        return MISSING
    if type(owner) is super:
        order = (instance if is_class else type(instance)).__mro__
        later = order[order.index(owner.__thisclass__) + 1 :]  # type: ignore[attr-defined]
        found = next((vars(each)[name] for each in later if name in vars(each)), MISSING)
    else:
        found = inspect.getattr_static(owner, name, MISSING)
        with suppress(AttributeError):
            if not is_class and object.__getattribute__(owner, "__dict__").get(name, INSIDE) is found:
                return found
    if not hasattr(type(found), "__get__"):
        return found
    if type(found) is staticmethod:
        return found.__func__
    if type(found) is classmethod:
        return MethodType(found.__func__, instance if is_class else type(instance))
    if type(found) is FunctionType:
        return found if is_class else MethodType(found, instance)
    if type(found) is property and found.fget and not is_class:
        return Computed(MethodType(found.fget, instance))
    return MISSING


def function_of(thing: Any) -> tuple[FunctionType, tuple[Any, ...]] | None:
    """Give the function that a call runs, and the arguments that it already has, unless it is of Python's library."""
    function, given = (thing.__func__, (thing.__self__,)) if type(thing) is MethodType else (thing, ())
    return (function, given) if type(function) is FunctionType and not _is_standard(function.__module__) else None


def is_inherited(thing: Any) -> bool:
    """Tell whether this is a method that a game inherits from grundy."""
    function = thing.__func__ if type(thing) is MethodType else None
    return type(function) is FunctionType and function.__globals__.get("__name__", "").startswith("grundy.")


def defines(game: Any, method: str) -> bool:
    """Tell whether a game has a version of its own of a method."""
    if inspect.getattr_static(game, method, MISSING) is MISSING:
        return hasattr(type(game), "__getattr__")
    return not is_inherited(attribute_of(game, method))


class Scope:
    """A function's source, with what each name in it stands for. Raises TranslationError if there is no source."""

    def __init__(self, function: FunctionType, known: Mapping[int, Any]) -> None:
        """`known` gives, by their places, the arguments that are objects from outside."""
        code, self.definition = function.__code__, source_of(function)
        body = self.definition.body
        self.body: list[ast.AST] = list(body) if isinstance(body, list) else [body]
        self.nodes = [node for statement in self.body for node in ast.walk(statement)]
        self.file, self.parameters = code.co_filename, code.co_varnames[: code.co_argcount]
        self.bindings = Counter(name for node in self.nodes if (name := _name_bound_by(node)))

        spaces = (function.__globals__, function.__builtins__)  # type: ignore[attr-defined,unused-ignore]
        self._outside = {name: next((s[name] for s in spaces if name in s), MISSING) for name in _global_names(code)}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._outside[name] = MISSING
            with suppress(ValueError):  # the cell is empty
                self._outside[name] = cell.cell_contents
        self._outside |= {self.parameters[place]: thing for place, thing in known.items()}
        self._first = known.get(0, MISSING)
        self._outside |= {name: MISSING for name in self._outside if name in self.bindings}  # it has two meanings

    def outside(self, node: ast.AST) -> Any:
        """Give the object that a name or a dotted name stands for: INSIDE for any other node, MISSING if unclear."""
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                return MISSING if name.startswith("__") else self._outside.get(name, INSIDE)  # it may be mangled
            case ast.Call(func=ast.Name() as called, args=arguments, keywords=[]) if self.outside(called) is super:
                pair = [*map(self.outside, arguments)] or [self._outside.get("__class__"), self._first]
                with suppress(TypeError):
                    return super(*pair) if len(pair) == 2 and not is_one_of(pair[1], INSIDE, MISSING) else MISSING
                return MISSING
            case ast.Attribute(value=base, attr=name, ctx=ast.Load()) if _has_names(owner := self.outside(base)):
                return MISSING if name.startswith("__") else attribute_of(owner, name)
        return INSIDE


def _has_names(thing: Any) -> bool:
    """Tell whether this is a module, or a class or an object of the user's, whose attributes can be looked up."""
    if is_one_of(thing, INSIDE, MISSING) or is_one_of(type(thing), Computed, *DATA_TYPES):
        return False
    kind = thing if issubclass(type(thing), type) else type(thing)
    return is_one_of(type(thing), ModuleType, super) or not _is_standard(kind.__module__)


def _is_standard(module: object) -> bool:
    return str(module).partition(".")[0] in sys.stdlib_module_names


def _global_names(code: CodeType) -> set[str]:
    inner = (_global_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}.union(*inner)


def _name_bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.arg):
        return node.arg
    return node.name if isinstance(node, ast.FunctionDef | ast.ExceptHandler) else None
