"""POJ 3710, "Christmas Game": Green Hackenbush on trees with cycles hanging from them."""

from grundy.graphs import Forest
from grundy.problems.graph_problem import GraphProblem, read_graph, write_graph
from grundy.reader import Reader


class ChristmasGame(GraphProblem):
    name = "poj3710"
    verdicts = ("Sally", "Harry")
    most_cases = 1000

    def read(self, reader: Reader) -> Forest:
        return tuple(read_graph(reader) for _ in range(reader.integer("the number of graphs")))

    def write(self, position: Forest) -> str:
        return f"{len(position)}\n" + "".join(map(write_graph, position))


PROBLEM = ChristmasGame()
