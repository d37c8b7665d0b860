"""Translate a Python function by running it on terms. The result is exact, or the line is named and refused."""

import inspect
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from types import FunctionType
from typing import Any

from grundy.proofs.programs.blocks import Frame
from grundy.proofs.programs.expressions import Closure, Namespace
from grundy.proofs.programs.foreign import (
    Bound,
    Foreign,
    Primitive,
    adopted,
    attribute,
    standard_function,
)
from grundy.proofs.programs.paths import Path, TranslationError
from grundy.proofs.programs.sources import Definition, definition_of, is_generator, local_names
from grundy.proofs.programs.values import Cell, Either, Generator, Parts, Visit, by_cases, first_of

MAX_CALL_DEPTH = 16


class Translator:
    """Makes calls: it finds what a callee is, and binds the arguments of a function before its body is run."""

    def __init__(self, path: Path, sum_type: type | None = None) -> None:
        """A call of `sum_type` puts games side by side."""
        self.path, self._sum_type = path, sum_type
        self._definitions: dict[FunctionType, Definition] = {}

    def method(self, owner: object, name: str) -> Any:
        return attribute(self.path, Foreign(owner), name, self.call)

    def call(self, callee: Any, arguments: Sequence[Any], keywords: Mapping[str, Any] | None = None) -> Any:
        path, keywords = self.path, keywords or {}
        match callee:
            case Either():
                return by_cases(path, callee, lambda each: self.call(each, arguments, keywords))
            case Bound(function, first):
                return self.call(function, [first, *arguments], keywords)
            case Primitive(run):
                try:
                    inspect.signature(run).bind(path, *arguments, **keywords)
                except TypeError:
                    path.refuse("a call with these arguments cannot be translated")
                return run(path, *arguments, **keywords)
            case Closure():
                return self._call_closure(callee, arguments, keywords)
            case Foreign(thing) if type(thing) is FunctionType:
                return self.call(self._closure_of(thing), arguments, keywords)
            case Foreign(thing) if thing is self._sum_type and not keywords:
                return Parts(tuple(arguments))
            case Foreign(thing) if (standard := standard_function(path, thing, list(arguments), keywords)) is not None:
                return self.call(standard, arguments, keywords)
        path.refuse(f"a call of {getattr(getattr(callee, 'thing', None), '__name__', 'this')} cannot be translated")

    def _closure_of(self, function: FunctionType) -> Closure:
        if function not in self._definitions:
            try:
                self._definitions[function] = definition_of(function)
            except TranslationError:
                if self.path.depth and _is_in_a_library(function):
                    self.path.refuse(f"a call of {function.__name__} cannot be translated")
                raise
        defaults = [adopted(self.path, default) for default in function.__defaults__ or ()]
        keywords = {name: adopted(self.path, default) for name, default in (function.__kwdefaults__ or {}).items()}
        return Closure(self._definitions[function], None, function, defaults, keywords)

    def _call_closure(self, closure: Closure, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        path, definition = self.path, closure.definition
        given = self._bind(closure, arguments, keywords)
        is_shown = not path.depth or not _is_in_a_library(closure.function)

        def run(visit: Visit | None = None) -> Any:
            scope = Namespace(
                {name: Cell(name, path.loops) for name in local_names(definition)}, closure.outer, closure.function
            )
            for name, value in given.items():
                scope.cells[name].write(path, value)
            first = arguments[:1] if closure.outer is None else ()
            frame, place = Frame(path, self.call, scope, first, is_shown), path.place
            path.depth += 1
            if path.depth > MAX_CALL_DEPTH:
                path.refuse("recursion cannot be translated")
            try:
                results = path.region(frame, partial(frame.run, definition, visit))
                return first_of(results or path.raises("it never returns"))
            finally:
                path.depth, path.place = path.depth - 1, place

        return Generator(run, path.loops) if is_generator(definition) else run()

    def _bind(self, closure: Closure, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
        """Match arguments to parameters, by Python's own rules."""
        spec, kind = closure.definition.args, inspect.Parameter
        positional = [
            *((p, kind.POSITIONAL_ONLY) for p in spec.posonlyargs),
            *((p, kind.POSITIONAL_OR_KEYWORD) for p in spec.args),
        ]
        defaults = [*[kind.empty] * (len(positional) - len(closure.defaults)), *closure.defaults]
        if spec.kwarg or len(defaults) != len(positional):
            self.path.refuse("a function that takes **keywords cannot be translated")
        parameters = [kind(p.arg, how, default=default) for (p, how), default in zip(positional, defaults, strict=True)]
        parameters += [kind(spec.vararg.arg, kind.VAR_POSITIONAL)] if spec.vararg else []
        for p in spec.kwonlyargs:
            parameters.append(kind(p.arg, kind.KEYWORD_ONLY, default=closure.keyword_defaults.get(p.arg, kind.empty)))
        try:
            bound = inspect.Signature(parameters).bind(*arguments, **keywords)
        except TypeError as error:
            self.path.refuse(f"the arguments of a call do not fit: {error}")
        bound.apply_defaults()
        return dict(bound.arguments)


def _is_in_a_library(function: FunctionType) -> bool:
    package = str(function.__module__).partition(".")[0]
    return package == "grundy" or package in sys.stdlib_module_names
