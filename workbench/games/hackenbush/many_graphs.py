"""The base of the problems whose file is a run of cases, each with fewer than 100 small graphs."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from grundy.brute.hackenbush import shapes
from grundy.games.hackenbush.formats import GraphFormat, is_worth_batches
from grundy.games.hackenbush.game import GreenHackenbush
from grundy.games.hackenbush.graphs import Graph, Graphs, path
from grundy.inputs.reader import Reader
from grundy.model.game import Problem
from grundy.model.parts import Settled
from grundy.solver.hackenbush.spanning import GROUND


class ManyGraphsProblem(GreenHackenbush, Problem[Graphs]):
    most_cases = 1000  # the statements set no limit
    largest = 99  # graphs in a case, and vertices in a graph
    floor_size = 6
    layout: GraphFormat

    def settle_file(self, reader: Reader) -> Settled | None:
        if not is_worth_batches(reader):
            return None
        from grundy.games.hackenbush.batches import settle_file

        return settle_file(self, reader, self.layout, cases=None)

    def shape_breach(self, graph: Graph) -> str | None:
        raise NotImplementedError

    def random_graph(self, vertices: int, rng: Random) -> Graph:
        raise NotImplementedError

    def extreme_graphs(self, vertices: int) -> Iterable[Graph]:
        raise NotImplementedError

    def breach(self, position: Graphs) -> str | None:
        if not 1 <= len(position) <= self.largest or any(graph.vertices > self.largest for graph in position):
            return "a size outside the limits"
        return next(filter(None, (_graph_breach(self, graph) for graph in position)), None)

    def random(self, size: int, rng: Random) -> Graphs:
        graphs = rng.randint(1, size) if rng.random() < 0.03 else rng.choice([1, 1, 2, 3])
        return tuple(self.random_graph(rng.randint(1, size) if index else size, rng) for index in range(graphs))

    def extremes(self, size: int) -> Iterable[Graphs]:
        graphs = list(self.extreme_graphs(size))
        yield from ((graph,) for graph in graphs)
        yield (path(1),) * size
        if size >= self.largest - 1:
            yield from ((graph,) * size for graph in graphs)
            yield tuple(map(path, range(size)))

    def respell(self, position: Graphs, rng: Random) -> Graphs:
        if rng.random() < 0.3:
            position = (*_split_at_ground(position[0], rng), *position[1:])
        return super().respell(position, rng)

    def with_stalk(self, position: Graphs, length: int) -> Graphs:
        """Add a path of this length. One that is too long for a graph is split into its top bit and the rest."""
        top_bit = 1 << length.bit_length() - 1
        return (*position, *map(path, [length] if length < self.largest else [top_bit, length - top_bit]))


@lru_cache(maxsize=4096)
def _graph_breach(problem: ManyGraphsProblem, graph: Graph) -> str | None:
    if not shapes.is_connected(graph.edges, graph.vertices):
        return "a part that does not reach the ground"
    return problem.shape_breach(graph)


def _split_at_ground(graph: Graph, rng: Random) -> Graphs:
    """Share out what stands on the ground between two graphs. One may be left with its root alone."""
    inner = [edge for edge in graph.edges if GROUND not in edge]
    side: dict[int, bool] = {}
    for vertex in range(2, graph.vertices + 1):
        if vertex not in side:
            side |= dict.fromkeys(shapes.reachable(inner, vertex), rng.random() < 0.5)
    halves = ([edge for edge in graph.edges if side.get(max(edge), True) == chosen] for chosen in (True, False))
    return tuple(Graph.of(edges).renumbered() for edges in halves)
