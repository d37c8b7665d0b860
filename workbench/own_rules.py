"""A user's `options` function as a game, with clear messages for the ways in which it can go wrong."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import Any

from grundy.brute.game import Game
from grundy.brute.search import DEFAULT_BUDGET, Search
from grundy.errors import GrundyError


def hashable(position: Any) -> Any:
    try:
        hash(position)
    except TypeError as error:
        advice = "use tuples, frozensets and strings in place of lists, sets and dicts"
        raise GrundyError(f"the position {position!r:.200} is unhashable ({error}); {advice}") from None
    return position


class OwnRules(Game[Any, Any]):
    """A move is known by the position that it leads to. Searches from any start share what they have found."""

    def __init__(self, options: Callable[[Any], Iterable[Any]]) -> None:
        self._options = options
        self._searches: dict[int, Search[Any]] = {}

    def starting_at(self, position: Any) -> "OwnRules":
        game = copy(self)
        game.start = hashable(position)
        return game

    def moves(self, position: Any) -> Iterator[Any]:
        options: object = self._options(position)
        if not isinstance(options, Iterable):
            raise GrundyError(f"options({position!r:.200}) gave {options!r:.80}, not a collection of positions")
        return map(hashable, options)

    def play(self, position: Any, move: Any) -> Any:
        return move

    def search(self, budget: int = DEFAULT_BUDGET) -> Search[Any]:
        return self._searches.setdefault(budget, Search(self.moves, budget))
