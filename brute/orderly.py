"""Orderly generation: each shape has one canonical code, and a canonical code's prefixes are canonical.

So the codes form a tree, no list of shapes already seen is needed, and subtrees can be shared out.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Extend = Callable[[tuple[Item, ...]], Iterable[tuple[Item, ...]]]

LONGEST_SEED = 8


def codes(extend: Extend[Item], length: int, part: int = 0, parts: int = 1) -> Iterator[tuple[Item, ...]]:
    """Share number `part`, out of `parts`, of the canonical codes of a length."""
    seeds = _seeds(extend, min(max(length - 2, 0), LONGEST_SEED)) if parts > 1 else [()]
    for seed in seeds[part::parts]:
        yield from _descendants(extend, seed, length)


@lru_cache(maxsize=32)
def _seeds(extend: Extend[Any], length: int) -> list[tuple[Any, ...]]:
    return list(_descendants(extend, (), length))


def _descendants(extend: Extend[Item], seed: tuple[Item, ...], length: int) -> Iterator[tuple[Item, ...]]:
    stack = [seed]
    while stack:
        code = stack.pop()
        if len(code) == length:
            yield code
        else:
            stack.extend(reversed(list(extend(code))))
