"""Read and write graphs and trees in the layouts that judges share."""

from typing import NamedTuple

from grundy.brute.hackenbush import shapes
from grundy.games.hackenbush.graphs import Graph
from grundy.inputs.reader import LARGE_INPUT, Reader

SAMPLE = 10_000  # bytes


class GraphFormat(NamedTuple):
    """How a judge writes a case, in which each graph starts with its number of vertices."""

    counts_graphs: bool = False  # the case starts with its number of graphs, and else has one
    counts_edges: bool = False  # the number of edges follows that of the vertices, and else is one less
    has_copies: bool = False  # each edge is followed by its number of copies
    ground: int = 1  # the first vertex


def is_worth_batches(reader: Reader) -> bool:
    """Say whether loading compiled code pays for a file of many graphs.

    It does so from an eighth of the usual size if nearly all numbers have one digit, as the graphs are then tiny.
    """
    if reader.is_large or len(reader.data) * 8 < LARGE_INPUT:
        return reader.is_large
    tokens = reader.data[-SAMPLE:].split()
    return sum(map(len, tokens)) < 1.1 * len(tokens)


def tree_breach(graph: Graph, most_vertices: int) -> str | None:
    if not 2 <= graph.vertices <= most_vertices:
        return "a size outside the limits"
    return None if graph.size == graph.vertices - 1 and shapes.is_connected(graph.edges, graph.vertices) else "no tree"


def read_graph(reader: Reader) -> Graph:
    """Read `n m`, then m edges."""
    vertices = reader.integer("the number of vertices", low=1)
    return read_edges(reader, vertices, reader.integer("the number of edges"))


def read_tree(reader: Reader) -> Graph:
    """Read `n`, then n - 1 edges, whether or not they make a tree."""
    vertices = reader.integer("the number of vertices", low=1)
    return read_edges(reader, vertices, vertices - 1)


def read_edges(reader: Reader, vertices: int, edges: int) -> Graph:
    reader.count_items(edges, "edges")
    return Graph(vertices, reader.table(2 * edges, ("a vertex", 1, vertices)))


def write_graph(graph: Graph) -> str:
    return f"{graph.vertices} {graph.size}\n{write_edges(graph)}"


def write_tree(graph: Graph) -> str:
    return f"{graph.size + 1}\n{write_edges(graph)}"


def write_edges(graph: Graph) -> str:
    return "".join(f"{a} {b}\n" for a, b in graph.edges)
