"""The most awkward shapes of a given size: the longest, the widest, and those with the most cycles."""

from collections.abc import Iterator
from itertools import islice, product
from string import ascii_lowercase

from grundy.graphs import Graph, cycle, joined, path

WRAPPING = (2**8, 2**16)  # a narrow integer takes these for 0


def extreme_trees(vertices: int) -> Iterator[Graph]:
    children = range(2, vertices + 1)
    yield path(vertices - 1)
    yield Graph.of((1, child) for child in children)  # a star
    yield Graph.of((child // 2, child) for child in children)  # a binary tree
    yield Graph.of((min(child - 1, (vertices + 1) // 2), child) for child in children)  # a broom
    yield Graph.of((max(1, child - 2 + child % 2), child) for child in children)  # a caterpillar
    yield joined([path((vertices - 1) // 2)] * 2)  # two equal chains
    yield from (path(value) for value in WRAPPING if vertices // 2 < value < vertices - 1)


def extreme_cycles(vertices: int) -> Iterator[Graph]:
    """All are legal in POJ 3710."""
    if vertices >= 3:
        half = vertices // 2
        yield cycle(vertices)
        yield joined([cycle(2)] * (vertices - 1))
        yield joined([cycle(3)] * ((vertices - 1) // 2))
        yield Graph.of([*path(half).edges, *((a + half, b + half) for a, b in cycle(vertices - half).edges)])
        yield Graph.of([*path(half - 1).edges, *((v, v + half) for v in range(1, half + 1) for _ in range(2))])


def extreme_words(letters: int) -> Iterator[tuple[str, ...]]:
    """Lists of words with at most this many letters."""
    yield ("a" * letters,)
    yield ("z" * max(1, letters - 1),)
    yield ("a",) * letters
    yield tuple(letter * max(1, letters // 26) for letter in ascii_lowercase[:letters])
    yield tuple("a" * length + "b" for length in range(max(1, int((2 * letters) ** 0.5) - 1)))
    for alphabet in ("ab", ascii_lowercase):
        length = next(n for n in range(1, letters + 1) if n * len(alphabet) ** n >= letters)
        yield tuple(map("".join, islice(product(alphabet, repeat=length), letters // length)))
