"""Outline the proof of the fusion principle. Every number in its example is computed from the graph."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, takewhile
from string import ascii_lowercase

from grundy.games.hackenbush.boards import graphs_board
from grundy.games.hackenbush.evidence.comparisons import merged
from grundy.games.hackenbush.evidence.worked import ROOT, Worked
from grundy.games.hackenbush.graphs import Graph
from grundy.presenting.report.review import Figure, Outline, OutlineStage, Picture

EXAMPLE = ((1, 2), (2, 3), (3, 1), (3, 4), (4, 5))  # one odd cycle through the ground, with a chain on it


def fusion_outline() -> Outline:
    graph = Worked.of(EXAMPLE)
    board = graphs_board((Graph.of(EXAMPLE),))
    links = [replace(link, label=ascii_lowercase[edge]) for edge, link in enumerate(board.links)]
    return Outline(
        "The proof writes down a formula for the value of any graph, and shows that it obeys the mex rule. Fusion "
        "then follows from the formula. This outline is for the reader: only the lemmas are proved.",
        Picture(replace(board, links=links), "The example", "The shaded lines work this graph through the proof."),
        [stage(graph) for stage in (_order, _formula, _locality, _odd_component, _smaller_values, _fusion)],
    )


def _named(edges: Iterable[int]) -> str:
    return "{" + ", ".join(ascii_lowercase[edge] for edge in edges) + "}"


def _bits(graph: Worked) -> list[int]:
    """List the bits into which some edge carries."""
    return list(takewhile(graph.carriers, count()))


def _order(graph: Worked) -> OutlineStage:
    higher = (f"above {ascii_lowercase[e]} is {_named(graph.above(e))}" for e in graph.live if graph.above(e))
    return OutlineStage(
        "Order the edges",
        ("connectivity", "series", "dominators"),
        "An edge is above x if it falls when x is cut. That orders the edges into a tree, in which every cycle edge is "
        "a leaf. Two cycle edges are in series if cutting one makes the other a bridge, and such edges form classes.",
        f"Directly above the ground are {_named(graph.children(ROOT))}, and {', '.join(higher)}. "
        f"In series are {' and '.join(map(_named, graph.classes(0)))}.",
    )


def _formula(graph: Worked) -> OutlineStage:
    bits = (
        f"Into bit {bit} carry {_named(graph.carriers(bit))}, so it is {len(graph.carriers(bit)) % 2}."
        for bit in _bits(graph)
    )
    return OutlineStage(
        "Write down a formula",
        ("formula",),
        "Every edge carries into bit 0. It carries on into bit k + 1 if it and an odd number of the edges above it "
        "carry into bit k, as the “+ 1” of the colon principle would. Bit k of the formula is the parity of the edges "
        "that carry into it.",
        f"{' '.join(bits)} The formula gives {graph.formula()}.",
    )


def _locality(graph: Worked) -> OutlineStage:
    left = [graph.cut(edge) for edge in graph.live]
    return OutlineStage(
        "No cut keeps the formula",
        ("locality",),
        "A cut changes only its own branch's share. Cutting a cycle edge removes just that edge, which flips the last "
        "bit of the value there, and the change passes down through each bridge below.",
        f"Compare {graph.formula()} with what each cut leaves:",
        Figure(
            [
                ["formula", *(str(each.formula()) for each in left)],
                ["search", *(str(each.searched()) for each in left)],
            ],
            "The last row is the Grundy value, by exhaustive search.",
            ["cut", *(ascii_lowercase[edge] for edge in graph.live)],
        ),
    )


def _odd_component(graph: Worked) -> OutlineStage:
    levels = [graph.classes(level) for level in range(len(graph.live))]
    edge = next(e for e in graph.live if all(any(e in each and len(each) % 2 for each in at) for at in levels))
    shown = (
        f"at level {level} {' and '.join(map(_named, classes))}"
        for level, classes in enumerate(levels)
        if classes not in levels[:level]
    )
    return OutlineStage(
        "An odd component has a cut that flips the last bit alone",
        ("classes", "odd_component"),
        "This is the hard step. At level k, the class of a cycle edge x keeps x and the edges in series with it that "
        "carry into bit k once x is cut. A 2-edge-connected component with an odd number of edges holds an odd class, "
        "which holds an odd class of the next level, and so on. Cutting an edge whose class is always odd adds an even "
        "number of carriers to every higher bit.",
        f"The classes are {'; '.join(shown)}. The class of {ascii_lowercase[edge]} is always odd, and its cut takes "
        f"the formula from {graph.formula()} to {graph.cut(edge).formula()}.",
    )


def _smaller_values(graph: Worked) -> OutlineStage:
    cuts = {graph.cut(edge).formula(): ascii_lowercase[edge] for edge in graph.live}
    return OutlineStage(
        "Every smaller value is left by some cut",
        ("any_graph",),
        "As in Nim, find the top bit to clear. Either a bridge's branch has it, and that branch is lowered by "
        "induction, or it is the last bit of an odd component. So the formula is the mex of what the cuts leave, and "
        "is the Grundy value.",
        f"Cutting {', '.join(f'{cuts[value]} leaves {value}' for value in range(graph.formula()))}. "
        f"Search finds that the graph has value {graph.searched()}.",
    )


def _fusion(graph: Worked) -> OutlineStage:
    kept, *dropped = sorted({end for edge in graph.live if not graph.is_bridge(edge) for end in graph.edges[edge]})
    edges = graph.edges
    for vertex in dropped:
        edges = tuple(merged(edges, kept, vertex))
    fused = Worked.of(edges)
    return OutlineStage(
        "Read off the solver's fold, and fusion",
        ("solver_fold", "fusion"),
        "The formula is the XOR of 1 for each cycle edge and (value on top + 1) for each bridge, as the solver's steps "
        "compute. Merging two vertices of a cycle does not change which edge is above which, so it keeps the formula.",
        f"The solver's steps give {graph.fold()}. Merging {' and '.join(map(str, dropped))} into {kept} makes loops of "
        f"{_named(edge for edge, (a, b) in enumerate(edges) if a == b)}. The formula then gives {fused.formula()}, "
        f"and search finds {fused.searched()}.",
    )
