"""Hackenbush positions as the workbench holds them, and the way from there to the solver."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain

from grundy.solver.cuts import BlockTree
from grundy.solver.hackenbush import Fold, fold_graph
from grundy.solver.spanning import GROUND
from grundy.solver.steps import add_game

Edge = tuple[int, int]


@dataclass(frozen=True)
class Graph:
    """Vertices count from 1, which is the ground. Edge i joins ends[2i] and ends[2i + 1]."""

    vertices: int
    ends: Sequence[int]

    @classmethod
    def of(cls, edges: Iterable[Edge]) -> "Graph":
        ends = tuple(chain.from_iterable(edges))
        return cls(max(ends, default=GROUND), ends)

    @property
    def size(self) -> int:
        return len(self.ends) // 2

    @property
    def edges(self) -> list[Edge]:
        return list(zip(self.ends[::2], self.ends[1::2], strict=True))

    def renumbered(self) -> "Graph":
        """The same graph with no unused vertex numbers."""
        number = {GROUND: GROUND}
        ends = tuple(number.setdefault(vertex, len(number) + 1) for vertex in self.ends)
        return Graph(len(number), ends)

    def compact(self) -> "Graph":
        """The same graph, with few enough vertices that memory can follow the edges."""
        return self if self.vertices <= len(self.ends) + 1 else self.renumbered()

    def fold(self) -> Fold:
        graph = self.compact()
        return fold_graph(graph.ends, graph.vertices)

    def blocks(self) -> BlockTree:
        graph = self.compact()
        return BlockTree(graph.ends, graph.fold())

    def without(self, edge: int) -> "Graph":
        return Graph(self.vertices, (*self.ends[: 2 * edge], *self.ends[2 * edge + 2 :]))

    def value(self) -> int:
        return int(self.fold().value[GROUND])


Forest = tuple[Graph, ...]  # graphs played side by side


def forest_value(forest: Forest) -> int:
    return reduce(add_game, (graph.value() for graph in forest), 0)


def joined(forest: Iterable[Graph]) -> Graph:
    """One graph in which the given ones share the ground and nothing else. The edges keep their order."""
    ends: list[int] = []
    shift = 0
    for graph in forest:
        ends += (vertex if vertex == GROUND else vertex + shift for vertex in graph.ends)
        shift += graph.vertices - 1
    return Graph(shift + 1, tuple(ends))


def cycle(length: int) -> Graph:
    return Graph.of((vertex, vertex % length + 1) for vertex in range(1, length + 1))


def path(length: int) -> Graph:
    return Graph.of((vertex, vertex + 1) for vertex in range(1, length + 1))
