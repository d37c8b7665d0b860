"""Translate a Python function by running it on terms. The result is exact, or the line is named and refused."""

import ast
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any

from grundy.proofs.programs import prelude
from grundy.proofs.programs.arithmetic import calculate
from grundy.proofs.programs.containers import (
    can_be_gone_through,
    collected,
    combine,
    compare,
    freeze_sets,
    go_through,
    item_at,
    listed,
    number,
    require_hashable,
    set_item,
    truth,
)
from grundy.proofs.programs.foreign import (
    Bound,
    Foreign,
    Primitive,
    adopted,
    attribute,
    extend,
    is_plain,
    standard_function,
)
from grundy.proofs.programs.formulas import as_value, negation
from grundy.proofs.programs.paths import Path, TranslationError
from grundy.proofs.programs.sources import Definition, cannot_translate, definition_of, is_generator, local_names
from grundy.proofs.programs.values import Cell, Either, Generator, Items, Parts, Visit, by_cases, first_of, is_constant

MAX_CALL_DEPTH = 16


@dataclass(frozen=True, eq=False)
class Namespace:
    cells: Mapping[str, Cell]
    outer: "Namespace | None"
    function: FunctionType  # the real one whose source this is in, for its closure and its globals


@dataclass(frozen=True, eq=False)
class Closure:
    definition: Definition
    outer: Namespace | None
    function: FunctionType
    defaults: Sequence[Any]
    keyword_defaults: Mapping[str, Any]


class Translator:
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
            frame, place = (
                _Frame(self, scope, visit, arguments[:1] if closure.outer is None else (), is_shown),
                path.place,
            )
            path.depth += 1
            if path.depth > MAX_CALL_DEPTH:
                path.refuse("recursion cannot be translated")
            try:
                return first_of(path.region(frame, partial(frame.run, definition)) or path.raises("it never returns"))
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


