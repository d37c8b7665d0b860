"""Explain a Hackenbush position: which cycles fuse, the value at each branch, the XOR, and the winning cuts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from grundy.games.hackenbush.boards import graphs_board, hackenbush_rules
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.graphs import Graph, Graphs, plain, total_value
from grundy.games.hackenbush.moves import after_cut, solve_graphs, winning_cut
from grundy.games.hackenbush.naming import AS_NUMBERED, Cut, Naming, cut_move
from grundy.presenting.pages.diagram import MAX_DRAWN, Diagram, Link, Stroke
from grundy.presenting.pages.explanation import Explanation, abridged, counted, winner_sentence
from grundy.solver.hackenbush.bundles import stand_in_copies
from grundy.solver.hackenbush.spanning import GROUND
from grundy.solver.sums import add_game

MAX_FOR_EVERY_CUT, MAX_SUMMARISED = 600, 500_000


def explain_graphs(graphs: Graphs, misere: bool = False, naming: Naming = AS_NUMBERED) -> Explanation:
    answer, edges = solve_graphs(graphs, misere), sum(graph.size for graph in graphs)
    size = edges + len(graphs)
    reason = ", in misère play" if misere else f": the value is {answer.value}"
    headline = f"{winner_sentence(answer.first_wins)}{reason}."
    if size > MAX_SUMMARISED:
        lines = [counted(edges, "edge"), "solve --json gives a winning move, if there is one"]
        return Explanation(headline, {"Too large to show in full": lines}, rules=hackenbush_rules(misere))
    parts = [_Part(naming, graph) for graph in graphs]
    sections: dict[str, list[str]] = {}
    if size <= MAX_DRAWN:
        for number, part in enumerate(parts, start=1):
            sections |= part.sections(f" in graph {number}" if len(graphs) > 1 else "")
    else:
        sections["Too large to show in full"] = list(_summary(parts))
    if misere:
        sections["Misère Nim, with a heap for each edge at the ground"] = _misere_lines(parts)
    elif len(graphs) > 1:
        values = [part.value(GROUND) for part in parts]
        sections["The graphs side by side"] = [f"{abridged(map(str, values), ' XOR ')} = {answer.value}"]

    if size <= MAX_FOR_EVERY_CUT:
        cuts, heading = list(_winning_cuts(graphs, misere)), "Every winning cut"
    else:
        cut = winning_cut(graphs, misere)
        cuts, heading = [cut] if cut else [], "One winning cut"
    sections[heading] = list(dict.fromkeys(cut_move(graphs, cut, naming).words for cut in cuts)) or ["none"]
    diagram = _diagram(graphs, misere, naming, parts, set(cuts)) if size <= MAX_DRAWN else None
    return Explanation(headline, sections, diagram, hackenbush_rules(misere))


def _misere_lines(parts: list["_Part"]) -> list[str]:
    heaps = [heap for part in parts for heap in part.terms_at_ground()]
    total = reduce(add_game, heaps, 0)
    rule = (
        "Some heap is above 1, so an XOR of 0 loses."
        if max(heaps, default=0) > 1
        else "No heap is above 1, so an XOR of 0 wins."
    )
    return [f"The heaps: {abridged(map(str, heaps), ' XOR ') or 0} = {total}.", rule]


def _winning_cuts(graphs: Graphs, misere: bool) -> Iterator[Cut]:
    for index, graph in enumerate(graphs):
        for edge, place in enumerate(graph.components().places[::2]):
            if place and not solve_graphs(after_cut(graphs, (index, edge)), misere).first_wins:
                yield index, edge


class _Part:
    """One graph of a position, and the words for its pieces."""

    def __init__(self, naming: Naming, graph: Graph) -> None:
        self.name, self.number = naming.vertex, naming.edge
        self.graph, self.components = graph, graph.components()

    def value(self, component: int) -> int:
        return self.components.fold.value[component]

    def edge_name(self, edge: int) -> str:
        a, b = self.graph.ends[2 * edge : 2 * edge + 2]
        return f"edge {self.number(edge)} ({self.name(a)}-{self.name(b)})"

    def terms_at_ground(self) -> list[int]:
        loops = [self.components.loops(GROUND)] if self.components.cycle_edges[GROUND] else []
        return [*loops, *map(self.components.branch, self.components.components_on[GROUND])]

    def sum_at(self, component: int) -> str:
        components = self.components
        terms = [
            f"{components.branch(upper)} [edge {self.number(components.bridge_under[upper])}]"
            for upper in components.components_on[component]
        ]
        if loops := len(components.cycle_edges[component]):
            terms.insert(0, f"{components.loops(component)} [{counted(loops, 'loop')}]")
        total = f" = {self.value(component)}" if len(terms) > 1 else ""
        return abridged(terms, " XOR ") + total if terms else "0 [nothing]"

    def sections(self, where: str) -> dict[str, list[str]]:
        components, members = self.components, defaultdict(set)
        for vertex, place in zip(plain(self.graph.ends), components.places, strict=True):
            members[components.fold.component[place]].add(vertex)
        members[GROUND].add(GROUND)
        names = {component: abridged(map(self.name, sorted(vertices))) for component, vertices in members.items()}

        fusing = [
            f"{{{names[component]}}} fuses into one vertex with {counted(len(edges), 'loop')}, from "
            + abridged(dict.fromkeys(f"edge {self.number(edge)}" for edge in edges))
            for component, edges in components.cycle_edges.items()
            if edges
        ]
        branches = [
            f"{self.edge_name(components.bridge_under[component])} carries {self.sum_at(component)}, "
            f"so it is worth {components.branch(component)}"
            for component in sorted(components.bridge_under, reverse=True)
        ]
        fallen = [self.edge_name(edge) for edge, place in enumerate(components.places[::2]) if not place]
        sections = {
            f"Fallen already{where}": fallen,
            f"Cycles{where}, whose loops count 1 each": fusing,
            f"Branches{where}, from the top down": branches,
            f"At the ground{where}": [self.sum_at(GROUND)],
        }
        return {heading: lines for heading, lines in sections.items() if lines}


def _summary(parts: list[_Part]) -> Iterator[str]:
    edges = sum(part.graph.size for part in parts)
    bridges = sum(len(part.components.bridge_under) for part in parts)
    fused = [len(loops) for part in parts for loops in part.components.cycle_edges.values() if loops]
    fallen = edges - bridges - sum(fused)
    yield f"{counted(edges, 'edge')}: {bridges:,} bridges, {sum(fused):,} on cycles, {fallen:,} fallen"
    yield f"the cycles fuse into {counted(len(fused), 'vertex', 'vertices')}"
    if len(parts) == 1:
        yield f"at the ground: {parts[0].sum_at(GROUND)}"


def _diagram(graphs: Graphs, misere: bool, naming: Naming, parts: list[_Part], winning: set[Cut]) -> Diagram:
    board = graphs_board(graphs, misere, naming)
    links: list[Link] = []
    for number, part in enumerate(parts):
        worth = {edge: part.components.branch(component) for component, edge in part.components.bridge_under.items()}
        for edge in range(part.graph.size):
            link = board.links[len(links)]
            stroke = Stroke.DASHED if link.stroke is Stroke.PLAIN and edge not in worth else link.stroke
            links.append(replace(link, label=str(worth.get(edge, "")), stroke=stroke, wins=(number, edge) in winning))
    strokes = {link.stroke for link in links}
    legend = {
        Stroke.PLAIN: "A solid edge is a bridge, with the value of its branch in bold.",
        Stroke.DASHED: "Dashed edges lie on cycles. They fuse, and count 1 each.",
        Stroke.DOTTED: "Dotted edges have fallen.",
    }
    lines = [*board.legend, *(text for stroke, text in legend.items() if stroke in strokes)]
    lines += ["A star marks a winning cut."] if winning else []
    terms = [str(term) for part in parts for term in part.terms_at_ground()]
    total = f" = {total_value(graphs)}" if len(terms) > 1 else ""
    summary = _misere_lines(parts) if misere else [f"At the ground: {abridged(terms, ' XOR ') or 0}{total}."]
    return replace(board, links=links, legend=lines, summary=summary)


def explain_bundles(position: Bundled) -> Explanation:
    """Explain a graph with bundles of parallel edges, through the small graph that stands in for it."""
    naming = Naming(vertex=lambda vertex: str(vertex - 1), edge=lambda edge: position.origins[edge] + 1)
    explanation = explain_graphs((position.stand_in,), naming=naming)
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
