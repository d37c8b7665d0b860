"""Word matches as the workbench holds them, and the way from there to the solver."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from grundy.inputs.reader import MAX_ITEMS
from grundy.model.errors import InputError
from grundy.solver.word_match.rounds import Round, solve_round

LARGE_MATCH = 500_000  # letters, from which loading the compiled code pays


def count_letters(words: Sequence[str]) -> int:
    """Count the letters of the words. Those from a large file are packed, and already know the count."""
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
            from grundy.games.word_match.compiled import compiled_round

            return compiled_round(self.words)
        text = list(map(ord, "".join(self.words)))
        bounds = list(accumulate(map(len, self.words), initial=0))
        return solve_round(text, bounds[:-1], bounds[1:], max(text, default=0) + 1)


def as_match(words: Iterable[str], rounds: int) -> Match:
    listed = tuple(words)
    if isinstance(words, str) or not all(isinstance(word, str) for word in listed):
        raise InputError("the words must be a list of strings")
    match = Match(listed, operator.index(rounds))
    if match.rounds < 1:
        raise InputError(f"the number of rounds must be at least 1, not {rounds}")
    if match.letters > MAX_ITEMS:
        raise InputError(f"the words have more than the limit of {MAX_ITEMS:,} letters")
    return match
