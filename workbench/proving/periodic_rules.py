"""Write the values of an octal game as a rule, and decide whether another rule gives those values for ever."""

import ast
import math
from typing import Any

import numpy as np

from grundy.model.shapes import Shape
from grundy.proofs.impartial.octal import Period
from grundy.proving.rules import Repeat, Rule

MAX_COMPARED = 100_000  # heaps
PURE = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.Tuple, ast.Constant)


def first_period(found: Period, has_values: bool) -> tuple[Repeat, Any]:
    """Give how the answers repeat, and a table of them to the end of the first period. A winner is 1 or 0."""
    table = np.asarray(found.values[: found.preperiod + found.period], np.int64)
    if has_values:
        return Repeat(found.preperiod, found.period), table
    table = np.minimum(table, 1)
    cycle = table[found.preperiod :]
    period = next(p for p in range(1, len(cycle) + 1) if len(cycle) % p == 0 and (cycle == np.roll(cycle, p)).all())
    broken = np.flatnonzero(table[period:] != table[:-period])
    start = int(broken[-1]) + 1 if len(broken) else 0
    return Repeat(start, period), table[: start + period]


def table_rule(shape: Shape, name: str, found: Period, has_values: bool) -> Rule:
    """Give the rule that looks a heap up in the first period."""
    repeat, table = first_period(found, has_values)
    expression = ast.unparse(ast.parse(f"TABLE[{repeat.folded(name)}]" + " == 0" * (not has_values)))
    return Rule(shape, (name,), has_values, expression, table=table)


def agrees_for_ever(rule: Rule, found: Period) -> bool:
    """Tell whether a rule is shown to give these values, or their winners, at every heap.

    Its form must make it repeat. Two sequences that repeat are equal if they agree to the end of a common period.
    """
    repeat = _repeat_of(ast.parse(rule.expression, mode="eval").body, rule.names[0])
    if repeat is None or rule.automaton or rule.table is not None or rule.names[0] == "min":
        return False
    truth, table = first_period(found, rule.is_value)
    end = max(repeat.start, truth.start) + math.lcm(repeat.period, truth.period)
    solve, answers = rule.module.solve, (table if rule.is_value else table != 0).tolist()
    try:
        return end <= MAX_COMPARED and all(
            repr(solve(rule.shape.position((heap,))))
            == repr(answers[min(heap, truth.start + (heap - truth.start) % truth.period)])
            for heap in range(end)
        )
    except (ArithmeticError, LookupError, TypeError):
        return False


def _repeat_of(node: ast.expr, name: str) -> Repeat | None:
    """Give a start and a period with which an expression in one natural number must repeat, if its form shows one."""
    match node:
        case ast.BinOp(ast.Name(heap), ast.Mod(), ast.Constant(int(period))) if heap == name and period > 0:
            return Repeat(0, period)
        case ast.Call(ast.Name("min"), [ast.Name(heap), bound], []) if heap == name:
            numbers = _numbers_in(bound)
            for repeat in (Repeat(start, period) for start in numbers[:3] for period in (1, *numbers[:3])):
                if repeat.period > 0 and ast.dump(ast.parse(repeat.folded(name), mode="eval").body) == ast.dump(node):
                    return repeat
            return None
        case ast.Compare(left, _, others) if all(_is_literal(each, name) for each in (left, *others)):
            return Repeat(max(_numbers_in(node), default=0) + 1, 1)
    if not isinstance(node, PURE) or any(isinstance(each, ast.Is | ast.IsNot) for each in getattr(node, "ops", ())):
        return None
    start, period = 0, 1
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            if (inner := _repeat_of(child, name)) is None:
                return None
            start, period = max(start, inner.start), math.lcm(period, inner.period)
    return Repeat(start, period)


def _is_literal(node: ast.expr, name: str) -> bool:
    """Tell whether this is the heap itself, a whole number, or a tuple of whole numbers."""
    members = node.elts if isinstance(node, ast.Tuple) else [node]
    is_number = all(isinstance(each, ast.Constant) and type(each.value) is int for each in members)
    return is_number or (isinstance(node, ast.Name) and node.id == name)


def _numbers_in(node: ast.expr) -> list[int]:
    return [each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and type(each.value) is int]
