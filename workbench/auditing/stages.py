"""The stages of an audit. Each is a stream of cases that can be taken up again where it was left."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import Any

from grundy.auditing.oracle import Case, Oracle
from grundy.brute.search import OutOfBudgetError
from grundy.errors import GrundyError

EVERY_SIZE_UP_TO = 130
MOST_UNWANTED_IN_A_ROW = 2000
SMALLEST_FEW = 400  # positions that get the most spellings

Entry = tuple[int, Case]  # with the size that it was made for


@dataclass
class Stage:
    """The counts are of the cases that the program passed."""

    source: Iterator[Entry]
    put_back: deque[Entry] = field(default_factory=deque)
    passed: int = 0
    searched: int = 0
    probes: int = 0
    last_size: int | None = None
    largest: int = 0
    sizes: set[int] = field(default_factory=set)
    is_finished: bool = False
    is_cut_short: bool = False
    has_gap: bool = False  # some case gave no clear result, so no size is vouched for from there on

    def __iter__(self) -> Iterator[Entry]:
        try:
            while entry := (self.put_back.popleft() if self.put_back else next(self.source, None)):
                yield entry
        except OutOfBudgetError:  # no answer is known from here on
            self.is_cut_short = True

    def record(self, size: int, case: Case) -> None:
        self.passed += 1
        self.searched += case.searched
        self.probes += case.core is not None
        self.largest = max(self.largest, size)
        self.sizes.add(size)
        if not self.has_gap:
            self.last_size = size

    @property
    def is_complete(self) -> bool:
        return self.is_finished and not self.has_gap and not self.is_cut_short

    @property
    def complete_up_to(self) -> int | None:
        """For a stage that goes in order of size."""
        if self.is_complete:
            return self.last_size
        return self.last_size - 1 if self.last_size else None


class Stages:
    def __init__(self, oracle: Oracle, seed: int) -> None:
        self._oracle, self._problem, self._seed = oracle, oracle.problem, seed

    def _rng(self, purpose: str) -> Random:
        return Random(f"{purpose} {self._seed}")

    def small(self) -> Stage:
        return Stage(self._in_order(self._problem.positions(), self._is_legal))

    def illegal(self, is_wanted: Callable[[Any], bool]) -> Stage:
        return Stage(self._in_order(self._problem.illegal_positions(), is_wanted))

    def random(self) -> Stage:
        return Stage(self._random())

    def limits(self) -> Stage:
        largest = self._problem.largest
        return Stage(self._extremes([largest] if largest else []))

    def ladder(self) -> Stage:
        """The extreme shapes at sizes on the way to the limit: first round numbers, then all small ones."""
        round_numbers = sorted({base**power for base in (2, 10) for power in range(1, 30)})
        sizes = [*(n + 1 for n in round_numbers), *range(1, EVERY_SIZE_UP_TO), *round_numbers]
        sizes += [*(n - 1 for n in round_numbers), self._problem.largest - 1]
        return Stage(self._extremes(n for n in dict.fromkeys(sizes) if 0 < n < self._problem.largest))

    def extremes_below(self, size: int) -> Stage:
        return Stage(self._extremes(range(1, min(size + 2, EVERY_SIZE_UP_TO, self._problem.largest))))

    def _is_legal(self, position: Any) -> bool:
        return self._problem.breach(position) is None

    def _in_order(self, positions: Iterable[Any], is_wanted: Callable[[Any], bool]) -> Iterator[Entry]:
        rng, in_batches = self._rng("spellings"), self._problem.most_cases > 1
        unwanted = size = 0
        for index, position in enumerate(positions):
            unwanted = 0 if is_wanted(position) else unwanted + 1
            if unwanted > MOST_UNWANTED_IN_A_ROW:
                return
            if not unwanted:
                spellings = (40 if index < SMALLEST_FEW else 4) if in_batches else 1
                size, previous = self._problem.size(position), size
                if size < previous and self._problem.gives("size"):
                    raise GrundyError(f"positions() must come in order of size, but size {size} follows {previous}")
                yield from ((size, case) for case in self._variants(position, spellings, rng))

    def _random(self) -> Iterator[Entry]:
        rng, largest = self._rng("random"), self._problem.largest
        for drawn in count():
            ceiling = min(largest, 6 + drawn * drawn // 20)
            size = round(math.exp(math.log(ceiling) * rng.random() ** 0.7)) if ceiling else 0
            size = min(size + 3, largest)
            position = self._problem.random(size, rng) if size else None
            if position is None:
                return
            position = self._problem.respell(position, rng)
            cases = self._variants(position, 0, rng) if self._is_legal(position) else ()
            yield from ((size, case) for case in cases)

    def _extremes(self, sizes: Iterable[int]) -> Iterator[Entry]:
        rng = self._rng("extremes")
        for size in sizes:
            # Each shape as it is, before any probe or respelling, for at the limits those take a while.
            positions = filter(self._is_legal, self._problem.extremes(size))
            started = []
            for position in positions:
                started.append(self._variants(position, 1, rng))
                yield size, next(started[-1])
            yield from ((size, case) for variants in started for case in variants)

    def _variants(self, position: Any, spellings: int, rng: Random) -> Iterator[Case]:
        """The position as it is, and with a probe; then other spellings of both, which have the same answers."""
        problem, breach = self._problem, self._problem.breach(position)
        plain = self._oracle.case(position)
        yield plain
        if probed := self._oracle.probed(plain):
            yield probed
        for other in dict.fromkeys(problem.respell(position, rng) for _ in range(spellings)):
            if other != position and problem.breach(other) == breach:
                yield replace(plain, position=other)
                if probed and problem.breach(with_probe := problem.probe(other, plain.answer)) == breach:
                    yield replace(probed, position=with_probe, core=other)
