"""Green Hackenbush on one multigraph of any shape. The answer is its Grundy value."""

from grundy.graphs import Forest, joined
from grundy.problem import Answer
from grundy.problems.graph_problem import GraphProblem, read_graph, write_graph
from grundy.reader import Reader


class AnyGraph(GraphProblem):
    name = "hackenbush"

    def read(self, reader: Reader) -> Forest:
        return (read_graph(reader),)

    def write(self, position: Forest) -> str:
        return write_graph(joined(position))

    def output(self, answer: Answer, case: int) -> str:
        return str(answer.value)


PROBLEM = AnyGraph()
