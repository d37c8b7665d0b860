"""Positions one step smaller, the biggest steps first. The last of them each take out a single item."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grundy.games.hackenbush.graphs import Edge, Graph, Graphs
from grundy.inputs.order import doublings, shorter, stretches
from grundy.solver.hackenbush.spanning import GROUND


def smaller_positions(graphs: Graphs) -> Iterator[Graphs]:
    yield from filter(None, shorter(graphs))
    per_graph = {index: smaller_graphs(graph) for index, graph in enumerate(graphs)}
    while per_graph:
        for index in list(per_graph):
            if graph := next(per_graph[index], None):
                yield (*graphs[:index], graph, *graphs[index + 1 :])
            else:
                del per_graph[index]


def smaller_graphs(graph: Graph) -> Iterator[Graph]:
    edges = graph.edges
    in_order = list(outwards(edges).values())  # once it is in order, fewer of the steps below differ
    yield from (Graph.of(in_order[:length]).renumbered() for length in (*doublings(len(in_order)), len(in_order)))
    for gap in stretches(len(edges)):
        rest = edges[: gap.start] + edges[gap.stop :]
        yield close_gaps([rest[index] for index in sorted(outwards(rest))])
        yield close_gaps(contracted(rest, edges[gap.start : gap.stop]))
        if len(gap) == 1:
            yield close_gaps(rest)
    yield close_gaps(edges)
    yield graph.renumbered()


def outwards(edges: Sequence[Edge]) -> dict[int, Edge]:
    """Map each standing edge's index to the edge, turned and ordered away from the ground."""
    at_vertex = defaultdict(list)
    for index, (a, b) in enumerate(edges):
        at_vertex[a].append((index, b))
        at_vertex[b].append((index, a))
    found: dict[int, Edge] = {}
    queue = [GROUND]
    for vertex in queue:
        for index, other in at_vertex.pop(vertex, []):
            if index not in found:
                found[index] = vertex, other
                queue.append(other)
    return found


def contracted(edges: Sequence[Edge], gone: Sequence[Edge]) -> list[Edge]:
    merged_into: dict[int, int] = {}

    def leader(vertex: int) -> int:
        while vertex in merged_into:
            following = merged_into[vertex]
            merged_into[vertex] = merged_into.get(following, following)
            vertex = following
        return vertex

    for a, b in gone:
        kept, dropped = sorted((leader(a), leader(b)))
        if kept != dropped:
            merged_into[dropped] = kept
    return [(leader(a), leader(b)) for a, b in edges]


def close_gaps(edges: Sequence[Edge]) -> Graph:
    """Close the gaps in the numbering, and keep its order."""
    used = sorted({GROUND, *(vertex for edge in edges for vertex in edge)})
    number = {vertex: index for index, vertex in enumerate(used, start=1)}
    return Graph.of((number[a], number[b]) for a, b in edges)
