"""A family of small positions that can be listed by size, with published counts to check the listing against."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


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
