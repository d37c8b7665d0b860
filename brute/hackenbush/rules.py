"""The rules of Green Hackenbush."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from grundy.brute.rules import Encoding

Edges = int  # a set of edges: bit i is edge i


def members(edges: Edges) -> Iterator[int]:
    while edges:
        lowest = edges & -edges
        yield lowest.bit_length() - 1
        edges ^= lowest


class Hackenbush(Encoding[Edges, int]):
    def __init__(self, edges: Sequence[tuple[Hashable, Hashable]], ground: Hashable = 1) -> None:
        at_vertex: dict[Hashable, Edges] = defaultdict(int)
        for edge, (a, b) in enumerate(edges):
            at_vertex[a] |= 1 << edge
            at_vertex[b] |= 1 << edge
        self.at_ground = at_vertex[ground]
        self.touching = [at_vertex[a] | at_vertex[b] for a, b in edges]
        self.start = self.standing((1 << len(edges)) - 1)

    def moves(self, position: Edges) -> Iterator[int]:
        """Cut any edge."""
        return members(position)

    def play(self, position: Edges, move: int) -> Edges:
        """Cut the edge, and drop whatever no longer reaches the ground."""
        return self.standing(position & ~(1 << move))

    def standing(self, edges: Edges) -> Edges:
        frontier = edges & self.at_ground
        unreached = edges ^ frontier
        while frontier and unreached:
            edge = frontier.bit_length() - 1
            reached = self.touching[edge] & unreached
            unreached ^= reached
            frontier ^= reached | 1 << edge
        return edges ^ unreached

    def cost(self, position: Edges) -> int:
        """Charge by the square of the size, as each move has to look at each edge."""
        return 1 + position.bit_count() ** 2 // 128 + position.bit_length() // 512
