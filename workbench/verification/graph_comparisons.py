"""Hold the solver, or a piece of theory, to exhaustive search on one graph."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations

import networkx

from grundy.brute.hackenbush import Hackenbush
from grundy.brute.search import Search
from grundy.bundles import Bundled
from grundy.graphs import Edge, Forest, Graph, joined, on_a_trunk, path
from grundy.moves import cut_to_value
from grundy.problems.hackenbush import PROBLEM as HACKENBUSH
from grundy.problems.hdu3590 import PROBLEM as HDU3590
from grundy.problems.lightoj1355 import PROBLEM as LIGHTOJ1355
from grundy.problems.poj3710 import PROBLEM as POJ3710
from grundy.solver.spanning import GROUND
from grundy.solver.steps import add_game
from grundy.verification.disagreement import disagreement
from grundy.verification.evidence import Counterexample
from grundy.verification.graph_search import Edges, misere_outcomes, searched_value, suits_a_table, tabulated_value


def graph_value(edges: Edges, search: Callable[[Edges], int] = searched_value) -> Counterexample | None:
    position: Forest = (Graph.of(edges),)
    return disagreement(HACKENBUSH, position, lambda: HACKENBUSH.solve(position).value, search(edges), "the value")


def graph_value_in_sweep(edges: Edges) -> Counterexample | None:
    return graph_value(edges, tabulated_value if suits_a_table(edges) else searched_value)


def compiled_graph_value(edges: Edges) -> Counterexample | None:
    """Both the compiled solver and the compiled search, against the memoized search."""
    from grundy.compiled.solving import compiled_fold

    graph = Graph.of(edges)

    def solve() -> tuple[int, int]:
        return int(compiled_fold(graph.ends, graph.vertices).value[GROUND]), tabulated_value(edges)

    return disagreement(HACKENBUSH, (graph,), solve, (searched_value(edges),) * 2, "the value, solved and tabulated")


def graph_moves(edges: Edges) -> Counterexample | None:
    """Ask for a cut to each smaller value, and search what it leaves."""
    game, graph = Hackenbush(edges), Graph.of(edges)
    search = game.search()
    targets = list(range(search.value(game.start)))

    def values_left() -> list[int]:
        return [search.value(game.play(game.start, cut_to_value(graph, target))) for target in targets]

    return disagreement(HACKENBUSH, (graph,), values_left, targets, "the values that cuts can leave")


def misere_winner(edges: Edges) -> Counterexample | None:
    """The winner, and the move if there is one."""
    position: Forest = (Graph.of(edges),)
    game = Hackenbush(edges)
    wins = misere_outcomes(game, suits_a_table(edges))
    first_wins = wins(game.start)

    def solve() -> tuple[bool, bool]:
        move = HDU3590.winning_move(position)
        return HDU3590.solve(position).first_wins, move is not None and not wins(
            game.play(game.start, move["edge"] - 1)
        )

    searched = first_wins, first_wins and bool(edges)
    return disagreement(HDU3590, position, solve, searched, "whether the first player wins, and by the move given")


def misere_winner_on_a_stalk(edges: Edges) -> Counterexample | None:
    """Cycles may stand above a ground edge. Put the graph on one, beside heaps of a few sizes."""
    raised = on_a_trunk(Graph.of(edges))
    return next(filter(None, (misere_winner(joined([raised, path(size)]).edges) for size in range(3))), None)


def bundled_value(position: Bundled) -> Counterexample | None:
    game = LIGHTOJ1355.game(position)
    search = game.search()

    def solve() -> tuple[int, int]:
        move = LIGHTOJ1355.winning_move(position)
        left = game.play(game.start, move["edge"] - 1) if move else game.start
        return LIGHTOJ1355.solve(position), search.value(left)

    return disagreement(
        LIGHTOJ1355, position, solve, (search.value(game.start), 0), "the value, and what the move leaves"
    )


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
    value, wins = search.value(start), search.wins(start)
    position: Forest = tuple(map(Graph.of, pair))

    def solve() -> tuple[int, int | None, bool]:
        answer = POJ3710.solve(position)
        parts = add_game(search.value((left.start, 0)), search.value((0, right.start)))
        return parts, answer.value, answer.first_wins

    what = "the sum of the parts' values, the value, and whether the first player wins"
    return disagreement(POJ3710, position, solve, (value, value, wins), what)


def merged(edges: Edges, kept: int, dropped: int) -> list[Edge]:
    return [(kept if a == dropped else a, kept if b == dropped else b) for a, b in edges]


def pairs_on_a_cycle(edges: Edges) -> Iterator[tuple[int, int]]:
    """Vertices between which there is no bridge, the smaller first."""
    graph: networkx.MultiGraph[int] = networkx.MultiGraph(list(edges))
    graph.remove_edges_from(list(networkx.bridges(graph)))
    for block in networkx.connected_components(graph):
        yield from combinations(sorted(block), 2)


def merging_keeps_value(edges: Edges) -> Counterexample | None:
    """Search on both sides: the solver plays no part."""
    before = searched_value(edges)
    for kept, dropped in pairs_on_a_cycle(edges):
        if (after := searched_value(merged(edges, kept, dropped))) != before:
            detail = f"merging vertices {kept} and {dropped} turns the value from {before} to {after}"
            return Counterexample.of(HACKENBUSH, (Graph.of(edges),), detail)
    return None
