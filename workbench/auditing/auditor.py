"""Share an audit's time between its stages, and gather what they find."""

import math
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

from grundy.auditing.building import Options, Program, build
from grundy.auditing.findings import Finding, investigate
from grundy.auditing.judging import Cases, Judge, Kind, Trial
from grundy.auditing.oracle import Oracle
from grundy.auditing.running import Runner
from grundy.auditing.shrinker import SMALL_ENOUGH
from grundy.auditing.stages import Entry, Stage, Stages
from grundy.errors import GrundyError
from grundy.problem import Problem
from grundy.studying import require_round_trip

# A quick look at every stage comes first, in seconds, so that any kind of fault shows early.
QUICK_LOOK = (("small", 1.5), ("random", 0.8), ("ladder", 0.8), ("limits", math.inf), ("ladder", 1.7))
SHARES = (("ladder", 0.3), ("random", 0.25), ("illegal", 0.15), ("small", 0.3))
LEAST_SHRINKING_BUDGET, LEAST_SECONDS_FOR_ILLEGAL = 30, 2
SHARE_TO_LOOK_FOR_SMALLER, WITHIN_REACH_OF_SMALL = 0.05, 16
MOST_BATCH_SIZE, BATCH_SECONDS = 5000, 0.1


@dataclass
class Audit:
    program: Program
    seed: int
    stages: dict[str, Stage]
    findings: list[Finding] = field(default_factory=list)
    unconfirmed_timeouts: int = 0
    needs_large_stack: bool = False
    runs: int = 0
    seconds: float = 0

    @property
    def passed(self) -> bool:
        return not any(finding.legal for finding in self.findings)


def audit_program(
    problem: Problem[Any],
    words: Sequence[str],
    options: Options,
    budget: float,
    seed: int,
    progress: Callable[[float, float], None],
) -> Audit:
    started = time.monotonic()
    for position in islice(problem.positions(), 30):
        require_round_trip(problem, position)
    with tempfile.TemporaryDirectory(prefix="grundy-", ignore_cleanup_errors=True) as folder:
        program = build(words, options, Path(folder))
        with closing(Runner(program, Path(folder))) as runner:
            auditor = _Auditor(problem, runner, budget, seed, lambda: progress(time.monotonic() - started, budget))
            audit = auditor.run()
        if audit.passed and program.on_default_stack:
            audit.needs_large_stack = _overflows_its_stack(problem, program.on_default_stack, Path(folder))
    audit.findings.sort(key=lambda finding: (not finding.legal, finding.size))
    audit.runs, audit.seconds = runner.runs, time.monotonic() - started
    if audit.passed and not audit.stages["small"].passed:
        raise GrundyError("no small input gave a clear result, so nothing was established")
    return audit


def _overflows_its_stack(problem: Problem[Any], program: Program, folder: Path) -> bool:
    positions = filter(lambda position: not problem.breach(position), problem.extremes(problem.largest))
    with closing(Runner(program, folder)) as runner:
        runs = [runner.submit(problem.write_file([position])) for position in positions]
        return any("StackOverflowError" in run.result().errors for run in runs)


