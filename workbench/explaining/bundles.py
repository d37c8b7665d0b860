"""Explain a graph with bundles of parallel edges, through the small graph that stands in for it."""

from dataclasses import replace

from grundy.bundles import Bundled
from grundy.explaining.explanation import Explanation, abridged
from grundy.explaining.graphs import explain_forest
from grundy.graphs import plain
from grundy.problems.hackenbush import AnyGraph
from grundy.solver.bundles import stand_in_copies


class _StandIn(AnyGraph):
    """Its vertices count from 0, and its edges go by their bundles."""

    def __init__(self, position: Bundled) -> None:
        self._origins = position.origins

    def vertex_name(self, vertex: int) -> str:
        return str(vertex - 1)

    def edge_number(self, edge: int) -> int:
        return self._origins[edge] + 1


def explain_bundles(position: Bundled) -> Explanation:
    explanation = explain_forest(_StandIn(position), (position.stand_in,))
    reduced = [
        f"edge {edge}: {stand_in_copies(copies)} for {copies:,}"
        for edge, copies in enumerate(plain(position.copies), start=1)
        if stand_in_copies(copies) != copies
    ]
    if not reduced:
        return explanation
    heading = "Parallel edges fuse, so a few of the same parity stand in for many"
    diagram = explanation.diagram
    if diagram:
        diagram = replace(diagram, legend=[*diagram.legend, f"{heading} ({abridged(reduced, '; ')})."])
    return replace(explanation, sections={heading: [abridged(reduced, "; ")], **explanation.sections}, diagram=diagram)
