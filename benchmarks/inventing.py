"""Time the inventing and writing of large inputs, and a search with draws: python benchmarks/inventing.py"""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from string import ascii_lowercase
from typing import Any

import grundy
from grundy.inputs.inventing import InventingReader, Read
from grundy.inputs.kind import Drawing, Kind, Twist
from grundy.inputs.large import EXTREME_SHAPES
from grundy.inputs.layout import usual_text
from grundy.inputs.styles import highest


class Wheel(grundy.Game[tuple[int, int]]):
    """A token has three moves among the remainders by n, and none from one vertex in 97."""

    draws = True

    def options(self, position: tuple[int, int]) -> list[tuple[int, int]]:
        vertex, n = position
        return [(after % n, n) for after in (vertex + 1, 2 * vertex + 1, 3 * vertex) if vertex % 97 != 96]


def seconds_of(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def invent(read: Read, shape: int | None) -> str:
    def choose(kind: Kind[Any], done: int) -> Any:
        return kind.drawn(Drawing(Random(0), highest, (kind.low or 0, kind.high or 0), done, shape, Twist.NONE))

    transcript = InventingReader(choose).run(read)
    assert transcript is not None
    return usual_text(transcript)


def slowest_shape(read: Read) -> float:
    return max(seconds_of(partial(invent, read, shape)) for shape in (None, *range(EXTREME_SHAPES)))


JOBS: dict[str, Callable[[int], float]] = {
    "a tree of 2e5 vertices": lambda scale: slowest_shape(lambda reader: reader.tree(200_000 * scale)),
    "a word of 1e6 letters": lambda scale: slowest_shape(lambda r: r.string("s", ascii_lowercase, 1, 10**6 * scale)),
    "a connected graph of 1e5 vertices and 2e5 edges": lambda scale: slowest_shape(
        lambda reader: reader.graph(100_000 * scale, 200_000 * scale, connected=True)
    ),
    "search with draws, of 1e5 positions and 3e5 moves": lambda scale: seconds_of(
        lambda: grundy.solve(Wheel, f"1 {100_000 * scale + 3}", seconds=600)
    ),
}

if __name__ == "__main__":
    print("| job | CPU time | at ten times the size |\n| --- | --- | --- |")
    for name, job in JOBS.items():
        print(f"| {name} | {job(1):.2f} s | {job(10):.2f} s |", flush=True)
