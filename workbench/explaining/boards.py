"""Playable diagrams of small positions, from the rules alone. Explanations add the solver's findings to them."""

from collections.abc import Callable
from functools import partial

import networkx

from grundy.brute.hackenbush import Hackenbush
from grundy.brute.words import EMPTY_STRING, Turn, WordMatch
from grundy.explaining.explanation import Diagram, Link, Node, Stroke
from grundy.explaining.play import play_table
from grundy.graphs import Forest, joined, plain
from grundy.matches import Match
from grundy.problems.graph_problem import GraphProblem
from grundy.solver.spanning import GROUND

MOST_DRAWN = 120  # edges and roots together


def forest_board(problem: GraphProblem, forest: Forest) -> Diagram:
    """Its links are the edges of all the graphs, in order."""
    nodes: list[Node] = []
    links: list[Link] = []
    for number, graph in enumerate(forest, start=1):
        vertices = sorted({GROUND, *plain(graph.ends)})
        index = {vertex: len(nodes) + offset for offset, vertex in enumerate(vertices)}
        nodes += (Node(problem.vertex_name(vertex), vertex == GROUND) for vertex in vertices)
        depth = networkx.shortest_path_length(networkx.Graph([(GROUND, GROUND), *graph.edges]), GROUND)
        for edge, ends in enumerate(graph.edges, start=1):
            a, b = sorted(ends, key=lambda vertex: depth.get(vertex, 0))
            stroke = Stroke.PLAIN if a in depth else Stroke.FALLEN
            name = problem.describe_move(forest, {"graph": number, "edge": edge})
            links.append(Link(index[a], index[b], "", stroke, is_level=a in depth and depth[a] == depth[b], name=name))
    play = partial(play_table, Hackenbush(joined(forest).edges), "graph", problem.misere, lambda _, edge: edge)
    return Diagram(nodes, links, on_ground=True, play=play)


def trie_board(match: Match, abilities: Callable[[str], tuple[bool, bool]], winning: list[str]) -> Diagram:
    """`abilities` gives, for a prefix, whether the player to move can force a win and a loss."""
    game = WordMatch(sorted(set(match.words)), match.rounds)
    strings, links = [""] * len(game.extensions), []
    for node, extensions in enumerate(game.extensions):
        for letter, child in extensions.items():
            strings[child] = strings[node] + letter
            links.append(Link(node, child, letter, wins=strings[child] in winning, name=f"play {letter}"))
    link_into = {link.end: index for index, link in enumerate(links)}

    def note_on(position: Turn) -> str:
        string, this_round = strings[position[0]], match.rounds - position[1] + 1
        if game.resume(position) != position:
            return f'Round {this_round} ended at "{string}". Its loser starts round {this_round + 1} of {match.rounds}.'
        return f"Round {this_round} of {match.rounds}" + (f', at "{string}".' if string else ".")

    def link_of(position: Turn, letter: str) -> int:
        return link_into[game.play(position, letter)[0]]

    marks = ("W" * can_win + "L" * can_lose or "-" for can_win, can_lose in map(abilities, strings))
    nodes = [Node(mark, node == EMPTY_STRING) for node, mark in enumerate(marks)]
    legend = ["W: the player to move can force a win of the round.", "L: that player can force a loss."]
    legend += ["A star marks a winning first letter."] if winning else []
    return Diagram(nodes, links, legend, play=partial(play_table, game, "trie", False, link_of, note_on))
