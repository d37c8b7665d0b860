"""Word matches of any size on which to certify the solver: random ones, and the longest and widest."""

import math
from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

from grundy.games.word_match.inputs import extreme_words, random_words
from grundy.games.word_match.matches import LARGE_MATCH, Match
from grundy.inputs.reader import LARGE_INPUT
from grundy.judges.cf455b import MAX_ROUNDS
from grundy.judges.cf455b import PROBLEM as CF455B
from grundy.verification.certified import Input, certificate_check
from grundy.verification.dossier import PAST_16_BITS, SMALL_SIZES

SIZES = (SMALL_SIZES, [PAST_16_BITS], [LARGE_MATCH], [LARGE_INPUT])  # the last makes a file that is scanned compiled


def _word_lists(letters: int, rng: Random) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The answer is only a few bits, so in most of these the last letter or the last word decides it."""
    stem = "".join(rng.choices("ab", k=(letters + 1) // 2))
    yield "one word", ("a" * (letters | 1),)
    yield "two words that part at the end", (stem + "a", stem + "bc")
    yield "a word repeated, and then another", ("ab",) * (letters // 2) + ("c",)
    block = random_words(rng, min(letters, PAST_16_BITS))  # drawing is slow, so a large list repeats these
    firsts = ascii_lowercase[: math.ceil(letters / PAST_16_BITS)] if letters > PAST_16_BITS else [""]
    yield "random words", tuple(first + word for first in firsts for word in block)
    if letters < PAST_16_BITS:
        yield from (("extreme words", words) for words in extreme_words(letters) if words)


def match_inputs(letters: int) -> Iterator[Input]:
    rng = Random(letters)
    for shape, words in _word_lists(letters, rng):
        yield _input(shape, Match(words, rng.choice([1, 2, MAX_ROUNDS - 1, MAX_ROUNDS])))


def _input(shape: str, match: Match) -> Input:
    def is_read_as(read: Match) -> bool:
        return read.rounds == match.rounds and tuple(read.words) == match.words

    return Input(shape, CF455B.write(match), is_read_as)


CHECKS = [certificate_check(f"random and extreme word lists, to {LARGE_INPUT:,} letters", CF455B, match_inputs, SIZES)]
