"""Graphs whose edges come in bundles of parallel copies, and the small graphs that stand in for them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from grundy.games.hackenbush.generators import shuffled_numbers
from grundy.games.hackenbush.graphs import Graph, plain
from grundy.games.hackenbush.smaller_graphs import close_gaps, contracted, outwards
from grundy.inputs.order import smaller_numbers, stretches
from grundy.solver.hackenbush.bundles import stand_in_copies

Bundle = tuple[int, int, int]  # two ends, and how many copies


@dataclass(frozen=True)
class Bundled:
    graph: Graph
    copies: Sequence[int]

    @classmethod
    def of(cls, bundles: Iterable[Bundle]) -> "Bundled":
        listed = list(bundles)
        return cls(Graph.of((a, b) for a, b, _ in listed), tuple(copies for _, _, copies in listed))

    @classmethod
    def from_table(cls, vertices: int, table: Any) -> "Bundled":
        """Build from a flat tuple or array of rows, each with two ends, counted from 0, and a number of copies."""
        if isinstance(table, tuple):
            ends = tuple(end + 1 for index, end in enumerate(table) if index % 3 < 2)
        else:
            ends = table.reshape(-1, 3)[:, :2].ravel() + 1
        return cls(Graph(vertices, ends), table[2::3])

    @property
    def bundles(self) -> list[Bundle]:
        return [(a, b, copies) for (a, b), copies in zip(self.graph.edges, plain(self.copies), strict=True)]

    @cached_property
    def origins(self) -> Sequence[int]:
        """List the bundle that each edge of the stand-in comes from."""
        counts = map(stand_in_copies, plain(self.copies))
        if self.graph.is_large:
            from grundy.games.hackenbush.compiled import repeated_indices

            return repeated_indices(counts)
        return [bundle for bundle, count in enumerate(counts) for _ in range(count)]

    @cached_property
    def stand_in(self) -> Graph:
        return self.graph.picked(self.origins)

    def respelled(self, rng: Random) -> "Bundled":
        number, bundles = shuffled_numbers(rng, range(2, self.graph.vertices + 1)), self.bundles
        rng.shuffle(bundles)
        return Bundled.of(
            (number[a], number[b], n) if rng.random() < 0.5 else (number[b], number[a], n) for a, b, n in bundles
        )

    def smaller(self) -> Iterator["Bundled"]:
        edges, copies = self.graph.edges, tuple(self.copies)
        yield replace(self, copies=tuple(map(stand_in_copies, copies)))
        for gap in stretches(len(edges)):
            rest, their_copies = edges[: gap.start] + edges[gap.stop :], copies[: gap.start] + copies[gap.stop :]
            standing = outwards(rest)
            yield Bundled(close_gaps(list(standing.values())), tuple(their_copies[index] for index in standing))
            yield Bundled(close_gaps(contracted(rest, edges[gap.start : gap.stop])), their_copies)
        for index, count in enumerate(copies):
            for fewer in smaller_numbers(count, least=1):
                yield replace(self, copies=(*copies[:index], fewer, *copies[index + 1 :]))
        yield replace(self, graph=self.graph.renumbered())
