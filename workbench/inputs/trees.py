"""A rooted tree, written as the parent of each vertex but the first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from grundy.inputs.graph_shapes import LISTED_VERTICES, drawn_tree, listed_shape
from grundy.inputs.kind import Drawing, Kind, MisfitError, Picker
from grundy.inputs.order import Size

if TYPE_CHECKING:
    from random import Random

    from grundy.inputs.reader import Reader

SMALL_TREE = 30  # vertices; in so few, each is hung from its grandparent in turn


class Parents(Kind[tuple[int, ...]]):
    """For each of `n` vertices but the first, an earlier one. The first is `base`."""

    label, lists_all = "parents", False

    def __init__(self, n: int, base: int) -> None:
        self.n, self.base, self.bulk = n, base, n

    def parse(self, reader: Reader) -> tuple[int, ...]:
        if self.n < 1:
            reader.fail(f"a tree must have at least 1 vertex, not {self.n}")
        start, base = reader.offset, self.base
        parents = reader.numbers(self.n - 1, "a parent", base, None)
        for index, parent in enumerate(parents):
            if parent > base + index:
                reader.fail_at(
                    start, index + 1, f"the parent of {base + index + 1} must be an earlier vertex, not {parent}"
                )
        return parents

    def text(self, value: tuple[int, ...]) -> str:
        return " ".join(map(str, value))

    def size(self, value: tuple[int, ...]) -> Size:
        return Size.of(value)

    def _numbered(self, parents: Sequence[int]) -> tuple[int, ...]:
        if self.n < 1:
            raise MisfitError(self.n, 1)
        return tuple(parent + self.base for parent in parents)

    def listed(self, picker: Picker) -> tuple[int, ...]:
        if not 0 < self.n <= LISTED_VERTICES:
            return self._numbered(range(self.n - 1))
        return self._numbered([parent for parent, _ in listed_shape(picker, self.n, self.n - 1)])

    def drawn(self, drawing: Drawing) -> tuple[int, ...]:
        return self._numbered(drawn_tree(drawing.rng, self.n, drawing.shape))

    def fitted(self, entries: Sequence[Any]) -> tuple[int, ...]:
        parents = [parent - self.base for parent in entries[0]] if entries else []
        return self._numbered((parents + [0] * self.n)[: self.n - 1])

    def respelled(self, entry: Any, rng: Random) -> tuple[int, ...]:
        """Number the vertices in another order in which each comes after its parent."""
        parents, times = [parent - self.base for parent in entry], [0.0]
        for parent in parents:
            times.append(times[parent] + rng.random())
        order = sorted(range(self.n), key=times.__getitem__)
        number = {vertex: new for new, vertex in enumerate(order)}
        return self._numbered([number[parents[vertex - 1]] for vertex in order[1:]])

    def simpler(self, entry: Any) -> Iterator[tuple[int, ...]]:
        yield tuple(sorted(entry))
        for index, parent in enumerate(entry if self.n <= SMALL_TREE else ()):
            if parent > self.base:
                yield (*entry[:index], entry[parent - self.base - 1], *entry[index + 1 :])

    def without(self, entry: Any, count: int, gap: range) -> Sequence[tuple[int, ...]]:
        """Take vertices out, and hang their children from the nearest ancestor that is left."""
        if count != self.n:
            return []
        number, kept = [0], [0] * (0 not in gap)  # by vertex, its new number or that of its nearest ancestor
        for vertex, parent in enumerate(entry, start=1):
            above = number[parent - self.base]
            number.append(above if vertex in gap else len(kept))
            kept += [above] * (vertex not in gap)
        return [self._numbered(kept[1:])]
