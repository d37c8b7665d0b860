"""Graphs in misère play, seen as one heap for each edge at the ground."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from grundy.games.hackenbush.graphs import Graph, Graphs, plain
from grundy.model.errors import InputError
from grundy.solver.hackenbush import misere


class Heaps(NamedTuple):
    """The heaps of some graphs, numbered from 0 through one graph after another."""

    values_on_top: list[int]  # by heap
    starts: list[int]  # by graph: the number of its first heap
    tops: list[Sequence[int]]  # by graph: the component on top of each of its ground edges

    def locate(self, heap: int) -> tuple[int, int]:
        """Give a heap's graph, and the component on top of its ground edge."""
        graph = bisect_right(self.starts, heap) - 1
        return graph, int(self.tops[graph][heap - self.starts[graph]])


def heaps_of(graphs: Graphs) -> Heaps:
    heaps = Heaps([], [], [])
    for number, graph in enumerate(graphs, start=1):
        is_forest, tops, values_on_top = _find_heaps(graph)
        if not is_forest:
            cause = f"a cycle of graph {number} touches the ground, where the rule for misère play does not hold"
            raise InputError(f"{cause}; solve --brute can search it")
        heaps.starts.append(len(heaps.values_on_top))
        heaps.tops.append(tops)
        heaps.values_on_top.extend(plain(values_on_top))
    return heaps


def _find_heaps(graph: Graph) -> tuple[bool, list[int], list[int]]:
    if graph.is_large:
        from grundy.games.hackenbush.compiled import run_on_ends

        return run_on_ends(misere.find_heaps, graph.compact().ends, graph.fold)
    return misere.find_heaps(graph.ends, graph.fold)


def first_wins_misere(graphs: Graphs) -> bool:
    return misere.first_wins(heaps_of(graphs).values_on_top)
