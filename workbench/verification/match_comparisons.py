"""Hold the solver to exhaustive search on one word match, or one trie."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from grundy.brute.words import WordMatch
from grundy.matches import Match
from grundy.problems.cf455b import PROBLEM as CF455B
from grundy.solver.steps import first_wins_match
from grundy.verification.disagreement import disagreement
from grundy.verification.evidence import Counterexample

MOST_ROUNDS = 6
MOST_MEMOIZED_TRIE = 9  # edges; in a sweep, larger tries are searched by table alone


def match_winner(match: Match) -> Counterexample | None:
    searched = replace(CF455B.search(match), move=None)
    return disagreement(CF455B, match, lambda: CF455B.solve(match), searched, "the answer")


def compiled_match_winner(match: Match) -> Counterexample | None:
    from grundy.compiled.scanning import PackedWords

    packed, _ = PackedWords.read(bytearray(" ".join(match.words).encode()), 0, len(match.words))
    searched = replace(CF455B.search(match), move=None)
    return disagreement(CF455B, match, lambda: CF455B.solve(Match(packed, match.rounds)), searched, "the answer")


def match_winners(words: Sequence[str]) -> Counterexample | None:
    """One search and one solved round serve every k."""
    game, every_k = WordMatch(words, MOST_ROUNDS), range(1, MOST_ROUNDS + 1)

    def solve() -> list[bool]:
        solved = Match(words, 1).solve_round()
        return [first_wins_match(solved.can_win[0], solved.can_lose[0], rounds) for rounds in every_k]

    found = disagreement(CF455B, Match(words, MOST_ROUNDS), solve, game.first_wins_by_rounds(), "the winner for each k")
    if found or len(game.extensions) - 1 <= MOST_MEMOIZED_TRIE:
        return next(filter(None, (match_winner(Match(words, rounds)) for rounds in every_k)), found)
    return None


def match_moves(words: Sequence[str]) -> Counterexample | None:
    for rounds in range(1, MOST_ROUNDS + 1):
        match = Match(words, rounds)
        if found := disagreement(
            CF455B, match, partial(CF455B.winning_move, match), CF455B.search(match).move, "the move"
        ):
            return found
    return None
