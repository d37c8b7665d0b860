"""The family of all tries, by number of edges, and the cases in it for a user's conjecture."""

from collections.abc import Iterator
from itertools import product

from grundy.brute.word_match.rules import WordMatch
from grundy.brute.word_match.tries import tries
from grundy.verification.conjectures import RuleCase
from grundy.verification.families import ROOTED_TREES, Family

TRIES = Family("tries", tries, growth=2.5, censuses=ROOTED_TREES)


def trie_cases(max_edges: int, max_rounds: int) -> Iterator[RuleCase]:
    for size in range(1, max_edges + 1):
        for words, rounds in product(tries(size), range(1, max_rounds + 1)):
            yield RuleCase(size, (list(words), rounds), (list(words), rounds), WordMatch(words, rounds))
