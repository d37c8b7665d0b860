"""Make cases with a game's own generators: `positions`, `random`, `extremes` and the others."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from random import Random

from grundy.inputs.cases import Case, Statement
from grundy.inputs.streams import MAX_REPEATS_IN_A_ROW, Stream, each_once
from grundy.model.answer import Answer
from grundy.model.errors import RulesError
from grundy.model.positions import compares_by_identity

ASSUMED_LARGEST = 100  # for a game that gives `random` or `extremes` but no `largest`
MAX_ILLEGAL_IN_A_ROW = 100_000
EVERY_SIZE_UP_TO = 130
MAX_EXTREMES = 200  # of one size
RANDOM_AT_THE_LIMIT, DRAWS_AT_THE_LIMIT = 3, 20

Sized = tuple[int, Case]  # with the size that was asked for


class GivenInputs:
    """The cases that a game makes itself. A generator that it lacks gives none."""

    def __init__(self, statement: Statement) -> None:
        self._statement, self._generators = statement, statement.game.generators
        makes_large_inputs = self._generators.random or self._generators.extremes
        self.largest = (self._generators.largest or ASSUMED_LARGEST) if makes_large_inputs else 0

    def _is_legal(self, case: Case) -> bool:
        return self._statement.breach(case) is None

    def _each_once(
        self, positions: Iterable[object] | None, is_wanted: Callable[[Case], bool], most: int
    ) -> Stream[Case]:
        return each_once(map(self._statement.case_of, positions or ()), _identity, is_wanted, most)

    def small(self) -> Stream[Case]:
        """Give the legal ones among `positions`, which must come in order of the game's own `size`."""
        size = 0

        def is_legal(case: Case) -> bool:
            nonlocal size
            if not self._is_legal(case):
                return False
            previous, size = size, self._statement.own_size(case)
            if size < previous:
                raise RulesError(f"positions() must come in order of size, but size {size} follows {previous}")
            return True

        return self._each_once(self._generators.positions, is_legal, MAX_ILLEGAL_IN_A_ROW)

    def illegal(self, is_wanted: Callable[[Case], bool]) -> Stream[Case]:
        return self._each_once(self._generators.illegal_positions, is_wanted, MAX_REPEATS_IN_A_ROW)

    def random(self, rng: Random) -> Stream[Sized]:
        """Give legal cases of growing size, each in a random spelling."""
        if not self._generators.random:
            return ""
        dropped, seen = 0, set()
        for drawn in count():
            ceiling = min(self.largest, 6 + drawn * drawn // 20)
            size = min(3 + round(math.exp(math.log(ceiling) * rng.random() ** 0.7)), self.largest)
            case = self._drawn(size, rng)
            if case and hash(case.text) not in seen:
                seen.add(hash(case.text))
                dropped = 0
                yield size, next(filter(self._is_legal, self.spellings(case, 1, rng)), case)
            elif (dropped := dropped + 1) < MAX_REPEATS_IN_A_ROW:
                yield None
            else:
                break
        return f"random gave no {'new ' * bool(seen)}legal position in {dropped:,} draws"

    def _drawn(self, size: int, rng: Random) -> Case | None:
        position = self._generators.random(size, rng) if self._generators.random else None
        case = None if position is None else self._statement.case_of(position)
        return case if case and self._is_legal(case) else None

    def limits(self, rng: Random) -> Stream[Sized]:
        """Give the extreme shapes at the largest size or, where the game has none, a few random ones."""
        found = 0
        for each in self.extremes([self.largest] if self.largest else []):
            found += each is not None
            yield each
        draws = (self._drawn(self.largest, rng) for _ in range(DRAWS_AT_THE_LIMIT if self.largest and not found else 0))
        for case in islice(filter(None, draws), RANDOM_AT_THE_LIMIT):
            found += 1
            yield self.largest, case
        hooks = " and ".join(name for name in ("extremes", "random") if getattr(self._generators, name))
        return "" if found or not hooks else f"{hooks} gave no legal position of size {self.largest:,}"

    def ladder(self) -> Stream[Sized]:
        """Give the extreme shapes at sizes on the way to the limit: first round numbers, then all small ones."""
        powers = range(1, self.largest.bit_length() + 1)
        round_numbers = sorted({base**power for base in (2, 10) for power in powers})
        sizes = [*(n + 1 for n in round_numbers), *range(1, EVERY_SIZE_UP_TO), *round_numbers]
        sizes += [*(n - 1 for n in round_numbers), self.largest - 1]
        return self.extremes(n for n in dict.fromkeys(sizes) if 0 < n < self.largest)

    def extremes(self, sizes: Iterable[int]) -> Stream[Sized]:
        for size in sizes if self._generators.extremes else ():
            assert self._generators.extremes is not None
            cases = self._each_once(self._generators.extremes(size), self._is_legal, MAX_REPEATS_IN_A_ROW)
            yield from ((size, case) for case in filter(None, islice(cases, MAX_EXTREMES)))
            yield None
        return ""

    def spellings(self, case: Case, most: int, rng: Random) -> Iterator[Case]:
        """Give up to so many other ways to write a case."""
        respell, seen = self._generators.respell, {case.text}
        for _ in range(most if respell else 0):
            assert respell is not None
            if (other := self._statement.case_of(respell(case.position, rng))).text not in seen:
                seen.add(other.text)
                yield other

    def probed(self, case: Case, answer: Answer) -> Case | None:
        """Add a probe, where that leaves the case as legal, or illegal, as it was."""
        position = self._generators.probe(case.position, answer) if self._generators.probe else None
        probed = None if position is None else self._statement.case_of(position)
        return probed if probed and self._statement.breach(probed) == self._statement.breach(case) else None

    def smaller(self, case: Case) -> Iterator[Case]:
        return map(self._statement.case_of, self._generators.smaller(case.position) if self._generators.smaller else ())


def _identity(case: Case) -> object:
    return case.text if compares_by_identity(case.position) else case.position
