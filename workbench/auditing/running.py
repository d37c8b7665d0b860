"""Run a program on many inputs, one supervisor for each core."""

import contextlib
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from grundy.auditing.building import Program
from grundy.errors import GrundyError
from grundy.machine import cores


@dataclass(frozen=True)
class Run:
    limit_passed: str  # "time", "memory", "output" or nothing
    status: int
    output: str
    errors: str
    seconds: float


class Runner:
    def __init__(self, program: Program, folder: Path) -> None:
        self.program, self.lanes, self.runs = program, cores(), 0
        self._threads = ThreadPoolExecutor(self.lanes)
        self._supervisors: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        script, pipe = str(Path(__file__).with_name("supervisor.py")), subprocess.PIPE
        for lane in range(self.lanes):
            supervisor = subprocess.Popen(
                [sys.executable, "-P", script], stdin=pipe, stdout=pipe, start_new_session=True
            )
            self._supervisors.append(supervisor)
            _send(supervisor, (program.command, str(folder / f"lane{lane}"), program.memory, program.stack))
            self._idle.put(supervisor)

    def submit(self, text: str, seconds: float | None = None) -> Future[Run]:
        self.runs += 1
        return self._threads.submit(self._run, text, seconds or self.program.time_limit)

    def _run(self, text: str, seconds: float) -> Run:
        supervisor = self._idle.get()
        try:
            assert supervisor.stdout is not None
            _send(supervisor, (text.encode(), seconds))
            reply = pickle.load(supervisor.stdout)
        except (EOFError, BrokenPipeError) as error:
            raise GrundyError("the process that supervises the program has died") from error
        finally:
            self._idle.put(supervisor)
        if isinstance(reply, OSError):
            raise GrundyError(f"the program cannot be run: {reply}")
        passed, status, output, errors, elapsed = reply
        return Run(passed, status, output.decode(errors="replace"), errors.decode(errors="replace"), elapsed)

    def close(self) -> None:
        """A supervisor whose input closes kills the program and exits."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for supervisor in self._supervisors:
            with contextlib.suppress(BrokenPipeError):
                assert supervisor.stdin is not None
                supervisor.stdin.close()
        for supervisor in self._supervisors:
            supervisor.wait()
        self._threads.shutdown()


def _send(supervisor: subprocess.Popen[bytes], message: object) -> None:
    assert supervisor.stdin is not None
    supervisor.stdin.write(pickle.dumps(message))
    supervisor.stdin.flush()
