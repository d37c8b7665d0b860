"""The report's pictures of positions. All come from exhaustive search, so a broken solver cannot spoil them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from grundy.brute.hackenbush import Hackenbush
from grundy.brute.trees import tries
from grundy.brute.words import EMPTY_STRING, WordMatch
from grundy.explaining.boards import MOST_DRAWN, forest_board, trie_board
from grundy.explaining.explanation import Diagram
from grundy.graphs import cycle
from grundy.matches import Match
from grundy.problems import find_problem
from grundy.problems.graph_problem import GraphProblem
from grundy.problems.hackenbush import PROBLEM as HACKENBUSH
from grundy.proofs.bounded.tries import ROWS
from grundy.reader import Reader
from grundy.verification.evidence import Counterexample

ROUNDS_SHOWN, CYCLES_SHOWN = 4, (3, 4, 5, 6)


@dataclass(frozen=True)
class TableRow:
    can_win: bool
    can_lose: bool
    words: tuple[str, ...]
    first_wins: list[bool]  # for k from 1
    diagram: Diagram


def _searched_trie(match: Match) -> Diagram:
    game = WordMatch(match.words, 1)
    search = game.search()

    def abilities(string: str) -> tuple[bool, bool]:
        position = game.start
        for letter in string:
            position = game.play(position, letter)
        return search.wins(position), search.wins(position, misere=True)

    return trie_board(match, abilities, [])


def table_rows() -> list[TableRow]:
    """A smallest trie for each row of the four-case table."""
    found: dict[tuple[bool, bool], TableRow] = {}
    candidates = (words for edges in count(1) for words in tries(edges))
    while len(found) < len(ROWS):
        words = next(candidates)
        search = WordMatch(words, 1).search()
        row = search.wins((EMPTY_STRING, 1)), search.wins((EMPTY_STRING, 1), misere=True)
        winners = [search.wins((EMPTY_STRING, rounds)) for rounds in range(1, ROUNDS_SHOWN + 1)]
        found.setdefault(row, TableRow(*row, words, winners, _searched_trie(Match(words, 1))))
    return [found[row] for row in ROWS]


def cut_cycles() -> Iterator[tuple[int, int, Diagram]]:
    """The length, the value, and the cycle with each edge marked by the value that its cut leaves."""
    for length in CYCLES_SHOWN:
        game, board = Hackenbush(cycle(length).edges), forest_board(HACKENBUSH, (cycle(length),))
        search = game.search()
        left = [search.value(option) for option in game.options(game.start)]
        links = [replace(link, label=str(value)) for link, value in zip(board.links, left, strict=True)]
        yield (
            length,
            search.value(game.start),
            replace(board, links=links, nodes=[replace(n, label="") for n in board.nodes]),
        )


def witness_board(witness: Counterexample) -> Diagram | None:
    problem = find_problem(witness.problem)
    position: Any = problem.cases_in(Reader(witness.input.encode()))[0]
    if witness.size >= MOST_DRAWN:
        return None
    if isinstance(problem, GraphProblem):
        return forest_board(problem, position)
    return _searched_trie(position) if isinstance(position, Match) else None
