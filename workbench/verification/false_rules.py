"""Plausible rules that are wrong. Search must find where."""

import networkx

from grundy.brute.shapes import cactus_cycles
from grundy.verification.comparisons import Edges


def drop_even_cycles(edges: Edges) -> int:
    """Drop each even cycle and turn each odd one into an edge, discarding whatever grows from them."""
    odd_cycles_at = [cycle[0] for cycle in cactus_cycles(edges) or [] if len(cycle) % 2]
    bridges: networkx.Graph[int] = networkx.Graph(list(networkx.bridges(networkx.MultiGraph(list(edges)))))
    bridges.add_node(1)
    value = {vertex: odd_cycles_at.count(vertex) % 2 for vertex in bridges}
    for parent, child in reversed(list(networkx.bfs_edges(bridges, 1))):
        value[parent] ^= value[child] + 1
    return value[1]
