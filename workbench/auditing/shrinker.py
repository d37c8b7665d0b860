"""Shrink a failing file until nothing more can be taken out. Smaller means `Shrinker.rank`."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from grundy.auditing.judging import Cases, Judge, Kind, Trial
from grundy.auditing.oracle import Oracle
from grundy.shrinking import shorter

SMALL_ENOUGH = 400
# How long to go on, by whether the input is small and whether each success means waiting for a time-out.
SHARE_OF_BUDGET = {(True, False): 0.8, (True, True): 0.13, (False, False): 0.13, (False, True): 0.06}


class Shrinker:
    def __init__(
        self,
        judge: Judge,
        oracle: Oracle,
        failure: Trial,
        budget: float,
        attempts: int = 1,
        time_limit: float | None = None,
    ) -> None:
        """Each candidate is run up to `attempts` times. A time-out counts only if the failure was one."""
        self._judge, self._oracle, self._problem = judge, oracle, oracle.problem
        self._attempts, self._time_limit = attempts, time_limit
        self._breach = self._problem.breach(failure.cases[0].position)
        self._is_timeout = failure.fault is Kind.TIMEOUT
        self._passed: set[int] = set()
        self._started, self._budget = time.monotonic(), budget
        self._may_probe = failure.fault is Kind.WRONG_ANSWER or any(case.core is not None for case in failure.cases)
        self.best = self._smallest = failure
        self.ran_out_of_time = False

    def size(self, cases: Cases) -> int:
        return sum(self._problem.size(case.position) for case in cases)

    def rank(self, cases: Cases) -> tuple[Any, ...]:
        """Fewer edges or letters under the probes; then fewer with them; then the shorter and earlier text."""
        unprobed = sum(self._problem.size(case.position if case.core is None else case.core) for case in cases)
        text = self._judge.input(cases)
        return unprobed, self.size(cases), len(text), text

    def shrink(self) -> Trial:
        """First the positions under their probes, probing each anew. Then the smallest file that failed on
        the way, probes and all."""
        self._descend()
        self._may_probe, cases = False, self._smallest.cases
        self.best = replace(self._smallest, cases=tuple(replace(case, core=None) for case in cases))
        self._descend()
        return self.best

    def _descend(self) -> None:
        """After a success, go on from the same place in the list of steps. Stop after a whole pass has none."""
        place = 0
        while not self.ran_out_of_time:
            places: dict[int, int] = {}
            with closing(self._judge.trials(self._files(place, places), self._time_limit)) as trials:
                failure = next(filter(self._counts, trials), None)
            if failure is None and place == 0:
                return
            place = places[id(failure.cases)] if failure else 0
            self.best = failure or self.best
            self._smallest = min(self.best, self._smallest, key=lambda trial: self.size(trial.cases))

    def _counts(self, trial: Trial) -> bool:
        if trial.fault is not None and (self._is_timeout or trial.fault is not Kind.TIMEOUT):
            return True
        self._passed.add(hash(self._judge.input(trial.cases)))
        return False

    def _files(self, start: int, places: dict[int, int]) -> Iterator[Cases]:
        best, offered, taken = self.best, set(), set()
        rank, is_small = self.rank(best.cases), self.size(best.cases) <= SMALL_ENOUGH
        deadline = self._started + self._budget * SHARE_OF_BUDGET[is_small, self._is_timeout]
        for place, (before, position, after) in islice(enumerate(self._steps(best)), start, None):
            if time.monotonic() > deadline:
                self.ran_out_of_time = True
                return
            step = hash((len(before), position))
            if position is not None and step in taken:
                continue
            taken.add(step)
            for cases in self._completions(before, position, after):
                candidate_rank = self.rank(cases)
                key = hash(candidate_rank[-1])
                # A smaller number would only bring a slow program under its limit.
                is_step = candidate_rank[:2] < rank[:2] or len(cases) < len(best.cases) or not self._is_timeout
                if is_step and candidate_rank < rank and key not in offered and key not in self._passed:
                    offered.add(key)
                    places[id(cases)] = place if position is not None else 0
                    yield from [cases] * self._attempts

    def _steps(self, best: Trial) -> Iterator[tuple[Cases, Any, Cases]]:
        """The cases before, a new position or None, and the cases after."""
        cases = best.cases
        if len(cases) > 1:
            if (wrong := best.wrong_case) is not None:
                yield from ((cases[max(0, wrong - earlier) : wrong + 1], None, ()) for earlier in (0, 1, wrong))
            singles = ((case,) for case in cases)
            yield from ((fewer, None, ()) for fewer in chain(shorter(cases), singles) if fewer)
        for index, case in enumerate(cases):
            core = case.position if case.core is None else case.core
            for position in chain([core], self._problem.smaller(core)):
                yield cases[:index], position, cases[index + 1 :]

    def _completions(self, before: Cases, position: Any, after: Cases) -> Iterator[Cases]:
        if position is None:
            yield before
        elif self._problem.breach(position) == self._breach:
            plain = self._oracle.case(position)
            yield (*before, plain, *after)
            if self._may_probe and (probed := self._oracle.probed(plain)):
                yield (*before, probed, *after)
