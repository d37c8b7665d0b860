"""The rules of Green Hackenbush where each edge comes in a number of parallel copies."""

from collections.abc import Hashable, Iterable, Sequence

from grundy.brute.hackenbush.rules import Hackenbush
from grundy.brute.rules import Encoding

Copies = tuple[int, ...]


class Bundles(Encoding[Copies, int]):
    def __init__(self, edges: Sequence[tuple[Hashable, Hashable]], copies: Sequence[int]) -> None:
        self._graph = Hackenbush(edges)
        self.start = self._standing(copies)

    def moves(self, position: Copies) -> Iterable[int]:
        """Cut one copy of any edge."""
        return (edge for edge, copies in enumerate(position) if copies)

    def play(self, position: Copies, move: int) -> Copies:
        return self._standing([copies - (edge == move) for edge, copies in enumerate(position)])

    def _standing(self, position: Sequence[int]) -> Copies:
        standing = self._graph.standing(sum(1 << edge for edge, copies in enumerate(position) if copies))
        return tuple(copies * (standing >> edge & 1) for edge, copies in enumerate(position))

    def cost(self, position: Copies) -> int:
        return 1 + len(position) ** 2 // 32
