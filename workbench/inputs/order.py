"""The one order of size among inputs, and the steps by which a list or a number goes down in it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

WRAPPING = (2**8, 2**16)  # a narrow integer takes these for 0


class Size(NamedTuple):
    """One input is smaller than another if it has fewer items, or else a lower total, or else a lower greatest item."""

    items: int  # its numbers and letters
    total: int
    greatest: int

    @classmethod
    def of(cls, numbers: Sequence[int]) -> "Size":
        magnitudes = numbers if min(numbers, default=0) >= 0 else list(map(abs, numbers))
        return cls(len(numbers), sum(magnitudes), max(magnitudes, default=0))

    @classmethod
    def of_all(cls, sizes: Iterable["Size"]) -> "Size":
        items, totals, greatest = zip(cls(0, 0, 0), *sizes, strict=True)
        return cls(sum(items), sum(totals), max(greatest))

    @classmethod
    def of_text(cls, text: str) -> "Size":
        """Measure a text whose kinds are not known. What is no number counts letter by letter."""
        tokens = text.split()
        numbers = [int(token) for token in tokens if token.isdecimal()]
        return cls.of([*numbers, *"".join(token for token in tokens if not token.isdecimal()).encode()])


def stretches(length: int) -> Iterator[range]:
    """Give halves, then quarters, and so on down to single indices. Later ones come first."""
    width = max(length, 2)
    while width > 1:
        width = (width + 1) // 2
        yield from (range(start, min(start + width, length)) for start in reversed(range(0, length, width)))


def doublings(length: int) -> list[int]:
    """List short beginnings of something long. They cost little to try, and save many halvings."""
    return [1 << power for power in range(length.bit_length() - 1)] if length > 100 else []


def shorter(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    return ((*items[: gap.start], *items[gap.stop :]) for gap in stretches(len(items)))


def smaller_numbers(number: int, least: int) -> list[int]:
    """List the least few, and then the steps of a binary search, which keep the parity."""
    halvings = (number - (1 << bit) for bit in reversed(range(number.bit_length())))
    steps = (least, least + 1, least + 2, *halvings)
    return [smaller for smaller in dict.fromkeys(steps) if least <= smaller < number]


@lru_cache(maxsize=256)
def special_numbers(low: int, high: int) -> list[int]:
    """List the numbers in a range at which programs tend to go wrong: its ends, its middle, powers and squares."""
    reach = max(abs(low), abs(high))
    powers = [base**power for base in (2, 10) for power in range(1, int(math.log(reach + 2, base)) + 2)]
    root = math.isqrt(reach)
    centres = [low, high, (low + high + 1) // 2, 0, root**2, (root - 1) ** 2, *powers, *(-power for power in powers)]
    return sorted({centre + step for centre in centres for step in (-1, 0, 1) if low <= centre + step <= high}, key=abs)
