"""Word matches as the workbench holds them, and the way from there to the solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from grundy.solver.words import Round, solve_round


@dataclass(frozen=True)
class Match:
    words: Sequence[str]
    rounds: int

    @property
    def letters(self) -> int:
        return sum(map(len, self.words))

    def solve_round(self) -> Round:
        text = list(map(ord, "".join(self.words)))
        bounds = list(accumulate(map(len, self.words), initial=0))
        return solve_round(text, bounds[:-1], bounds[1:], max(text, default=0) + 1)