class _Frame:
    """One call of a function. It is the target of that call's `return` statements."""

    def __init__(
        self, translator: Translator, scope: Namespace, visit: Visit | None, first: Sequence[Any], is_shown: bool
    ) -> None:
        self._translator, self._path, self._scope, self._visit = translator, translator.path, scope, visit
        self._first_argument = first
        self._is_shown = is_shown  # its lines are the ones that messages name
        self._loop_targets: list[tuple[object, object]] = []  # for `break` and for `continue`

    def run(self, definition: Definition) -> None:
        if isinstance(definition, ast.Lambda):
            self._path.leave(self, self.value(definition.body))
        self._block(definition.body)
        self._path.leave(self)

    def _at(self, node: ast.stmt | ast.expr) -> None:
        self._path.count_step()
        if self._is_shown:
            self._path.place = f"{self._scope.function.__code__.co_filename}:{node.lineno}"

    # Statements

    def _block(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        path = self._path
        self._at(node)
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), value=None):
                pass
            case ast.Expr(ast.Yield(item)) if self._visit:
                self._visit(self.value(item) if item else None)
            case ast.Expr(ast.YieldFrom(items)) if self._visit:
                go_through(path, self.value(items), self._visit)
            case ast.Expr(expression):
                self.value(expression)
            case ast.Assign(targets, expression):
                value = self.value(expression)
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(ast.Name() as target, value=ast.expr() as expression):
                self._assign(target, self.value(expression))
            case ast.AugAssign():
                self._update(node)
            case ast.If(test, then, otherwise):
                path.branch(self._truth(test), partial(self._block, then), partial(self._block, otherwise))
            case ast.For(target, items, body, []):
                self._loop(body, lambda turn: self._for_each(target, self.value(items), turn))
            case ast.While(test, body, []):
                self._loop(body, partial(self._while, test))
            case ast.Break() | ast.Continue():
                path.leave(self._loop_targets[-1][isinstance(node, ast.Continue)])
            case ast.Return(expression):
                path.leave(self, self.value(expression) if expression else None)
            case ast.Assert(test, message):
                is_ours = self._scope.function.__globals__ is vars(prelude)
                what = message.value if is_ours and isinstance(message, ast.Constant) else "an assertion may fail"
                path.may_raise(negation(self._truth(test)), str(what))
            case ast.Raise():
                path.raises("it raises an exception")
            case ast.FunctionDef(name, decorator_list=[]) if _has_plain_annotations(node):
                self._scope.cells[name].write(path, self._closure(node))
            case _:
                path.refuse(cannot_translate(node))

    def _loop(self, body: Sequence[ast.stmt], drive: Callable[[Callable[[], None]], object]) -> None:
        targets = object(), object()

        def turn() -> None:
            self._loop_targets.append(targets)
            try:
                self._path.region(targets[1], partial(self._block, body))
            finally:
                self._loop_targets.pop()

        self._path.region(targets[0], partial(drive, turn))

    def _for_each(self, target: ast.expr, items: Any, then: Callable[[], object]) -> None:
        def visit(item: Any) -> None:
            self._assign(target, item)
            then()

        go_through(self._path, items, visit, name=getattr(target, "id", "k"))

    def _while(self, test: ast.expr, turn: Callable[[], None]) -> None:
        guard = self._path.guard
        while (condition := as_value(self._truth(test))) is not False:
            if condition is not True or len(self._path.guard) > len(guard):
                self._path.refuse("a `while` loop whose length depends on the position cannot be translated")
            turn()

    def _assign(self, target: ast.expr, value: Any) -> None:
        path = self._path
        match target:
            case ast.Name(name):
                self._scope.cells[name].write(path, value)
            case ast.Tuple(targets) | ast.List(targets):
                by_cases(path, value, lambda each: self._unpack(targets, listed(path, each)))
            case ast.Subscript(container, index):
                set_item(path, self.value(container), self.value(index), value)
            case _:
                path.refuse(f"an assignment to {cannot_translate(target)}")

    def _unpack(self, targets: Sequence[ast.expr], items: tuple[Any, ...]) -> None:
        for index, target in enumerate(targets):
            if isinstance(target, ast.Starred) and (end := len(items) - len(targets) + index + 1) >= index:
                items = (*items[:index], Items(self._path, list, items[index:end]), *items[end:])
                targets = [*targets[:index], target.value, *targets[index + 1 :]]
        if len(targets) != len(items) or any(isinstance(target, ast.Starred) for target in targets):
            self._path.raises("it unpacks the wrong number of values")
        for target, item in zip(targets, items, strict=True):
            self._assign(target, item)

    def _update(self, node: ast.AugAssign) -> None:
        """Follow `+=` and its like, which evaluate their target once and change a list in place."""
        path, target = self._path, node.target
        if isinstance(target, ast.Subscript):
            container, index = self.value(target.value), self.value(target.slice)
            old, store = item_at(path, container, index), partial(set_item, path, container, index)
        elif isinstance(target, ast.Name):
            old, store = self._name(target.id), partial(self._assign, target)
        else:
            path.refuse(f"an assignment to {cannot_translate(target)}")
        operand = self.value(node.value)
        if type(old) is Items and old.kind is list and isinstance(node.op, ast.Add):
            extend(path, old, operand)
            store(old)
        elif is_plain(old):
            store(combine(path, type(node.op), old, operand))
        else:
            path.refuse(cannot_translate(node))

    # Expressions

    def _truth(self, node: ast.expr) -> Any:
        return truth(self._path, self.value(node))

    def value(self, node: ast.expr) -> Any:
        path = self._path
        self._at(node)
        match node:
            case ast.Constant(constant):
                return adopted(path, constant)
            case ast.Name(name):
                return self._name(name)
            case ast.Attribute(owner, name):
                return by_cases(
                    path, self.value(owner), lambda each: attribute(path, each, name, self._translator.call)
                )
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                kind = {ast.Tuple: tuple, ast.List: list, ast.Set: set}[type(node)]
                return collected(path, kind, self._spread(items))
            case ast.Dict(keys, values) if None not in keys:
                pairs = [(self.value(key), self.value(value)) for key, value in zip(keys, values, strict=True) if key]
                require_hashable(path, tuple(key for key, _ in pairs))
                return dict(pairs) if all(is_constant(key) for key, _ in pairs) else path.refuse(cannot_translate(node))
            case ast.Subscript(container, index):
                return item_at(path, self.value(container), self.value(index))
            case ast.Slice(lower, upper, step):
                ends = [self.value(end) if end else None for end in (lower, upper, step)]
                if not all(end is None or type(end) is int for end in ends) or ends[2] == 0:
                    path.refuse("the ends of a slice must be constants")
                return slice(*ends)
            case ast.BinOp(left, operator, right):
                return combine(path, type(operator), self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                return as_value(negation(self._truth(operand)))
            case ast.UnaryOp(operator, operand):  # +x is 0 + x, -x is 0 - x, and ~x is -1 - x
                how, start = {ast.UAdd: (ast.Add, 0), ast.USub: (ast.Sub, 0), ast.Invert: (ast.Sub, -1)}[type(operator)]
                return calculate(path, how, start, number(path, self.value(operand)))
            case ast.BoolOp(operator, operands):
                return self._short_circuit(isinstance(operator, ast.And), operands)
            case ast.Compare(left, operators, operands):
                return self._chain(self.value(left), operators, operands)
            case ast.IfExp(test, then, otherwise):
                return first_of(
                    path.branch(self._truth(test), partial(self.value, then), partial(self.value, otherwise))
                )
            case ast.NamedExpr(target, expression):
                self._assign(target, value := self.value(expression))
                return value
            case ast.Lambda():
                return self._closure(node)
            case ast.GeneratorExp():
                return self._comprehension(node)
            case ast.ListComp() | ast.SetComp():
                return collected(path, list if isinstance(node, ast.ListComp) else set, self._comprehension(node))
            case ast.Call(callee, arguments, keywords) if all(keyword.arg for keyword in keywords):
                return self._call(self.value(callee), arguments, keywords)
        path.refuse(cannot_translate(node))

    def _name(self, name: str) -> Any:
        scope: Namespace | None = self._scope
        while scope and name not in scope.cells:
            scope = scope.outer
        if scope:
            return scope.cells[name].read(self._path)
        function = self._scope.function
        closed = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        if name in closed:
            try:
                return adopted(self._path, closed[name].cell_contents)
            except ValueError:
                self._path.raises(f"{name} has no value")
        for names in (function.__globals__, getattr(function, "__builtins__", None)):
            if type(names) is not dict:
                self._path.refuse(f"{name} is not looked up in a plain dict")
            if name in names:
                return adopted(self._path, names[name])
        self._path.raises(f"{name} is not defined")

    def _spread(self, items: Sequence[ast.expr]) -> Generator:
        """Give the items of a display or the arguments of a call, with each `*items` spread out."""

        def run(visit: Visit) -> None:
            for item in items:
                if isinstance(item, ast.Starred):
                    go_through(self._path, self.value(item.value), visit)
                else:
                    visit(self.value(item))

        return Generator(run, self._path.loops)

    def _call(self, callee: Any, arguments: Sequence[ast.expr], keywords: Sequence[ast.keyword]) -> Any:
        match arguments:
            case [ast.Starred(items)]:  # Python spreads a lone `*items` only after it has evaluated the keywords
                positional = self.value(items)
            case _:
                positional = listed(self._path, self._spread(arguments))
        named = {str(keyword.arg): self.value(keyword.value) for keyword in keywords}
        given = listed(self._path, positional)
        if type(callee) is Foreign and callee.thing is super and not given and not named:
            return self._super()
        return self._translator.call(callee, given, named)

    def _super(self) -> Foreign:
        code, first = self._scope.function.__code__, self._first_argument
        is_plain_method = first and code.co_argcount and "__class__" in code.co_freevars and type(first[0]) is Foreign
        if not is_plain_method or self._name(code.co_varnames[0]) is not first[0]:
            self._path.refuse("super() cannot be translated here")
        owner = self._name("__class__").thing
        if not isinstance(first[0].thing, owner):
            self._path.refuse("super() cannot be translated here")
        return Foreign(super(owner, first[0].thing))

    def _short_circuit(self, is_and: bool, operands: Sequence[ast.expr]) -> Any:
        """Follow `and` or `or`, whose result is one of its operands."""
        first = self.value(operands[0])
        if len(operands) == 1:
            return first
        arms = (partial(self._short_circuit, is_and, operands[1:]), lambda: first)
        return first_of(self._path.branch(truth(self._path, first), *(arms if is_and else arms[::-1])))

    def _chain(self, left: Any, operators: Sequence[ast.cmpop], operands: Sequence[ast.expr]) -> Any:
        right = self.value(operands[0])
        holds = compare(self._path, type(operators[0]), left, right)
        if len(operands) == 1:
            return as_value(holds)
        return first_of(
            self._path.branch(holds, partial(self._chain, right, operators[1:], operands[1:]), lambda: False)
        )

    def _closure(self, node: Definition) -> Closure:
        defaults = [self.value(default) for default in node.args.defaults]
        named = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        keywords = {parameter.arg: self.value(default) for parameter, default in named if default}
        return Closure(node, self._scope, self._scope.function, defaults, keywords)

    def _comprehension(self, node: ast.GeneratorExp | ast.ListComp | ast.SetComp) -> Generator:
        """Only the first iterable is evaluated now. The rest waits, in a scope of its own, until items are wanted."""
        path, clauses = self._path, node.generators
        outermost = self.value(clauses[0].iter)
        targets = (each for clause in clauses for each in ast.walk(clause.target) if isinstance(each, ast.Name))
        names = {each.id for each in targets if isinstance(each.ctx, ast.Store)}
        if not can_be_gone_through(outermost) or any(clause.is_async for clause in clauses):
            path.refuse("a loop over this value cannot be translated")
        if isinstance(node, ast.GeneratorExp):
            freeze_sets(outermost)

        def run(visit: Visit) -> None:
            scope = Namespace({name: Cell(name, path.loops) for name in names}, self._scope, self._scope.function)
            inner = _Frame(self._translator, scope, None, (), self._is_shown)

            def go_on(depth: int, tests: Sequence[ast.expr]) -> None:
                if tests:
                    path.branch(inner._truth(tests[0]), partial(go_on, depth, tests[1:]), lambda: None)
                elif depth == len(clauses):
                    visit(inner.value(node.elt))
                else:
                    items = inner.value(clauses[depth].iter) if depth else outermost
                    inner._for_each(clauses[depth].target, items, partial(go_on, depth + 1, clauses[depth].ifs))

            go_on(0, ())

        return Generator(run, path.loops)


def _has_plain_annotations(node: ast.FunctionDef) -> bool:
    """Tell whether a nested function's annotations, which Python evaluates, are all the names int and bool."""
    annotations = [node.returns, *(each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg))]
    return all(each is None or getattr(each, "id", "") in ("int", "bool") for each in annotations)
