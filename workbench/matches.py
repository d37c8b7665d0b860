"""Word matches as the workbench holds them, and the way from there to the solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from grundy.solver.words import Round, solve_round

LARGE_MATCH = 500_000  # letters, from which loading the compiled code pays


def count_letters(words: Sequence[str]) -> int:
    """Words from a large file are packed, and know their count."""
    return getattr(words, "letters", 0) or sum(map(len, words))


@dataclass(frozen=True)
class Match:
    words: Sequence[str]
    rounds: int

    @property
    def letters(self) -> int:
        return count_letters(self.words)

    def solve_round(self) -> Round:
        if hasattr(self.words, "letters") or self.letters >= LARGE_MATCH:
            from grundy.compiled.solving import compiled_round

            return compiled_round(self.words)
        text = list(map(ord, "".join(self.words)))
        bounds = list(accumulate(map(len, self.words), initial=0))
        return solve_round(text, bounds[:-1], bounds[1:], max(text, default=0) + 1)
