"""Codeforces 455B, "A Lot of Games": a match of k rounds of adding letters to a prefix."""

from grundy.brute.search import DEFAULT_BUDGET, OutOfBudgetError
from grundy.brute.words import EMPTY_STRING, WordMatch
from grundy.matches import Match
from grundy.problem import Answer, Problem
from grundy.reader import MOST_ITEMS, Reader
from grundy.solver.steps import first_wins_match
from grundy.solver.words import winning_letters


class LotOfGames(Problem[Match]):
    name = "cf455b"
    json_keys = ("first_wins", "can_win", "can_lose", "move")

    def read(self, reader: Reader) -> Match:
        count = reader.integer("the number of words", high=MOST_ITEMS)
        rounds = reader.integer("k, the number of rounds,", low=1)
        return Match(reader.lowercase_words(count), rounds)

    def write(self, position: Match) -> str:
        return "".join(f"{line}\n" for line in (f"{len(position.words)} {position.rounds}", *position.words))

    def solve(self, position: Match) -> Answer:
        solved = position.solve_round()
        can_win, can_lose = bool(solved.can_win[0]), bool(solved.can_lose[0])
        return Answer(first_wins_match(can_win, can_lose, position.rounds), can_win=can_win, can_lose=can_lose)

    def winning_move(self, position: Match) -> str | None:
        return next(map(chr, winning_letters(position.solve_round(), position.rounds)), None)

    def game(self, position: Match, budget: int = DEFAULT_BUDGET) -> WordMatch:
        if position.letters > budget:
            raise OutOfBudgetError(budget)
        return WordMatch(position.words, position.rounds)

    def search(self, position: Match, budget: int = DEFAULT_BUDGET) -> Answer:
        game = self.game(position, budget)
        search, one_round = game.search(budget), (EMPTY_STRING, 1)
        return Answer(
            search.wins(game.start),
            move=min(game.winning_moves(search), default=None),
            can_win=search.wins(one_round),
            can_lose=search.wins(one_round, misere=True),
        )

    def size(self, position: Match) -> int:
        return position.letters


PROBLEM = LotOfGames()
