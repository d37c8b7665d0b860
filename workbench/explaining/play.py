"""The table from which a page's opponent plays: every position with its moves and its winner, from search."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grundy.brute.game import Game
from grundy.brute.search import OutOfBudgetError
from grundy.errors import printable

SEARCH_BUDGET, MOST_POSITIONS, MOST_MOVES = 200_000, 70_000, 600_000


@dataclass(frozen=True)
class PlayTable:
    """Position 0 is the start. A move is a link of the diagram, or -1 for none, and the position it leads to."""

    kind: str  # "graph", "trie" or "list": how the page shows the game
    misere: bool
    wins: list[int]  # 1 where the player to move wins
    moves: list[list[int]]  # link, position, link, position, ...
    notes: list[str]


def play_table(
    game: Game[Any, Any],
    kind: str,
    misere: bool,
    link_of: Callable[[Any, Any], int],
    note_on: Callable[[Any], str] | None = None,
) -> PlayTable | None:
    """None if the game is too large. `link_of` takes a position and a move."""
    search = game.search(SEARCH_BUDGET)
    number, positions, moves, total = {game.start: 0}, [game.start], [], 0
    try:
        search.wins(game.start, misere)
    except OutOfBudgetError:
        return None
    for position in positions:
        row: list[int] = []
        for move in game.moves(position):
            option = game.play(position, move)
            if option not in number:
                number[option] = len(positions)
                positions.append(option)
            row += [link_of(position, move), number[option]]
        moves.append(row)
        total += len(row) // 2
        if len(positions) > MOST_POSITIONS or total > MOST_MOVES:
            return None
    notes = [printable(note_on(position)) for position in positions] if note_on else []
    return PlayTable(kind, misere, [int(search.wins(position, misere)) for position in positions], moves, notes)
