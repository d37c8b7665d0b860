"""Playable diagrams of small positions, from the rules alone. Explanations add the solver's findings to them."""

from functools import cache, partial

from grundy.brute.hackenbush.rules import Edges, Hackenbush
from grundy.games.hackenbush.graphs import Graph, Graphs, joined, plain
from grundy.games.hackenbush.naming import AS_NUMBERED, Naming, cut_move
from grundy.presenting.pages.diagram import MAX_MOVES, MAX_POSITIONS, Diagram, Link, Node, Play, PlayStyle, Stroke
from grundy.presenting.pages.explanation import convention
from grundy.solver.hackenbush.spanning import GROUND

STYLE: PlayStyle = {"prompt": "cut an edge", "board": "remove"}


def hackenbush_rules(misere: bool) -> str:
    return (
        "Green Hackenbush: two players take turns to cut an edge, and whatever no longer reaches the ground falls off. "
        + convention(misere)
    )


def graphs_board(graphs: Graphs, misere: bool = False, naming: Naming = AS_NUMBERED) -> Diagram:
    """Draw the graphs side by side. The diagram's links are the edges of all the graphs, in order."""
    nodes: list[Node] = []
    links: list[Link] = []
    for number, graph in enumerate(graphs):
        vertices = sorted({GROUND, *plain(graph.ends)})
        index = {vertex: len(nodes) + offset for offset, vertex in enumerate(vertices)}
        nodes.append(Node(naming.vertex(GROUND), is_root=True, caption=f"graph {number + 1}" * (len(graphs) > 1)))
        nodes += (Node(naming.vertex(vertex)) for vertex in vertices[1:])
        depth = _depths(graph)
        for edge, ends in enumerate(graph.edges):
            a, b = sorted(ends, key=lambda vertex: depth.get(vertex, 0))
            stroke = Stroke.PLAIN if a in depth else Stroke.DOTTED
            name = cut_move(graphs, (number, edge), naming).words
            is_level = a in depth and depth[a] == depth[b]
            links.append(Link(index[a], index[b], "", stroke, is_level=is_level, name=name, number=naming.edge(edge)))
    legend = ["Edge n is marked #n."] if links else []
    play = partial(_play, graphs, misere)
    return Diagram(nodes, links, legend, grows_up=True, rules=hackenbush_rules(misere), play=play)


def _depths(graph: Graph) -> dict[int, int]:
    """Give the distance from the ground of each vertex that reaches it."""
    depth, level, arcs = {GROUND: 0}, {GROUND: 0}, [*graph.edges, *(edge[::-1] for edge in graph.edges)]
    while level := {b: level[a] + 1 for a, b in arcs if a in level and b not in depth}:
        depth |= level
    return depth


def _play(graphs: Graphs, misere: bool, _boards: int) -> Play | str:
    positions, moves = count_positions(Hackenbush(joined(graphs).edges))
    if positions > MAX_POSITIONS or moves > MAX_MOVES:
        return f"it has more than {MAX_POSITIONS:,} positions or {MAX_MOVES:,} moves"
    return Play(STYLE, misere)


def count_positions(game: Hackenbush) -> tuple[int, int]:
    """Count the positions that can be reached, and their moves. Past MAX_POSITIONS, the counts are lower bounds.

    A position is a set of edges that all reach the ground, so each edge that touches those kept is kept or left out.
    """

    @cache
    def count(frontier: Edges, unreached: Edges) -> tuple[int, int]:
        if not frontier:
            return 1, 0
        edge = frontier.bit_length() - 1
        frontier, reached = frontier ^ 1 << edge, game.touching[edge] & unreached
        kept, their_moves = count(frontier | reached, unreached ^ reached)
        left_out, other_moves = count(frontier, unreached) if kept <= MAX_POSITIONS else (0, 0)
        return kept + left_out, kept + their_moves + other_moves

    return count(game.start & game.at_ground, game.start & ~game.at_ground)
