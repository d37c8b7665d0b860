"""Hold the solver, or a piece of theory, to exhaustive search on one position."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations
from typing import Any

import networkx

from grundy.brute.hackenbush import Hackenbush
from grundy.brute.search import Search
from grundy.brute.words import WordMatch
from grundy.bundles import Bundled
from grundy.errors import describe_exception
from grundy.graphs import Edge, Forest, Graph, joined, path
from grundy.matches import Match
from grundy.moves import cut_to_value
from grundy.problem import Position, Problem
from grundy.problems.cf455b import PROBLEM as CF455B
from grundy.problems.hackenbush import PROBLEM as HACKENBUSH
from grundy.problems.hdu3590 import PROBLEM as HDU3590
from grundy.problems.lightoj1355 import PROBLEM as LIGHTOJ1355
from grundy.problems.poj3710 import PROBLEM as POJ3710
from grundy.solver.spanning import GROUND
from grundy.solver.steps import add_game, first_wins_match
from grundy.verification.evidence import Counterexample

Edges = Sequence[Edge]
MOST_ROUNDS = 6
MOST_TABULATED_EDGES = 16
MOST_MEMOIZED_EDGES, MOST_MEMOIZED_TRIE = 7, 9  # in a sweep; larger positions are searched by table


def searched_value(edges: Edges) -> int:
    game = Hackenbush(edges)
    return game.search().value(game.start)


def tabulated_value(edges: Edges) -> int:
    from grundy.compiled.solving import subset_table

    game = Hackenbush(edges)
    return int(subset_table(game)[game.start])


def disagreement(
    problem: Problem[Position], position: Position, ask_solver: Callable[[], Any], searched: Any, what: str
) -> Counterexample | None:
    try:
        solved = ask_solver()
    except Exception as error:
        return Counterexample.of(problem, position, f"the solver raised {describe_exception(error)}")
    if solved == searched:
        return None
    return Counterexample.of(problem, position, f"{what}: search finds {searched}, the solver says {solved}")


def graph_value(edges: Edges, search: Callable[[Edges], int] = searched_value) -> Counterexample | None:
    position: Forest = (Graph.of(edges),)
    return disagreement(HACKENBUSH, position, lambda: HACKENBUSH.solve(position).value, search(edges), "the value")


def graph_value_in_sweep(edges: Edges) -> Counterexample | None:
    """The memoized search is the reference, but a sweep needs the table's speed."""
    return graph_value(
        edges, tabulated_value if MOST_MEMOIZED_EDGES < len(edges) <= MOST_TABULATED_EDGES else searched_value
    )


def compiled_graph_value(edges: Edges) -> Counterexample | None:
    """Both the compiled solver and the compiled search, against the memoized search."""
    from grundy.compiled.solving import compiled_fold

    graph = Graph.of(edges)

    def solve() -> tuple[int, int]:
        return int(compiled_fold(graph.ends, graph.vertices).value[GROUND]), tabulated_value(edges)

    return disagreement(HACKENBUSH, (graph,), solve, (searched_value(edges),) * 2, "the value, solved and tabulated")


def compiled_match_winner(match: Match) -> Counterexample | None:
    from grundy.compiled.scanning import PackedWords

    packed, _ = PackedWords.read(bytearray(" ".join(match.words).encode()), 0, len(match.words))
    searched = replace(CF455B.search(match), move=None)
    return disagreement(CF455B, match, lambda: CF455B.solve(Match(packed, match.rounds)), searched, "the answer")


def graph_moves(edges: Edges) -> Counterexample | None:
    """Ask for a cut to each smaller value, and search what it leaves."""
    game, graph = Hackenbush(edges), Graph.of(edges)
    search = game.search()
    targets = list(range(search.value(game.start)))

    def values_left() -> list[int]:
        return [search.value(game.play(game.start, cut_to_value(graph, target))) for target in targets]

    return disagreement(HACKENBUSH, (graph,), values_left, targets, "the values that cuts can leave")


def searched_misere(edges: Edges) -> tuple[bool, Callable[[int], bool]]:
    """Whether the first player wins, and whether a cut wins."""
    game = Hackenbush(edges)
    if len(edges) <= MOST_MEMOIZED_EDGES or len(edges) > MOST_TABULATED_EDGES:
        wins: Callable[[int], bool] = partial(game.search().wins, misere=True)
    else:
        from grundy.compiled.solving import subset_table

        table = subset_table(game, misere=True)
        wins = lambda position: bool(table[position])  # noqa: E731
    return wins(game.start), lambda edge: not wins(game.play(game.start, edge))


def misere_winner(edges: Edges) -> Counterexample | None:
    """The winner, and the move if there is one."""
    position: Forest = (Graph.of(edges),)
    first_wins, cut_wins = searched_misere(edges)

    def solve() -> tuple[bool, bool]:
        move = HDU3590.winning_move(position)
        return HDU3590.solve(position).first_wins, move is not None and cut_wins(move["edge"] - 1)

    searched = first_wins, first_wins and bool(edges)
    return disagreement(HDU3590, position, solve, searched, "whether the first player wins, and by the move given")


def misere_winner_on_a_stalk(edges: Edges) -> Counterexample | None:
    """Cycles may stand above a ground edge. Put the graph on one, beside heaps of a few sizes."""
    raised = Graph.of([(1, 2), *((a + 1, b + 1) for a, b in edges)])
    return next(filter(None, (misere_winner(joined([raised, path(size)]).edges) for size in range(3))), None)


def bundled_value(position: Bundled) -> Counterexample | None:
    game = LIGHTOJ1355.game(position)
    search = game.search()

    def solve() -> tuple[int, int]:
        move = LIGHTOJ1355.winning_move(position)
        return LIGHTOJ1355.solve(position), search.value(
            game.play(game.start, move["edge"] - 1) if move else game.start
        )

    return disagreement(
        LIGHTOJ1355, position, solve, (search.value(game.start), 0), "the value, and what the move leaves"
    )


def match_moves(words: Sequence[str]) -> Counterexample | None:
    for rounds in range(1, MOST_ROUNDS + 1):
        match = Match(words, rounds)
        if found := disagreement(
            CF455B, match, partial(CF455B.winning_move, match), CF455B.search(match).move, "the move"
        ):
            return found
    return None


def match_winner(match: Match) -> Counterexample | None:
    searched = replace(CF455B.search(match), move=None)
    return disagreement(CF455B, match, lambda: CF455B.solve(match), searched, "the answer")


def match_winners(words: Sequence[str]) -> Counterexample | None:
    """One search and one solved round serve every k."""
    game, every_k = WordMatch(words, MOST_ROUNDS), range(1, MOST_ROUNDS + 1)

    def solve() -> list[bool]:
        solved = Match(words, 1).solve_round()
        return [first_wins_match(solved.can_win[0], solved.can_lose[0], rounds) for rounds in every_k]

    found = disagreement(CF455B, Match(words, MOST_ROUNDS), solve, game.first_wins_by_rounds(), "the winner for each k")
    if found or len(game.extensions) - 1 <= MOST_MEMOIZED_TRIE:
        return next(filter(None, (match_winner(Match(words, rounds)) for rounds in every_k)), found)
    return None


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
