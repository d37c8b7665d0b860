"""Run the program on input files, and say what, if anything, is wrong with each run."""

import re
import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from grundy.auditing.oracle import Case
from grundy.auditing.running import Run, Runner
from grundy.problem import Problem

Cases = tuple[Case, ...]  # one input file


class Kind(StrEnum):
    WRONG_ANSWER = "wrong-answer"
    CRASH = "crash"
    TIMEOUT = "timeout"
    BAD_OUTPUT = "bad-output"
    CARRY_OVER = "carry-over"


@dataclass(frozen=True)
class Trial:
    cases: Cases
    run: Run
    fault: Kind | None
    detail: str = ""
    wrong_case: int | None = None  # the first one answered wrongly, from 0


class Judge:
    def __init__(self, problem: Problem[Any], runner: Runner) -> None:
        self.problem, self.runner = problem, runner

    def input(self, cases: Cases) -> str:
        return self.problem.write_file([case.position for case in cases])

    def expected(self, cases: Cases) -> str:
        return self.problem.output_file(case.answer for case in cases)

    def trials(self, files: Iterable[Cases], seconds: float | None = None) -> Generator[Trial, None, None]:
        """In order, with the next few already running."""
        running: deque[tuple[Cases, Future[Run]]] = deque()
        try:
            for cases in files:
                running.append((cases, self.runner.submit(self.input(cases), seconds)))
                while running and (len(running) > self.runner.lanes or running[0][1].done()):
                    yield self._judge(*running.popleft())
            while running:
                yield self._judge(*running.popleft())
        finally:
            for _, future in running:
                future.cancel()

    def _judge(self, cases: Cases, future: Future[Run]) -> Trial:
        run, program = future.result(), self.runner.program
        if run.limit_passed == "time":
            return Trial(cases, run, Kind.TIMEOUT, f"it was still running after {program.time_limit:g} s")
        if run.limit_passed == "output":
            return Trial(cases, run, Kind.BAD_OUTPUT, "it floods its output")
        if run.limit_passed == "memory":
            return Trial(cases, run, Kind.CRASH, f"it used more than {program.memory} MB of memory")
        if run.status:
            how = (
                f"was killed: {signal.strsignal(-run.status)}" if run.status < 0 else f"exited with status {run.status}"
            )
            return Trial(cases, run, Kind.CRASH, f"it {how}")

        expected = [
            (index, token) for index, line in enumerate(self.expected(cases).splitlines()) for token in line.split()
        ]
        got = run.output.split()
        if len(got) != len(expected):
            return Trial(
                cases, run, Kind.BAD_OUTPUT, f"it prints too {'much' if len(got) > len(expected) else 'little'}"
            )
        wrong = [(index, token, other) for (index, token), other in zip(expected, got, strict=True) if token != other]
        if not wrong:
            return Trial(cases, run, None)
        if all(self._could_be_the_answer(token, other) for _, token, other in wrong):
            return Trial(cases, run, Kind.WRONG_ANSWER, "its answer is wrong", wrong[0][0])
        return Trial(cases, run, Kind.BAD_OUTPUT, "what it prints is no possible answer", wrong[0][0])

    def _could_be_the_answer(self, expected: str, got: str) -> bool:
        verdicts = " ".join(self.problem.verdicts).split()
        return (
            got in verdicts
            if expected in verdicts
            else bool(re.fullmatch(r"-?[0-9]+", expected) and re.fullmatch(r"-?[0-9]+", got))
        )
