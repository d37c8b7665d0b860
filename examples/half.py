"""From one heap, take at least one stone and at most half of them. Whoever cannot move loses."""

from collections.abc import Iterable
from itertools import count

from grundy import Problem, Reader


class Half(Problem[int]):
    def options(self, heap: int) -> Iterable[int]:
        return (heap - taken for taken in range(1, heap // 2 + 1))

    def read(self, reader: Reader) -> int:
        return reader.integer("the heap", low=1)

    def write(self, heap: int) -> str:
        return str(heap)

    def positions(self) -> Iterable[int]:
        return count(1)

    def solve(self, heap: int) -> int:
        while heap % 2:
            heap //= 2
        return heap // 2


class Tempting(Half):
    def solve(self, heap: int) -> int:
        return 0 if heap % 2 else heap // 2


PROBLEM = Half()
