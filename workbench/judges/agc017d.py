"""AtCoder Grand Contest 017 D, "Game on Tree": Green Hackenbush on one tree."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from grundy.games.hackenbush.extremes import extreme_trees
from grundy.games.hackenbush.families import family_in_order
from grundy.games.hackenbush.formats import read_tree, tree_breach, write_tree
from grundy.games.hackenbush.game import GreenHackenbush
from grundy.games.hackenbush.generators import random_tree
from grundy.games.hackenbush.graphs import Graph, Graphs, joined
from grundy.inputs.reader import Reader
from grundy.model.game import Problem


class GameOnTree(GreenHackenbush, Problem[Graphs]):
    name = "agc017d"
    verdicts = ("Alice", "Bob")
    largest = 10**5  # vertices
    floor_size = 6

    def read(self, reader: Reader) -> Graphs:
        return (read_tree(reader),)

    def write(self, position: Graphs) -> str:
        return write_tree(joined(position))

    def breach(self, position: Graphs) -> str | None:
        (graph,) = position
        return tree_breach(graph, self.largest)

    def positions(self) -> Iterable[Graphs]:
        return islice(family_in_order("trees"), 1, None)

    def random(self, size: int, rng: Random) -> Graphs:
        return (Graph.of(random_tree(rng, size - 1)),)

    def extremes(self, size: int) -> Iterable[Graphs]:
        return ((tree,) for tree in extreme_trees(size))


PROBLEM = GameOnTree()
