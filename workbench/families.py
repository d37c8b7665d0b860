"""Named families of small positions, by number of edges. Each shape comes once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from grundy.brute import shapes
from grundy.brute.multigraphs import is_canonical, rooted_multigraphs
from grundy.brute.trees import rooted_trees, tries


@dataclass(frozen=True)
class Census:
    """Published counts, from 0 edges, of the members that pass a test."""

    counts: Sequence[int]
    test: Callable[[Any], bool] | None = None


@dataclass(frozen=True)
class Family:
    noun: str
    members: Callable[[int, int, int], Iterable[Any]]  # edges, part, parts
    growth: float  # roughly, the factor by which one more edge multiplies the count
    censuses: Mapping[str, Census] = field(default_factory=dict)


ROOTED_TREES = {
    "OEIS A000081": Census((1, 1, 2, 4, 9, 20, 48, 115, 286, 719, 1842, 4766, 12486, 32973)),
}
ROOTED_MULTIGRAPHS = {
    "OEIS A339039": Census((1, 1, 2, 5, 13, 37, 114, 367, 1248, 4446, 16526), shapes.is_simple),
    "OEIS A339036": Census((1, 1, 3, 9, 30, 104, 390, 1518, 6208, 26372, 116221), shapes.is_loopless),
    "OEIS A007719": Census((1, 2, 4, 11, 30, 95, 328, 1211, 4779, 19902, 86682), partial(is_canonical, rooted=False)),
}


def _is_simple_cactus(edges: shapes.EdgeList) -> bool:
    return shapes.is_simple(edges) and shapes.is_cactus(edges)


FAMILIES = {
    "tries": Family("tries", tries, 2.5, ROOTED_TREES),
    "trees": Family("rooted trees", rooted_trees, 2.5, ROOTED_TREES),
    "christmas-trees": Family("legal POJ 3710 shapes", partial(rooted_multigraphs, keep=shapes.is_christmas_tree), 3.0),
    "cacti": Family("rooted cacti", partial(rooted_multigraphs, keep=shapes.is_cactus), 3.4),
    "simple-cacti": Family("rooted simple cacti", partial(rooted_multigraphs, keep=_is_simple_cactus), 2.9),
    "multigraphs": Family("rooted connected multigraphs", rooted_multigraphs, 3.8, ROOTED_MULTIGRAPHS),
}
