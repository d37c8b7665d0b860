"""Run a program on input files, and say what, if anything, is wrong with each run. Audits and test sets share this."""

import signal
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from grundy.answers.referee import Answered, InputFile, Referee, file_with
from grundy.inputs.layout import Layout
from grundy.judging.outputs import FaultKind, OutputChecker, RunFault
from grundy.judging.programs.running import PassedLimit, Run, Runner


@dataclass(frozen=True)
class Trial:
    """One run of a program, with its fault if it has one."""

    file: InputFile
    run: Run
    fault: RunFault | None

    @property
    def kind(self) -> FaultKind | None:
        return self.fault.kind if self.fault else None

    @property
    def is_starved(self) -> bool:
        """Tell whether the machine gave the program too little time to tell anything about it."""
        return self.run.limit_passed is PassedLimit.STARVED


class Judge:
    """Judges one program. Invented cases are written in its `layout`, or else in the usual one."""

    def __init__(self, referee: Referee, runner: Runner, layout: Layout | None = None) -> None:
        self.referee, self.runner, self.layout = referee, runner, layout
        self.runs_ahead = runner.lanes  # how many files are started before the first of them is waited for
        self._outputs = OutputChecker(referee)

    def file(self, cases: Sequence[Answered]) -> InputFile:
        return file_with(self.referee.statement, cases, self.layout)

    def can_judge(self, file: InputFile) -> bool:
        return self.referee.oracle is not None or file.answers is not None

    def trials(self, files: Iterable[InputFile], seconds: float | None = None) -> Generator[Trial, None, None]:
        """Run the files side by side, and give their trials in order."""
        running: deque[tuple[InputFile, Future[Run]]] = deque()
        try:
            for file in files:
                running.append((file, self.runner.submit(file.text, seconds)))
                while running and (len(running) > self.runs_ahead or running[0][1].done()):
                    yield self._judged(running[0][0], running.popleft()[1].result())
            while running:
                yield self._judged(running[0][0], running.popleft()[1].result())
        finally:
            for _, future in running:
                self.runner.abandon(future)

    def alone(self, file: InputFile, seconds: float | None = None) -> Trial:
        """Run one file while no other is running."""
        return self._judged(file, self.runner.run_alone(file.text, seconds))

    def _judged(self, file: InputFile, run: Run) -> Trial:
        return Trial(file, run, self._misbehaviour(run) or self._outputs.fault(file, run.output))

    def _misbehaviour(self, run: Run) -> RunFault | None:
        program = self.runner.program
        match run.limit_passed:
            case PassedLimit.CPU:
                return RunFault(FaultKind.TIMEOUT, f"it was still running after {program.time_limit:g} s of CPU time")
            case PassedLimit.BLOCKED:
                detail = f"it was still running after {program.time_limit:g} s spent asleep or blocked"
                return RunFault(FaultKind.TIMEOUT, detail)
            case PassedLimit.STARVED:
                return RunFault(FaultKind.TIMEOUT, "the machine was too busy to run it")
            case PassedLimit.OUTPUT:
                return RunFault(FaultKind.BAD_OUTPUT, "it floods its output")
            case PassedLimit.MEMORY:
                return RunFault(FaultKind.CRASH, f"it used more than {program.memory} MB of memory")
        if run.status < 0:
            return RunFault(FaultKind.CRASH, f"it was killed: {signal.strsignal(-run.status)}")
        return RunFault(FaultKind.CRASH, f"it exited with status {run.status}") if run.status else None