class _Auditor:
    def __init__(
        self, problem: Problem[Any], runner: Runner, budget: float, seed: int, tick: Callable[[], None]
    ) -> None:
        self._problem, self._tick = problem, tick
        self._oracle, self._judge = Oracle(problem), Judge(problem, runner)
        self._budget, self._shrinking_budget = budget, max(budget, LEAST_SHRINKING_BUDGET)
        self._batch, self._fastest = 1, math.inf
        self._stages = stages = Stages(self._oracle, seed)
        named = {
            "small": stages.small(),
            "random": stages.random(),
            "limits": stages.limits(),
            "ladder": stages.ladder(),
        }
        self._audit = Audit(runner.program, seed, named | {"illegal": stages.illegal(self._is_new_breach)})

    def run(self) -> Audit:
        audit, deadline = self._audit, time.monotonic() + self._budget
        for name, seconds in QUICK_LOOK:
            self._spend(name, min(seconds, self._budget / 5) if name != "limits" else seconds)
        for turn, (name, share) in enumerate(SHARES):
            still_to_come = sum(later for _, later in SHARES[turn:])
            seconds = (deadline - time.monotonic()) * share / still_to_come
            self._spend(name, max(seconds, LEAST_SECONDS_FOR_ILLEGAL) if name == "illegal" else seconds)
        return audit

    def _is_new_breach(self, position: Any) -> bool:
        return self._problem.breach(position) not in {finding.breach for finding in self._audit.findings}

    def _spend(self, name: str, seconds: float) -> None:
        audit, deadline = self._audit, time.monotonic() + seconds
        stage = audit.stages[name]
        while audit.passed and (failure := self._first_failure(stage, deadline)):
            finding = self._investigate(failure)
            if finding is None:
                audit.unconfirmed_timeouts += 1
                self._batch = 1
            else:
                audit.findings.append(self._or_smaller(finding) if finding.legal else finding)
            if time.monotonic() > deadline:
                return

    def _or_smaller(self, finding: Finding) -> Finding:
        """Shrinking finds a local minimum. Try smaller inputs that the stages may not have come to."""
        if finding.kind is Kind.TIMEOUT or finding.size > SMALL_ENOUGH:
            return finding
        best, deadline = finding, time.monotonic() + self._shrinking_budget * SHARE_TO_LOOK_FOR_SMALLER
        candidates: Iterable[Entry] = self._stages.extremes_below(finding.size)
        if finding.size <= WITHIN_REACH_OF_SMALL:
            candidates = chain(takewhile(lambda entry: entry[0] < best.size, self._audit.stages["small"]), candidates)
        stage = Stage(entry for entry in candidates if self._problem.size(entry[1].position) < best.size)
        while time.monotonic() < deadline and (failure := self._first_failure(stage, deadline)):
            other = self._investigate(failure)
            best = other if other and other.size < best.size else best
        return best

    def _investigate(self, failure: Trial) -> Finding | None:
        usual_seconds = self._fastest if self._fastest < math.inf else 0.1
        return investigate(self._judge, self._oracle, failure, self._shrinking_budget, usual_seconds)

    def _first_failure(self, stage: Stage, deadline: float) -> Trial | None:
        """Run the stage until it fails, ends or is out of time. What was not judged goes back into it."""
        taken: deque[list[Entry]] = deque()

        def files() -> Iterator[Cases]:
            while entries := self._next_batch(stage):
                taken.append(entries)
                yield tuple(case for _, case in entries)
                if time.monotonic() > deadline:
                    return
            stage.is_finished = True

        with closing(self._judge.trials(files())) as trials:
            for trial in trials:
                self._tick()
                entries = taken.popleft()
                if trial.fault:
                    stage.put_back.extendleft(reversed(list(chain(*taken))))
                    stage.has_gap = True
                    return trial
                self._fastest = min(self._fastest, trial.run.seconds)
                self._resize_batch(trial)
                for size, case in entries:
                    stage.record(size, case)
        return None

    def _next_batch(self, stage: Stage) -> list[Entry]:
        """Cases for one file. Illegal ones all break the statement in the same way."""
        entries: list[Entry] = []
        problem, total = self._problem, 0
        is_illegal = stage is self._audit.stages["illegal"]
        for entry in stage:
            position = entry[1].position
            if is_illegal and not self._is_new_breach(position):
                continue
            total += problem.size(position)
            differs = is_illegal and entries and problem.breach(position) != problem.breach(entries[0][1].position)
            if entries and (total > MOST_BATCH_SIZE or differs):
                stage.put_back.appendleft(entry)
                break
            entries.append(entry)
            if len(entries) >= self._batch:
                break
        return entries

    def _resize_batch(self, trial: Trial) -> None:
        """Grow batches while they take little longer than starting the program does."""
        if trial.run.seconds > self._fastest + 2 * BATCH_SECONDS:
            self._batch = max(1, min(self._batch, len(trial.cases) // 2))
        elif len(trial.cases) >= self._batch and trial.run.seconds < self._fastest + BATCH_SECONDS:
            self._batch = min(2 * self._batch, self._problem.most_cases)
