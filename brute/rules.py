"""A game from one starting position, with moves that a search can tell apart."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from grundy.brute.search import DEFAULT_BUDGET, Position, Search

Move = TypeVar("Move")


class Encoding(ABC, Generic[Position, Move]):
    start: Position

    @abstractmethod
    def moves(self, position: Position) -> Iterable[Move]: ...

    @abstractmethod
    def play(self, position: Position, move: Move) -> Position: ...

    def options(self, position: Position) -> Iterable[Position]:
        for move in self.moves(position):
            yield self.play(position, move)

    def cost(self, position: Position) -> int:
        """Say how many positions of a search's budget this one counts as."""
        return 1

    def search(self, budget: int = DEFAULT_BUDGET) -> Search[Position]:
        return Search(self.options, budget, self.cost)

    def winning_moves(self, search: Search[Position], misere: bool = False) -> list[Move]:
        return [move for move in self.moves(self.start) if not search.wins(self.play(self.start, move), misere)]
