"""Compute the values of terms quickly, by writing them out as Python."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

from grundy.proofs.logic.terms import Function, Term, Variable, subterms
from grundy.proofs.programs.operators import bit_and, exists, quotient, remainder, times_phi, xor

MAX_SEARCHED = 20_000  # values of a variable that `exists` binds

OPERATORS = {"=": "==", "div": "//", "mod": "%", "xor": "^"}
PRIMITIVES: dict[Function, Callable[..., int]] = {
    xor: lambda a, b: a ^ b,
    bit_and: lambda a, b: a & b,
    quotient: lambda a, m: a // m if m > 0 else 0,
    remainder: lambda a, m: a % m if m > 0 else 0,
    times_phi: lambda n: (n + math.isqrt(5 * n * n)) // 2 if n > 0 else 0,
}


class TooLongError(Exception):
    """A variable has too many values to try each."""


def below(limit: int) -> range:
    if limit > MAX_SEARCHED:
        raise TooLongError
    return range(limit)


def as_python(
    terms: Sequence[Term], variables: Sequence[Term], meanings: Mapping[Function, Callable[..., Any]] | None = None
) -> Callable[..., tuple[Any, ...]]:
    """Give a function from the variables' values to the terms'. Every operation is total, so nothing is left out."""
    namespace: dict[str, Any] = {"below": below}
    functions, serial = PRIMITIVES | dict(meanings or {}), count()

    def name_of(function: Function) -> str:
        if function not in functions:
            assert function.body is not None
            computed = as_python([function.body], function.parameters, meanings)
            functions[function] = lambda *arguments: computed(*arguments)[0]
        namespace[f"f{id(function)}"] = functions[function]
        return f"f{id(function)}"

    def define(name: str, wanted: Sequence[Term], parameters: Sequence[Term], outer: Mapping[Term, str]) -> list[str]:
        names = {**outer, **{each: f"v{next(serial)}" for each in parameters}}
        bound, lines = dict(names), [f"def {name}({', '.join(names[each] for each in parameters)}):"]
        for term in outside_quantifiers(wanted):
            if term in names or isinstance(term.head, Variable):
                continue
            names[term] = f"v{next(serial)}"
            if term.head is exists:
                index, limit, formula = term.arguments
                lines += [f"    {line}" for line in define(f"{names[term]}_at", [formula], [index], bound)]
                text = f"any({names[term]}_at(k)[0] for k in below({names[limit]}))"
            else:
                text = _expression(term, [names[each] for each in term.arguments], name_of)
            lines.append(f"    {names[term]} = {text}")
        return [*lines, f"    return ({''.join(names[each] + ', ' for each in wanted)})"]

    exec("\n".join(define("compute", terms, variables, {})), namespace)
    return namespace["compute"]  # type: ignore[no-any-return]


def outside_quantifiers(terms: Sequence[Term]) -> list[Term]:
    """List the subterms in order, leaving out those that occur only under an `exists`."""
    wanted = set(terms)
    for term in reversed(everything := subterms(*terms)):
        if term in wanted:
            wanted.update(term.arguments[1:2] if term.head is exists else term.arguments)
    return [term for term in everything if term in wanted]


def _expression(term: Term, operands: Sequence[str], name_of: Callable[[Function], str]) -> str:
    match term.head, operands:
        case Function() as function, _:
            return f"{name_of(function)}({', '.join(operands)})"
        case int() as numeral, _:
            return hex(numeral)
        case "true" | "false" as constant, _:
            return constant.title()
        case "not", [operand]:
            return f"not {operand}"
        case "=>", [hypothesis, conclusion]:
            return f"not {hypothesis} or {conclusion}"
        case "ite", [condition, then, otherwise]:
            return f"{then} if {condition} else {otherwise}"
        case "select", [array, index]:
            return f"{array}[{index}] if 0 <= {index} < len({array}) else 0"
    return f" {OPERATORS.get(str(term.head), term.head)} ".join(operands)
