"""Evaluate terms on concrete data. A datatype's value is a tuple: the constructor's name, then its fields."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from grundy.proofs.logic.terms import Function, Member, Term, Variable


@dataclass(frozen=True)
class Array:
    default: Any
    entries: frozenset[tuple[int, Any]] = frozenset()

    def select(self, index: int) -> Any:
        return next((value for key, value in self.entries if key == index), self.default)

    def store(self, index: int, value: Any) -> "Array":
        others = {entry for entry in self.entries if entry[0] != index}
        return Array(self.default, frozenset(others if value == self.default else {*others, (index, value)}))


OPERATORS: dict[str, Callable[..., Any]] = {
    "true": lambda: True,
    "false": lambda: False,
    "not": operator.not_,
    "xor": lambda *values: sum(values) % 2 == 1,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "select": Array.select,
    "store": Array.store,
}


class Model:
    """A model gives the primitives a meaning, and computes defined functions from their bodies."""

    def __init__(self, primitives: Mapping[Function, Callable[..., Any]]) -> None:
        self._primitives = primitives
        self._calls: dict[tuple[Any, ...], Any] = {}

    def call(self, function: Function, *arguments: Any) -> Any:
        key = (function, *arguments)
        if key not in self._calls:
            if function.body is None:
                self._calls[key] = self._primitives[function](*arguments)
            else:
                self._calls[key] = self.value(function.body, dict(zip(function.parameters, arguments, strict=True)))
        return self._calls[key]

    def value(self, term: Term, variables: Mapping[Term, Any]) -> Any:
        values = (self.value(argument, variables) for argument in term.arguments)
        match head := term.head:
            case Variable():
                return variables[term]
            case Function():
                return self.call(head, *values)
            case Member():
                return _member(head, *values)
            case int():
                return head
            case "ite":
                return self.value(term.arguments[1 if next(values) else 2], variables)
            case "and":
                return all(values)
            case "or":
                return any(values)
            case "=>":
                return not next(values) or next(values)
        return OPERATORS[head](*values)


def _member(member: Member, *values: Any) -> Any:
    if member.kind == "make":
        return (member.name, *values)
    constructor, *fields = values[0]
    if member.kind == "test":
        return constructor == member.name
    # A field of the wrong constructor may have any value.
    return dict(zip(member.owner.fields(constructor), fields, strict=True)).get(member.name, 0)
