"""A guess at a rule, and how its expression is written."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from grundy.model.shapes import Shape
from grundy.proofs.automata.dfa import Dfa
from grundy.proofs.automata.numerations import Numeration
from grundy.proving.rules import Repeat, Rule

MAX_SHOWN = 400  # characters of a rule
RESERVED = frozenset({"abs", "int", "max", "min", "is_lost"})  # the names that a rule may use for itself


def safe_names(names: Sequence[str]) -> list[str]:
    """Give names for a position's numbers that hide nothing that a rule needs."""
    safe = list(names)
    for index, name in enumerate(names):
        while name in RESERVED or safe.count(name) > (name == safe[index]):
            name += "_"
        safe[index] = name
    return safe


@dataclass(frozen=True)
class Guess:
    """`expression` gives the Grundy value if `is_value`, and otherwise says whether the position is lost."""

    is_value: bool
    expression: str
    lost: str = ""  # for a value, the same rule as it picks out the lost positions
    repeat: Repeat | None = None
    automaton: tuple[Numeration, Dfa] | None = None  # in place of the expression

    def rule(self, shape: Shape, names: Sequence[str]) -> Rule:
        return Rule(shape, tuple(names), self.is_value, self.expression, self.automaton)


def tidied(expression: str) -> str:
    """Drop the brackets that neither Python nor a reader needs."""
    tree = ast.parse(expression)
    for node in reversed(list(ast.walk(tree))):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitAnd | ast.BitOr | ast.BitXor):
            node.left, node.right = (
                ast.Name(f"({ast.unparse(side)})")
                if isinstance(side, ast.BinOp) and type(side.op) is not type(node.op)
                else side
                for side in (node.left, node.right)
            )
    return ast.unparse(tree)


def abridged(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]} ... (-o writes it in full)"
