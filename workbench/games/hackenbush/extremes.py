"""The most awkward shapes of a given size: the longest, the widest, and those with the most cycles."""

from collections.abc import Iterator
from random import Random

from grundy.games.hackenbush.generators import tree_edges
from grundy.games.hackenbush.graphs import Graph, cycle, joined, path
from grundy.inputs.graph_shapes import EXTREME_TREES
from grundy.inputs.order import WRAPPING


def extreme_trees(vertices: int) -> Iterator[Graph]:
    for shape in ("path", "star", "binary tree", "broom", "caterpillar"):
        yield Graph.of(tree_edges(EXTREME_TREES[shape](Random(0), vertices)))
    yield joined([path((vertices - 1) // 2)] * 2)  # two equal chains
    yield from (path(value) for value in WRAPPING if vertices // 2 < value < vertices - 1)


def extreme_cycles(vertices: int) -> Iterator[Graph]:
    """Give graphs with the longest or the most cycles, all of which are legal in POJ 3710."""
    if vertices >= 3:
        half = vertices // 2
        yield cycle(vertices)
        yield joined([cycle(2)] * (vertices - 1))
        yield joined([cycle(3)] * ((vertices - 1) // 2))
        yield Graph.of([*path(half).edges, *((a + half, b + half) for a, b in cycle(vertices - half).edges)])
        yield Graph.of([*path(half - 1).edges, *((v, v + half) for v in range(1, half + 1) for _ in range(2))])


def extreme_multigraphs(edges: int) -> Iterator[Graph]:
    """Give awkward graphs of any shape, with at most this many edges."""
    bundle, loops = Graph(vertices=2, ends=(1, 2) * edges), Graph(vertices=1, ends=(1, 1) * edges)
    graphs = (*extreme_trees(edges + 1), *extreme_cycles(edges * 2 // 3 + 1), bundle, loops)
    return (graph for graph in graphs if graph.size <= edges)
