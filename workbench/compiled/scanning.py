"""Scan a large input. Each scan stops before any token that is not plainly right, and leaves it to the reader."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grundy.compiled.jit import run_compiled

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int32]

LARGEST = 2**31 - 1
ZERO, NINE, LETTER_A, LETTER_Z = b"09az"


def is_space(byte: int) -> bool:
    return byte == 32 or 9 <= byte <= 13


def scan_numbers(
    data: Bytes, offset: int, numbers: Numbers, count: int, low: Numbers, high: Numbers
) -> tuple[int, int]:
    """Fill `numbers` from index `count` on. The bounds repeat. Gives the new count and offset."""
    column, end = count % len(low), len(data)
    while count < len(numbers):
        start = offset
        while start < end and is_space(data[np.uint64(start)]):
            start += 1
        stop, number = start, 0
        while stop < end and ZERO <= data[np.uint64(stop)] <= NINE:
            number = number * 10 + data[np.uint64(stop)] - ZERO
            stop += 1
        is_plain = 0 < stop - start <= 10 and (stop == end or is_space(data[np.uint64(stop)]))
        if not is_plain or not low[column] <= number <= high[column]:
            break
        numbers[count], offset = number, stop
        count += 1
        column = column + 1 if column + 1 < len(low) else 0
    return count, offset


def scan_words(data: Bytes, offset: int, starts: Numbers, stops: Numbers) -> tuple[int, int]:
    """Gives the number of words and the new offset."""
    count, end = 0, len(data)
    while count < len(starts):
        start = offset
        while start < end and is_space(data[start]):
            start += 1
        stop = start
        while stop < end and LETTER_A <= data[stop] <= LETTER_Z:
            stop += 1
        if stop == start or (stop < end and not is_space(data[stop])):
            break
        starts[count], stops[count], offset = start, stop, stop
        count += 1
    return count, offset


def room_for(count: int, data: bytes | bytearray, offset: int) -> Numbers:
    """Memory follows the data that is there, not the count that a header claims."""
    return np.empty(min(count, (len(data) - offset + 1) // 2), np.int32)


def read_numbers(
    data: bytes | bytearray,
    offset: int,
    count: int,
    bounds: Sequence[tuple[int, int | None]],
    read_one: Callable[[int, int], tuple[int, int]],
) -> tuple[Numbers, int] | None:
    """The numbers and the new offset, or None if one is too large for an array.

    `read_one` takes an index and an offset, and gives that number and the next offset, or raises.
    """
    numbers, done = room_for(count, data, offset), 0
    low = np.array([low for low, _ in bounds], np.int32)
    high = np.array([LARGEST if high is None else min(high, LARGEST) for _, high in bounds], np.int32)
    while True:
        done, offset = run_compiled(scan_numbers, np.frombuffer(data, np.uint8), offset, numbers, done, low, high)
        if done == count:
            return numbers, offset
        number, offset = read_one(done, offset)
        if number > LARGEST:
            return None
        numbers[done] = number
        done += 1


class PackedWords(Sequence[str]):
    """Words that stay where they are in one text, as numbers."""

    def __init__(self, text: NDArray[Any], starts: Numbers, stops: Numbers) -> None:
        self.text, self.starts, self.stops = text, starts, stops
        self.letters = int(stops.sum(dtype=np.int64) - starts.sum(dtype=np.int64))

    @classmethod
    def of(cls, words: Sequence[str]) -> "PackedWords":
        lengths = np.fromiter(map(len, words), np.int32, len(words))
        stops = lengths.cumsum(dtype=np.int32)
        return cls(np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.int32), stops - lengths, stops)

    @classmethod
    def read(cls, data: bytes | bytearray, offset: int, count: int) -> tuple["PackedWords", int]:
        """As many of the next words as are plainly right, and the new offset."""
        text, starts, stops = (
            np.frombuffer(data, np.uint8),
            room_for(count, data, offset),
            room_for(count, data, offset),
        )
        found, offset = run_compiled(scan_words, text, offset, starts, stops)
        return cls(text, starts[:found], stops[:found]), offset

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        return "".join(map(chr, self.text[self.starts[index] : self.stops[index]].tolist()))
