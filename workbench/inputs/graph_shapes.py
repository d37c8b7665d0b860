"""Shapes of trees and graphs: every small one, random ones, and the extreme ones that break programs.

Vertices count from 0 here, and 0 is the root. A tree is the list of the parents of the others, each an earlier vertex.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from random import Random

    from grundy.inputs.kind import Picker

Edge = tuple[int, int]

COST_OF_A_SHAPE = 0.02  # so that the shapes of one size come together
LISTED_VERTICES = 30  # a larger graph is listed only as a path, as its shapes are too many


def listed_shape(picker: Picker, n: int, m: int, simple: bool = True) -> list[Edge]:
    """Choose one of the rooted connected graphs with so many vertices and edges."""
    index = picker.index(lambda index: index < len(_shapes(n, m, simple, 1 << index.bit_length())), COST_OF_A_SHAPE)
    return [(a - 1, b - 1) for a, b in _shapes(n, m, simple, 1 << index.bit_length())[index]]


@lru_cache(maxsize=1024)
def _shapes(n: int, m: int, simple: bool, most: int) -> list[tuple[Edge, ...]]:
    """List the first so many shapes. Their vertices count from 1."""
    from grundy.brute.enumeration.trees import rooted_trees
    from grundy.brute.hackenbush.multigraphs import rooted_multigraphs

    def can_grow(code: tuple[Edge, ...]) -> bool:
        (a, newest), is_repeated = code[-1], code[-1] in code[:-1]
        return 0 <= n - newest <= m - len(code) and not (simple and (a == newest or is_repeated))

    return list(islice(rooted_trees(m) if m < n else rooted_multigraphs(m, keep=can_grow), most))


def random_tree(rng: Random, n: int) -> list[int]:
    """Draw a tree that is shallow or, where each parent is among the last few vertices, deep. It may have hubs."""
    reach, hubs, draw = rng.choice([2, 3, 6, n // 10 + 3, n, n]), rng.choice([0, 0, 0.3]), rng.random
    return [int(draw() * min(v, 3)) if draw() < hubs else v - 1 - int(draw() * min(v, reach)) for v in range(1, n)]


def _twins(rng: Random, n: int) -> list[int]:
    """Hang two copies of a random tree from the root. By symmetry, many games on it are lost."""
    half = [-1, *random_tree(rng, (n - 1) // 2)] if n > 2 else []
    parents = [0 if parent < 0 else 2 * parent + copy for parent in half for copy in (1, 2)]
    return parents + [0] * (n - 1 - len(parents))


def _paired(rng: Random, n: int) -> list[int]:
    """Draw a tree with a perfect matching, if `n` is even."""
    return [v - 1 if v % 2 else int(rng.random() * v) for v in range(1, n)]


def _by(parent: Callable[[int, int], int]) -> Callable[[Random, int], list[int]]:
    return lambda rng, n: [parent(v, n) for v in range(1, n)]


EXTREME_TREES: dict[str, Callable[[Random, int], list[int]]] = {
    "path": _by(lambda v, n: v - 1),
    "star": _by(lambda v, n: 0),
    "twins": _twins,
    "caterpillar": _by(lambda v, n: v - 1 if v % 2 else v - 2),
    "binary tree": _by(lambda v, n: (v - 1) // 2),
    "broom": _by(lambda v, n: min(v - 1, n // 2)),
    "paired": _paired,
    "spider": _by(lambda v, n: max(v - int(n**0.5), 0)),
    "path with the root in its middle": _by(lambda v, n: max(v - 2, 0)),
    "two stars": _by(lambda v, n: v % 2 if v > 1 else 0),
}


def drawn_tree(rng: Random, n: int, shape: int | None) -> list[int]:
    return random_tree(rng, n) if shape is None else list(EXTREME_TREES.values())[shape % len(EXTREME_TREES)](rng, n)


def further_pairs(rng: Random, n: int, shape: int | None, loops: bool) -> Iterator[Edge]:
    """Give pairs of vertices without end, for the edges beyond a tree: random ones, a clique, a band or some hubs."""
    kind = 0 if shape is None else shape % 4
    for turn in count():
        if kind == 0:
            yield (n - 1, 0) if turn == 0 and shape is not None else (rng.randrange(n), rng.randrange(n))
        elif kind == 1:
            yield from ((a, b) for b in range(n) for a in range(b + loops))
        elif kind == 2:
            yield from ((a, a + step) for step in range(1 - loops, n) for a in range(n - step))
        else:
            yield from ((a, b) for a in range(n) for b in range(a + 1 - loops, n))
