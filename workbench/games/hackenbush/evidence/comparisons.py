"""Hold the solver, or a piece of theory, to exhaustive search on one graph."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations

import networkx

from grundy.brute.hackenbush.rules import Hackenbush
from grundy.brute.search import Search
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.evidence.searches import (
    Edges,
    misere_outcomes,
    searched_value,
    suits_a_table,
    tabulated_value,
)
from grundy.games.hackenbush.graphs import Edge, Graph, Graphs, joined, on_a_trunk, path
from grundy.games.hackenbush.moves import cut_to_value
from grundy.games.hackenbush.naming import cut_move
from grundy.judges.hackenbush import PROBLEM as HACKENBUSH
from grundy.judges.hdu3590 import PROBLEM as HDU3590
from grundy.judges.lightoj1355 import PROBLEM as LIGHTOJ1355
from grundy.judges.poj3710 import PROBLEM as POJ3710
from grundy.model.answer import Answer, Searched
from grundy.solver.hackenbush.spanning import GROUND
from grundy.solver.sums import add_game
from grundy.verification.disagreement import disagreement
from grundy.verification.evidence import Counterexample


def worth(value: int) -> Answer:
    return Answer(value != 0, value)


def graph_value(edges: Edges, search: Callable[[Edges], int] = searched_value) -> Counterexample | None:
    return disagreement(HACKENBUSH, (Graph.of(edges),), Searched(worth(search(edges))))


def graph_value_in_sweep(edges: Edges) -> Counterexample | None:
    return graph_value(edges, tabulated_value if suits_a_table(edges) else searched_value)


def compiled_graph_value(edges: Edges) -> Counterexample | None:
    """Compare both the compiled solver and the compiled search with the memoized search."""
    from grundy.games.hackenbush.compiled import compiled_fold

    graph, searched = Graph.of(edges), Searched(worth(searched_value(edges)))

    def solve() -> Answer:
        return worth(int(compiled_fold(graph.ends, graph.vertices).value[GROUND]))

    return disagreement(HACKENBUSH, (graph,), searched, solve) or disagreement(
        HACKENBUSH, (graph,), searched, lambda: worth(tabulated_value(edges))
    )


def graph_moves(edges: Edges) -> Counterexample | None:
    """Check the winning move. Then ask for a cut to each smaller value, and search what it leaves."""
    graph, game = Graph.of(edges), Hackenbush(edges)
    search = game.search()
    found = disagreement(HACKENBUSH, (graph,), HACKENBUSH.searcher().search((graph,)))
    for target in range(1, search.value(game.start)):
        found = found or cut_fault(graph, target, lambda edge: search.value(game.play(game.start, edge)))
    return found


def cut_fault(graph: Graph, target: int, value_left: Callable[[int], int]) -> Counterexample | None:
    """Ask the solver for a cut that leaves the target value, and see what it leaves."""
    try:
        left = value_left(cut_to_value(graph, target))
    except RuntimeError as error:
        return Counterexample.of(HACKENBUSH, (graph,), f"asked for a cut that leaves {target}, {error}")
    detail = f"asked for a cut that leaves {target}, the solver gives one that leaves {left}"
    return None if left == target else Counterexample.of(HACKENBUSH, (graph,), detail)


def misere_winner(edges: Edges) -> Counterexample | None:
    """Check the winner, and the move if there is one."""
    position: Graphs = (Graph.of(edges),)
    game = Hackenbush(edges)
    wins = misere_outcomes(game, suits_a_table(edges))
    cuts = (edge for edge in game.moves(game.start) if not wins(game.play(game.start, edge)))
    searched = Searched(Answer(wins(game.start)), [cut_move(position, (0, edge)) for edge in cuts])
    return disagreement(HDU3590, position, searched)


def misere_winner_on_a_stalk(edges: Edges) -> Counterexample | None:
    """Check misère play with the graph on top of one ground edge, beside heaps of a few sizes."""
    raised = on_a_trunk(Graph.of(edges))
    return next(filter(None, (misere_winner(joined([raised, path(size)]).edges) for size in range(3))), None)


def bundled_value(position: Bundled) -> Counterexample | None:
    return disagreement(LIGHTOJ1355, position, LIGHTOJ1355.searcher().search(position))


def sum_of_two(pair: tuple[Edges, Edges]) -> Counterexample | None:
    """Search the two graphs as one game, in which a move is a move in either."""
    left, right = map(Hackenbush, pair)
    left_options, right_options = (
        cache(lambda p: list(left.options(p))),
        cache(lambda p: list(right.options(p))),
    )

    def options(position: tuple[int, int]) -> Iterator[tuple[int, int]]:
        yield from ((option, position[1]) for option in left_options(position[0]))
        yield from ((position[0], option) for option in right_options(position[1]))

    search, start = Search(options), (left.start, right.start)
    searched = Searched(Answer(search.wins(start), search.value(start)))
    position: Graphs = tuple(map(Graph.of, pair))
    parts = search.value((left.start, 0)), search.value((0, right.start))
    return disagreement(POJ3710, position, searched, lambda: worth(add_game(*parts))) or disagreement(
        POJ3710, position, searched
    )


def merged(edges: Edges, kept: int, dropped: int) -> list[Edge]:
    return [(kept if a == dropped else a, kept if b == dropped else b) for a, b in edges]


def pairs_on_a_cycle(edges: Edges) -> Iterator[tuple[int, int]]:
    """Give the pairs of vertices that no bridge separates, the smaller first."""
    graph: networkx.MultiGraph[int] = networkx.MultiGraph(list(edges))
    graph.remove_edges_from(list(networkx.bridges(graph)))
    for component in networkx.connected_components(graph):
        yield from combinations(sorted(component), 2)


def merging_keeps_value(edges: Edges) -> Counterexample | None:
    """Check that merging two vertices of a cycle keeps the value, by search alone."""
    before = searched_value(edges)
    for kept, dropped in pairs_on_a_cycle(edges):
        if (after := searched_value(merged(edges, kept, dropped))) != before:
            detail = f"merging vertices {kept} and {dropped} turns the value from {before} to {after}"
            return Counterexample.of(HACKENBUSH, (Graph.of(edges),), detail)
    return None
