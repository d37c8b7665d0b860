"""Answers and winning cuts. Each cut is checked, by solving what it leaves, before it is given out."""

from collections.abc import Callable
from functools import partial
from random import Random

from grundy.games.hackenbush.graphs import Graph, Graphs, total_value
from grundy.games.hackenbush.heaps import first_wins_misere, heaps_of
from grundy.games.hackenbush.naming import Cut
from grundy.model.answer import Answer
from grundy.solver.hackenbush.cuts import NO_CUT, propose_cut
from grundy.solver.hackenbush.misere import winning_heap_move
from grundy.solver.hackenbush.odd_component import MODULUS
from grundy.solver.hackenbush.spanning import GROUND
from grundy.solver.sums import add_game

ATTEMPTS = 4


def solve_graphs(graphs: Graphs, misere: bool) -> Answer:
    if misere:
        return Answer(first_wins_misere(graphs))
    value = total_value(graphs)
    return Answer(value != 0, value)


def winning_cut(graphs: Graphs, misere: bool = False) -> Cut | None:
    if misere:
        return _winning_misere_cut(graphs)
    total = total_value(graphs)
    for index, graph in enumerate(graphs):
        if (target := add_game(graph.value(), total)) < graph.value():
            return index, cut_to_value(graph, target)
    return None


def cut_to_value(graph: Graph, target: int) -> int:
    return checked(partial(proposed_cut, graph, GROUND, target), lambda edge: graph.without(edge).value() == target)


def proposed_cut(graph: Graph, component: int, target: int, rng: Random) -> int | None:
    """Ask the solver for a cut that leaves the component this value. Nothing has checked it yet."""
    arguments = graph.compact().ends, graph.fold, component, target, rng.randrange(1, MODULUS)
    if graph.is_large:
        from grundy.games.hackenbush.compiled import run_on_ends

        edge = run_on_ends(propose_cut, *arguments)
    else:
        edge = propose_cut(*arguments)
    return None if edge == NO_CUT else edge


def checked(propose: Callable[[Random], int | None], works: Callable[[int], bool]) -> int:
    for seed in range(ATTEMPTS):
        edge = propose(Random(seed))
        if edge is not None and works(edge):
            return edge
    raise RuntimeError(f"no winning move passed its check in {ATTEMPTS} attempts")


def _winning_misere_cut(graphs: Graphs) -> Cut | None:
    heaps = heaps_of(graphs)
    move = winning_heap_move(heaps.values_on_top)
    if move is None:
        return None
    heap, size = move
    index, component = heaps.locate(heap)
    propose = partial(proposed_cut, graphs[index], component, size - 1)
    return index, checked(propose, lambda edge: not first_wins_misere(after_cut(graphs, (index, edge))))


def after_cut(graphs: Graphs, cut: Cut) -> Graphs:
    index, edge = cut
    return (*graphs[:index], graphs[index].without(edge), *graphs[index + 1 :])
