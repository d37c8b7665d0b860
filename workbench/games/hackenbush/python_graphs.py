"""Take a graph from Python data: an edge list or a NetworkX graph, with any labels."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count
from operator import itemgetter
from typing import Any

from grundy.games.hackenbush.graphs import LARGE_GRAPH, Graph
from grundy.inputs.reader import MAX_ITEMS
from grundy.model.errors import InputError


def as_graph(graph: Any, ground: Hashable) -> tuple[list[Any], Graph, list[Hashable]]:
    """Give the edges as listed, the graph with numbered vertices, and the label of each vertex in turn."""
    owner = _networkx_graph_of(graph)
    if owner is not None and owner.is_directed():
        raise InputError("Hackenbush edges have no direction; give an undirected graph")
    edges = list(iter(graph.edges if graph is owner else graph))  # `iter`, or a view walks the graph to find its length
    if len(edges) > MAX_ITEMS:
        raise InputError(f"the graph has more than the limit of {MAX_ITEMS:,} edges")
    if owner is None:
        _require_pairs(edges)
    number = defaultdict(count(2).__next__, {ground: 1})
    labels = chain.from_iterable(edges if owner is None else map(itemgetter(0, 1), edges))
    ends = _stored(map(number.__getitem__, labels), len(edges))
    if edges and not (1 in ends if owner is None else ground in owner):
        raise InputError(f"the ground {ground!r} is not a vertex of the graph")
    return edges, Graph(len(number), ends), list(number)


def _require_pairs(edges: Sequence[Any]) -> None:
    if set(map(type, edges)) <= {tuple, list} and set(map(len, edges)) <= {2}:
        return
    for edge in edges:
        if isinstance(edge, str) or not hasattr(edge, "__len__") or len(edge) != 2:
            raise InputError(f"an edge must be a pair of vertices, not {edge!r}")


def _stored(ends: Iterable[int], edges: int) -> Any:
    """Give a tuple, or an array if compiled code is to work on the graph."""
    if edges < LARGE_GRAPH:
        return tuple(ends)
    import numpy as np

    return np.fromiter(ends, np.int32, 2 * edges)


def _networkx_graph_of(graph: Any) -> Any:
    """Give the NetworkX graph that this is, or whose edges it views, or else None."""
    view = getattr(graph, "_viewer", graph)  # NetworkX has no public way from a view to its graph
    owner = getattr(view, "_graph", view)
    return owner if hasattr(owner, "is_directed") else None
