"""Scan and solve a large file of many cases with compiled code, thousands of cases at a time."""

from itertools import chain
from typing import Any

import numpy as np

from grundy.compiled.jit import run_compiled
from grundy.compiled.scanning import LARGEST, Bytes, Numbers, next_number
from grundy.games.hackenbush.compiled import compiled_fold
from grundy.games.hackenbush.formats import GraphFormat
from grundy.games.hackenbush.graphs import Graph
from grundy.inputs.reader import Reader
from grundy.model.game import Problem
from grundy.model.parts import UNSETTLED, Settled
from grundy.solver.hackenbush.bundles import stand_in_copies
from grundy.solver.hackenbush.many_cases import NO_RULE, case_results
from grundy.solver.hackenbush.spanning import GROUND

BATCH = 1 << 15  # edges, after which a batch takes no further case, so that its arrays stay in the processor's cache
WORTH_A_CALL = 100  # bytes, which the plain code solves in the time of one call to compiled code
MOST_IN_A_STAND_IN, LEAST_BYTES_OF_AN_EDGE = 4, 4


def settle_file(problem: Problem[Any], reader: Reader, layout: GraphFormat, cases: int | None) -> Settled:
    """Read so many cases, or else all up to the end. Any case that is not plainly right is left to `problem.read`."""
    data = np.frombuffer(memoryview(reader.data).toreadonly(), np.uint8)  # one type to compile for, whatever the source
    most_edges = min(len(data) // LEAST_BYTES_OF_AN_EDGE, reader.items_left)
    # Only as much of this as the largest batch fills is ever in memory.
    ends: Any = np.empty(2 * (most_edges * (MOST_IN_A_STAND_IN if layout.has_copies else 1) + BATCH), np.int32)
    trunks, stops = np.empty(BATCH + 1, np.int32), np.empty(BATCH, np.int64)
    results: list[Any] = []
    offsets: list[Any] = [[reader.offset]]
    left, by_reader = reader.capped(len(data) if cases is None else cases), 0

    def has_more() -> bool:
        return not reader.at_end() if cases is None else left > 0

    while has_more():
        start = reader.offset
        found, vertices, items, is_stuck = run_compiled(
            scan_cases, data, start, layout, reader.items_left, ends, trunks, stops[: min(left, BATCH)]
        )
        if found:
            results.append(_results(Graph(vertices, ends[: 2 * trunks[found]]), trunks[: found + 1], problem.misere))
            offsets.append(stops[:found].copy())
            reader.offset, left = int(stops[found - 1]), left - found
            reader.count_items(items, "edges")
        # Where the scan keeps stopping at once, the plain reader takes ever more cases before the next try.
        by_reader = int(is_stuck) if reader.offset - start >= WORTH_A_CALL else 2 * by_reader + is_stuck
        read: list[int] = []
        while len(read) < by_reader and has_more():
            problem.read(reader)
            read.append(reader.offset)
            left -= 1
        results.append(np.full(len(read), UNSETTLED, np.int32))
        offsets.append(np.array(read, np.int64))
    return Settled(list(chain.from_iterable(each.tolist() for each in results)), np.concatenate(offsets).data)


def _results(batch: Graph, trunks: Any, misere: bool) -> Any:
    graph = batch.compact()
    tree, component, value = compiled_fold(graph.ends, graph.vertices)
    results = np.asarray(run_compiled(case_results, graph.ends, trunks, tree.place, component, value, misere))
    return np.where(results == NO_RULE, UNSETTLED, results)


def scan_cases(
    data: Bytes, offset: int, layout: GraphFormat, most_items: int, ends: Numbers, trunks: Numbers, stops: Any
) -> tuple[int, int, int, bool]:
    """Put the next cases on trunks in `ends`, and note in `stops` where the text of each ends.

    Give the numbers of cases, of vertices and of edges as written, and whether the next case stopped the scan.
    """
    cases, vertices, items = 0, GROUND, 0
    trunks[0] = 0
    while cases < len(stops) and trunks[cases] < BATCH:
        edges, root = trunks[cases] + 1, vertices + 1
        ends[2 * edges - 2], ends[2 * edges - 1] = GROUND, root
        graphs, highest, listed = 1, root, items
        if layout.counts_graphs:
            graphs, offset = next_number(data, offset)
        while graphs > 0:
            offset, edges, highest, listed = _scan_graph(
                data, offset, layout, most_items, ends, edges, root, highest, listed
            )
            graphs = graphs - 1 if offset >= 0 else -1
        if graphs < 0 or highest >= LARGEST:
            return cases, vertices, items, True
        stops[cases], trunks[cases + 1], vertices, items = offset, edges, highest, listed
        cases += 1
    return cases, vertices, items, False


def _scan_graph(
    data: Bytes,
    offset: int,
    layout: GraphFormat,
    most_items: int,
    ends: Numbers,
    edges: int,
    root: int,
    highest: int,
    items: int,
) -> tuple[int, int, int, int]:
    """Add a graph whose ground is `root`, and whose other vertices are numbered on from `highest`.

    Give the new `offset`, `edges`, `highest` and `items`. The offset is -1 if the graph is not plainly right.
    """
    vertices, offset = next_number(data, offset)
    rows, shift = vertices - 1, highest - GROUND
    if layout.counts_edges:
        rows, offset = next_number(data, offset)
    if vertices < 1 or not 0 <= rows <= most_items - items:
        return -1, edges, highest, items
    for _ in range(rows):
        a, offset = next_number(data, offset)
        b, offset = next_number(data, offset)
        a, b, copies = a + GROUND - layout.ground, b + GROUND - layout.ground, 1
        if layout.has_copies:
            copies, offset = next_number(data, offset)
        highest = max(highest, max(a, b) + shift)
        if min(a, b) < GROUND or max(a, b) > vertices or copies < 0 or highest >= LARGEST:
            return -1, edges, highest, items
        for _ in range(stand_in_copies(copies)):
            ends[2 * edges], ends[2 * edges + 1] = (
                root if a == GROUND else a + shift,
                root if b == GROUND else b + shift,
            )
            edges += 1
    return offset, edges, highest, items + rows
