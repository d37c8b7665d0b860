"""Graphs and forests of any size on which to certify the solver: random ones, and the longest and widest."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.generators import random_multigraph
from grundy.games.hackenbush.graphs import LARGE_GRAPH, Graph, Graphs, path
from grundy.inputs.reader import LARGE_INPUT
from grundy.judges.hackenbush import PROBLEM as HACKENBUSH
from grundy.judges.hdu3590 import PROBLEM as HDU3590
from grundy.judges.lightoj1355 import PROBLEM as LIGHTOJ1355
from grundy.judges.poj3710 import PROBLEM as POJ3710
from grundy.verification.certified import MANY_CASES, Input, certificate_check, many_cases_check
from grundy.verification.dossier import LARGEST, PAST_16_BITS, SMALL_SIZES

SIZES = (SMALL_SIZES, [PAST_16_BITS], [LARGE_GRAPH], [LARGEST])
SHAPES_IF_SLOW = 3  # the first so many are tried where each takes a second
REACH = 4  # of a vertex's parent, in a deep tree
SPARSE = 5  # times as many vertex numbers as are used
DISTINCT_CASES, MOST_VERTICES = 400, 9  # of the small ones in a file of many cases

Edges = Any  # an array with a row for each edge


def _tree(parents: Any) -> Edges:
    return np.column_stack([parents, np.arange(2, len(parents) + 2)])


def _path(edges: int) -> Edges:
    return _tree(np.arange(1, edges + 1))


def _star(edges: int) -> Edges:
    return _tree(np.ones(edges, np.int64))


def _deep_tree(edges: int, rng: np.random.Generator) -> Edges:
    return _tree(np.maximum(np.arange(1, edges + 1) - rng.integers(0, REACH, edges), 1))


def _shuffled(edges: Edges, rng: np.random.Generator) -> Edges:
    number = np.concatenate([[0, 1], 2 + rng.permutation(edges.max(initial=1) - 1)])
    return rng.permuted(rng.permutation(number[edges]), axis=1)


def _graphs(size: int, rng: np.random.Generator) -> Iterator[tuple[str, Edges]]:
    half, chords = size // 2 + 1, size // 10
    yield "a path", _path(size)
    starts = rng.integers(1, size - chords + 2, chords)
    near = np.column_stack([starts, np.maximum(starts - rng.integers(0, REACH, chords), 1)])
    yield "a deep graph with short cycles", _shuffled(np.vstack([_deep_tree(size - chords, rng), near]), rng)
    yield "a random graph with fallen parts", np.vstack([[[1, 2]], rng.integers(1, size * 9 // 10 + 3, (size - 1, 2))])
    yield "a star", _star(size)
    yield "a cycle on a stalk", _shuffled(np.vstack([_path(size - 1), [[half, size]]]), rng)
    yield "parallel edges", np.tile([[1, 2]], (size, 1))
    yield "a tree with gaps in its numbers", (_shuffled(_deep_tree(size, rng), rng) - 1) * SPARSE + 1


def _forests(size: int, rng: np.random.Generator) -> Iterator[tuple[str, Sequence[Edges]]]:
    """In misère play only the winner is printed, so most of these are lost, or one edge from it."""
    each = size if size == LARGE_GRAPH else size // 2  # at the switch, each tree must reach it
    yield "two equal trees", [_shuffled(tree, rng) for tree in [_deep_tree(each, rng)] * 2]
    odd = size | 1
    yield "a star whose last heap is large", [np.vstack([_star(odd), [[odd + 1, odd + 2]]])]
    yield "a star", [_star(odd)]
    yield "two paths whose lengths differ in one bit", [_path(2), _path(2 + (1 << size.bit_length() - 1))]
    if size < PAST_16_BITS:
        yield "separate edges", [_path(1)] * size
        yield "separate random trees", [_deep_tree(edges, rng) for edges in rng.integers(0, 8, size // 4).tolist()]


def _input(shape: str, heading: str, graphs: Sequence[Edges], with_counts: bool) -> Input:
    def text(edges: Edges) -> str:
        counts = f"{edges.max(initial=1)}" + f" {len(edges)}" * with_counts
        return f"{counts}\n" + "%d %d\n" * len(edges) % tuple(edges.ravel().tolist())

    def is_read_as(position: Graphs) -> bool:
        pairs = zip(position, graphs, strict=False)
        return len(position) == len(graphs) and all(np.array_equal(graph.ends, edges.ravel()) for graph, edges in pairs)

    file = heading + "".join(map(text, graphs))
    is_read_as_arrays = len(file) >= LARGE_INPUT and all(len(edges) == LARGE_GRAPH for edges in graphs)
    in_memory = tuple(Graph.of(edges.tolist()) for edges in graphs) if is_read_as_arrays else None
    return Input(shape, file, is_read_as, in_memory)


def _is_wanted(index: int, size: int) -> bool:
    return index < SHAPES_IF_SLOW or size not in (PAST_16_BITS, LARGEST)


def graph_inputs(size: int) -> Iterator[Input]:
    for index, (shape, edges) in enumerate(_graphs(size, np.random.default_rng(size))):
        if _is_wanted(index, size):
            yield _input(shape, "", [edges], with_counts=True)


def forest_inputs(size: int) -> Iterator[Input]:
    for index, (shape, trees) in enumerate(_forests(size, np.random.default_rng(size))):
        if _is_wanted(index, size):
            yield _input(shape, f"{len(trees)}\n", trees, with_counts=False)


def _graph_cases(misere: bool) -> tuple[list[Graphs], list[Graphs]]:
    """Give small cases and large ones. In misère play those are lost, so that any error in a value shows."""
    rng, problem = Random(0), HDU3590 if misere else POJ3710
    small = [problem.respell(problem.random(rng.randint(2, MOST_VERTICES), rng), rng) for _ in range(DISTINCT_CASES)]
    small += [(path(1),) * count for count in range(2 * MOST_VERTICES)]
    if misere:
        return small, [(path(LARGE_GRAPH),) * 2]
    small += [(Graph.of(random_multigraph(rng, MOST_VERTICES)),) for _ in range(DISTINCT_CASES // 2)]
    return small, [(path(LARGE_GRAPH), path(1))]


def _bundled_cases() -> tuple[list[Bundled], list[Bundled]]:
    rng = Random(0)
    small = [LIGHTOJ1355.random(rng.randint(2, MOST_VERTICES), rng) for _ in range(DISTINCT_CASES)]
    return [each.respelled(rng) for each in small], [Bundled(path(LARGE_GRAPH), (1,) * LARGE_GRAPH)]


CHECKS = [
    certificate_check(f"random and extreme multigraphs, to {LARGEST:,} edges", HACKENBUSH, graph_inputs, SIZES),
    certificate_check(
        f"random and extreme forests in misère play, to {LARGEST:,} edges", HDU3590, forest_inputs, SIZES
    ),
    many_cases_check(
        f"files of over {MANY_CASES:,} cases, solved in batches",
        {POJ3710: partial(_graph_cases, False), HDU3590: partial(_graph_cases, True), LIGHTOJ1355: _bundled_cases},
    ),
]
