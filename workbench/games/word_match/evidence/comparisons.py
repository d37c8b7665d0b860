"""Hold the solver to exhaustive search on one word match, or one trie."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random

from grundy.brute.word_match.rules import WordMatch
from grundy.games.word_match.inputs import random_words, respell_words
from grundy.games.word_match.matches import Match
from grundy.judges.cf455b import PROBLEM as CF455B
from grundy.model.answer import Answer, Searched
from grundy.solver.word_match.steps import first_wins_match
from grundy.verification.disagreement import disagreement
from grundy.verification.evidence import Counterexample

SWEPT_ROUNDS = 6
MAX_MEMOIZED_TRIE = 9  # edges; in a sweep, larger tries are searched by table alone
_WINNERS = {first_wins: Searched(Answer(first_wins)) for first_wins in (False, True)}


def match_winner(match: Match) -> Counterexample | None:
    return disagreement(CF455B, match, Searched(CF455B.searcher().search(match).answer))


def compiled_match_winner(match: Match) -> Counterexample | None:
    from grundy.games.word_match.compiled import PackedWords

    packed, _ = PackedWords.read(bytearray(" ".join(match.words).encode()), 0, len(match.words))
    return disagreement(
        CF455B,
        match,
        Searched(CF455B.searcher().search(match).answer),
        partial(CF455B.solve, Match(packed, match.rounds)),
    )


def match_winners(words: Sequence[str]) -> Counterexample | None:
    """Check every k from one search and one solved round. A small trie also gets the memoized search for each."""
    game = WordMatch(words, SWEPT_ROUNDS)
    if len(game.extensions) - 1 <= MAX_MEMOIZED_TRIE and (found := _for_each_k(words, match_winner)):
        return found
    solved = cache(Match(words, rounds=1).solve_round)

    def solve(rounds: int) -> Answer:
        return Answer(first_wins_match(solved().can_win[0], solved().can_lose[0], rounds))

    for rounds, first_wins in enumerate(game.first_wins_by_rounds(), start=1):
        if found := disagreement(CF455B, Match(words, rounds), _WINNERS[first_wins], partial(solve, rounds)):
            return found
    return None


def match_moves(words: Sequence[str]) -> Counterexample | None:
    return _for_each_k(words, lambda match: disagreement(CF455B, match, CF455B.searcher().search(match)))


def _for_each_k(words: Sequence[str], examine: Callable[[Match], Counterexample | None]) -> Counterexample | None:
    return next(filter(None, (examine(Match(words, rounds)) for rounds in range(1, SWEPT_ROUNDS + 1))), None)


def match_laws(rng: Random, letters: int) -> Counterexample | None:
    match = Match(random_words(rng, letters), rng.randint(1, 10**9))
    prefixes = (word[: rng.randint(1, len(word))] for word in match.words)
    alike = {
        "with two more rounds": replace(match, rounds=match.rounds + 2),
        "in other letters and another order": replace(match, words=respell_words(rng, match.words)),
        "with prefixes added as words": replace(match, words=(*match.words, *prefixes)),
    }
    for how, other in alike.items():
        if CF455B.solve(other) != CF455B.solve(match):
            return Counterexample.of(CF455B, match, f"the solver answers differently {how}")
    return None
