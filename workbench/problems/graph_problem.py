"""What the Hackenbush problems have in common."""

from grundy.brute.game import Game
from grundy.brute.hackenbush import Hackenbush
from grundy.brute.search import DEFAULT_BUDGET
from grundy.errors import GrundyError
from grundy.graphs import Forest, Graph, forest_value, joined
from grundy.problem import Answer, Problem
from grundy.reader import Reader

MOST_SEARCHED_EDGES = 10_000  # the rules' own tables grow with the square of this


class GraphProblem(Problem[Forest]):
    def solve(self, position: Forest) -> Answer:
        value = forest_value(position)
        return Answer(value != 0, value)

    def game(self, position: Forest, budget: int = DEFAULT_BUDGET) -> Game[int, int]:
        if self.size(position) > MOST_SEARCHED_EDGES:
            raise GrundyError(f"exhaustive search has a budget of {MOST_SEARCHED_EDGES:,} edges at most")
        return Hackenbush(joined(position).edges)

    def name_move(self, position: Forest, move: int) -> dict[str, int]:
        for number, graph in enumerate(position, start=1):
            if move < graph.size:
                return {"graph": number, "edge": move + 1}
            move -= graph.size
        raise IndexError("no such edge")

    def size(self, position: Forest) -> int:
        return sum(graph.size for graph in position)


def read_graph(reader: Reader) -> Graph:
    """`n m`, then m edges."""
    vertices = reader.integer("the number of vertices", low=1)
    return read_edges(reader, vertices, reader.integer("the number of edges"))


def read_edges(reader: Reader, vertices: int, edges: int) -> Graph:
    reader.count_items(edges, "edges")
    return Graph(vertices, reader.many_integers(2 * edges, "a vertex", 1, vertices))


def write_graph(graph: Graph) -> str:
    return f"{graph.vertices} {graph.size}\n{write_edges(graph)}"


def write_edges(graph: Graph) -> str:
    return "".join(f"{a} {b}\n" for a, b in graph.edges)
