"""The word match as a Game."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from grundy.answers.built_in import BuiltIn
from grundy.answers.searching import EncodedSearcher
from grundy.brute.search import DEFAULT_BUDGET, OutOfBudgetError
from grundy.brute.word_match.rules import EMPTY_STRING, WordMatch
from grundy.brute.word_match.tries import tries
from grundy.games.word_match.certifying import certified_answer
from grundy.games.word_match.inputs import respell_words
from grundy.games.word_match.matches import Match
from grundy.games.word_match.smaller_matches import smaller_matches
from grundy.model.answer import Answer, Move, Searched
from grundy.solver.word_match.rounds import winning_letters
from grundy.solver.word_match.steps import first_wins_match

if TYPE_CHECKING:
    from grundy.presenting.pages.explanation import Explanation


@dataclass(frozen=True)
class MatchInPlay(Match):
    """A match part-way through a round. Only `options` gives or takes one."""

    played: str


class MatchSearcher(EncodedSearcher[Match]):
    """Searches pairs of a node of the trie and a number of rounds."""

    quick_size = 12

    def encoding(self, position: Match, budget: int = DEFAULT_BUDGET) -> WordMatch:
        if position.letters > budget or (position.letters and position.rounds > budget):
            raise OutOfBudgetError(budget)
        return WordMatch(position.words, position.rounds)

    def move(self, position: Match, encoded: str) -> Move:
        return Move(encoded, f"play {encoded}")

    def search(self, position: Match, budget: int = 0) -> Searched:
        budget = budget or self.budget
        rules = self.encoding(position, budget)
        search, one_round = rules.search(budget), (EMPTY_STRING, 1)
        can_win, can_lose = search.wins(one_round), search.wins(one_round, misere=True)
        answer = Answer(search.wins(rules.start), can_win=can_win, can_lose=can_lose)
        return Searched.of(answer, [self.move(position, letter) for letter in sorted(rules.winning_moves(search))])


class WordMatchGame(BuiltIn[Match]):
    """Add a letter to a string, which must stay a prefix of some word.

    Whoever cannot loses the round, and starts the next. Only the last round counts.
    """

    json_keys = ("first_wins", "can_win", "can_lose", "move")
    unit = "letters"

    def options(self, position: Match) -> Iterable[Match]:
        words, played = position.words, position.played if isinstance(position, MatchInPlay) else ""
        longer = {word[: len(played) + 1] for word in words if word.startswith(played) and word != played}
        if not longer and played and position.rounds > 1:
            return self.options(Match(words, position.rounds - 1))
        return [MatchInPlay(words, position.rounds, string) for string in sorted(longer)]

    def searcher(self) -> MatchSearcher:
        return MatchSearcher()

    def solve(self, position: Match) -> Answer:
        one_round = position.solve_round()
        can_win, can_lose = bool(one_round.can_win[0]), bool(one_round.can_lose[0])
        return Answer(first_wins_match(can_win, can_lose, position.rounds), can_win=can_win, can_lose=can_lose)

    def certify(self, position: Match) -> Answer:
        return certified_answer(position, self.solve)

    def winning_move(self, position: Match) -> Move | None:
        letters = map(chr, winning_letters(position.solve_round(), position.rounds))
        return next((self.searcher().move(position, letter) for letter in letters), None)

    def explain(self, position: Match) -> "Explanation":
        from grundy.games.word_match.explanation import explain_match

        return explain_match(position)

    def size(self, position: Match) -> int:
        return position.letters

    def positions(self) -> Iterable[Match]:
        """Give each shape of trie as the words at its leaves, for k = 1 to 3."""
        waiting: dict[int, list[tuple[str, ...]]] = defaultdict(list)
        for edges in count(1):
            for words in tries(edges):
                waiting[sum(map(len, words))].append(words)
            yield from (Match(words, rounds) for rounds in range(1, 4) for words in waiting[edges])
            del waiting[edges]

    def respell(self, position: Match, rng: Random) -> Match:
        words = list(position.words)
        while rng.random() < 0.4:  # a repeat or a prefix leaves the trie as it is
            word = rng.choice(words)
            words.append(word[: rng.randint(1, len(word))])
        return Match(respell_words(rng, words), position.rounds)

    def smaller(self, position: Match) -> Iterable[Match]:
        return smaller_matches(position)
