"""POJ 3710, "Christmas Game": Green Hackenbush on trees with cycles hanging from them."""

from collections.abc import Iterable
from random import Random

from grundy.brute.hackenbush import shapes
from grundy.games.hackenbush.extremes import extreme_cycles, extreme_trees
from grundy.games.hackenbush.families import family_in_order
from grundy.games.hackenbush.formats import GraphFormat, read_graph, write_graph
from grundy.games.hackenbush.generators import random_cactus
from grundy.games.hackenbush.graphs import Graph, Graphs
from grundy.games.hackenbush.many_graphs import ManyGraphsProblem
from grundy.inputs.reader import Reader


class ChristmasGame(ManyGraphsProblem):
    name = "poj3710"
    verdicts = ("Sally", "Harry")
    layout = GraphFormat(counts_graphs=True, counts_edges=True)

    def read(self, reader: Reader) -> Graphs:
        return tuple(read_graph(reader) for _ in range(reader.integer("the number of graphs")))

    def write(self, position: Graphs) -> str:
        return f"{len(position)}\n" + "".join(map(write_graph, position))

    def shape_breach(self, graph: Graph) -> str | None:
        if shapes.is_christmas_tree(graph.edges):
            return None
        if not shapes.is_loopless(graph.edges):
            return "a loop"
        return "growth on a cycle" if shapes.is_cactus(graph.edges) else "an edge on two cycles"

    def positions(self) -> Iterable[Graphs]:
        return family_in_order("christmas-trees")

    def illegal_positions(self) -> Iterable[Graphs]:
        return filter(self.breach, family_in_order("multigraphs"))

    def random_graph(self, vertices: int, rng: Random) -> Graph:
        return Graph.of(random_cactus(rng, vertices))

    def extreme_graphs(self, vertices: int) -> Iterable[Graph]:
        return (*extreme_trees(vertices), *extreme_cycles(vertices))


PROBLEM = ChristmasGame()
