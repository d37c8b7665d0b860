"""What the vertices, edges and moves of a graph are called in answers and explanations."""

from collections.abc import Callable
from dataclasses import dataclass

from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.graphs import Graphs
from grundy.model.answer import Move

Cut = tuple[int, int]  # a graph and one of its edges, both counted from 0


@dataclass(frozen=True)
class Naming:
    vertex: Callable[[int], str] = str
    edge: Callable[[int], int] = lambda edge: edge + 1  # from its index to its number


AS_NUMBERED = Naming()


def cut_move(graphs: Graphs, cut: Cut, naming: Naming = AS_NUMBERED) -> Move:
    graph, edge = cut
    a, b = map(naming.vertex, graphs[graph].ends[2 * edge : 2 * edge + 2])
    where = f" of graph {graph + 1}" if len(graphs) > 1 else ""
    return Move({"graph": graph + 1, "edge": edge + 1}, f"cut edge {naming.edge(edge)} ({a}-{b}){where}")


def bundle_move(position: Bundled, bundle: int) -> Move:
    a, b = position.graph.ends[2 * bundle : 2 * bundle + 2]
    return Move({"graph": 1, "edge": bundle + 1}, f"cut one copy of edge {bundle + 1} ({a - 1}-{b - 1})")
