"""A word as input, with a condition that only `read` can check."""

from itertools import pairwise
from string import ascii_lowercase

import grundy


class OrdinaryGame(grundy.Problem):
    """AtCoder ARC064 D. Take out a letter that is at neither end, unless that brings two equal letters together."""

    samples = (("aba\n", "Second\n"), ("abc\n", "First\n"), ("abcab\n", "First\n"))

    def read(self, reader):
        word = reader.string("s", ascii_lowercase, 3, 100_000)
        if any(a == b for a, b in pairwise(word)):
            reader.fail("two equal letters stand together")
        return word

    def options(self, word):
        return [word[:at] + word[at + 1 :] for at in range(1, len(word) - 1) if word[at - 1] != word[at + 1]]

    def solve(self, word):
        shortest = 3 if word[0] == word[-1] else 2  # the parity of the length at which play ends
        return (len(word) - shortest) % 2 == 1
