"""Green Hackenbush on one multigraph of any shape. The answer is its Grundy value."""

from collections.abc import Iterable
from random import Random

from grundy.games.hackenbush.extremes import extreme_multigraphs
from grundy.games.hackenbush.families import family_in_order
from grundy.games.hackenbush.formats import read_graph, write_graph
from grundy.games.hackenbush.game import GreenHackenbush
from grundy.games.hackenbush.generators import maybe_add_fallen_edge, random_multigraph
from grundy.games.hackenbush.graphs import Graph, Graphs, joined
from grundy.inputs.reader import Reader
from grundy.model.answer import Answer
from grundy.model.game import Problem


class AnyGraph(GreenHackenbush, Problem[Graphs]):
    name = "hackenbush"
    largest = 100_000  # the format sets no limit; this is as far as an audit goes
    floor_size = 4

    def read(self, reader: Reader) -> Graphs:
        return (read_graph(reader),)

    def write(self, position: Graphs) -> str:
        return write_graph(joined(position))

    def output(self, answer: Answer, case: int) -> str:
        return str(answer.value)

    def positions(self) -> Iterable[Graphs]:
        return family_in_order("multigraphs")

    def random(self, size: int, rng: Random) -> Graphs:
        return (Graph.of(random_multigraph(rng, size)),)

    def extremes(self, size: int) -> Iterable[Graphs]:
        return ((graph,) for graph in extreme_multigraphs(size))

    def respell(self, position: Graphs, rng: Random) -> Graphs:
        (graph,) = position
        return super().respell((maybe_add_fallen_edge(rng, graph),), rng)

    def probe(self, position: Graphs, answer: Answer) -> None:
        """Make no probe, as this format prints the value itself."""


PROBLEM = AnyGraph()
