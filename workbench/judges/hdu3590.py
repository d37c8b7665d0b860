"""HDU 3590, "PP and QQ": Green Hackenbush on a forest, where whoever cannot move wins."""

from collections.abc import Iterable
from random import Random

from grundy.brute.hackenbush import shapes
from grundy.games.hackenbush.extremes import extreme_trees
from grundy.games.hackenbush.families import family_in_order
from grundy.games.hackenbush.formats import GraphFormat, read_tree, write_tree
from grundy.games.hackenbush.generators import random_tree
from grundy.games.hackenbush.graphs import Graph, Graphs
from grundy.games.hackenbush.many_graphs import ManyGraphsProblem
from grundy.inputs.reader import Reader


class PpAndQq(ManyGraphsProblem):
    name = "hdu3590"
    verdicts = ("PP", "QQ")
    layout = GraphFormat(counts_graphs=True)
    misere = True
    caveat = (
        "The usual solution takes a heap for each tree, which is wrong for the game as stated. "
        "The judge's own data may follow that false rule."
    )

    def read(self, reader: Reader) -> Graphs:
        return tuple(read_tree(reader) for _ in range(reader.integer("the number of trees")))

    def write(self, position: Graphs) -> str:
        return f"{len(position)}\n" + "".join(map(write_tree, position))

    def shape_breach(self, graph: Graph) -> str | None:
        return None if shapes.is_tree(graph.edges) else "a cycle"

    def positions(self) -> Iterable[Graphs]:
        return family_in_order("trees")

    def random_graph(self, vertices: int, rng: Random) -> Graph:
        return Graph.of(random_tree(rng, vertices - 1))

    def extreme_graphs(self, vertices: int) -> Iterable[Graph]:
        return extreme_trees(vertices)


PROBLEM = PpAndQq()
