"""Run a program on many inputs, one supervisor for each core."""

import contextlib
import subprocess
import sys
import threading
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from multiprocessing import Pipe
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from grundy.judging.programs.building import Program, require_posix, require_writable
from grundy.model.errors import GrundyError
from grundy.system.cores import cores


class PassedLimit(StrEnum):
    """A limit that a run can pass."""

    CPU = "cpu"  # it used more CPU time than the time limit, whether or not it then finished
    BLOCKED = "blocked"  # it spent longer than the time limit neither running nor waiting for a core
    STARVED = "starved"  # neither, but the cap on wall time passed, which says nothing about the program
    MEMORY = "memory"
    OUTPUT = "output"


@dataclass(frozen=True)
class Run:
    """What a program did on one input."""

    limit_passed: PassedLimit | None
    status: int
    output: str
    errors: str
    seconds: float  # wall time
    cpu_seconds: float  # of all its processes and threads


class Runner:
    """Run a program under its limits, on as many inputs at once as there are cores.

    `stack_is_set` is False if the system refused the program's stack size, so that it runs on a smaller stack.
    """

    def __init__(self, program: Program, folder: Path) -> None:
        require_posix()
        require_writable(folder)
        self.program, self.lanes, self.runs = program, cores(), 0
        self._threads = ThreadPoolExecutor(self.lanes)
        self._supervisors: list[_Supervisor] = []
        self._idle: SimpleQueue[_Supervisor] = SimpleQueue()
        self._unfinished: set[Future[Run]] = set()  # a cancelled run stays here until its processes are gone
        self._finishing = threading.Condition()
        try:
            for lane in range(self.lanes):
                self._supervisors.append(supervisor := _Supervisor())
                supervisor.send((program.command, str(folder / f"lane{lane}"), program.memory, program.stack))
                self._idle.put(supervisor)
            stacks_set = [supervisor.receive() for supervisor in self._supervisors]
        except BaseException:
            self.close()
            raise
        sets_its_own_stack = program.on_default_stack is not None
        self.stack_is_set: bool = all(stacks_set) or sets_its_own_stack

    def submit(self, text: str, seconds: float | None = None) -> Future[Run]:
        """Queue a run, under the program's own time limit by default. Cancelling the future abandons the run."""
        future: Future[Run] = Future()
        with self._finishing:
            self._threads.submit(self._settle, future, text, seconds or self.program.time_limit)
            self._unfinished.add(future)
        self.runs += 1
        return future

    def run_alone(self, text: str, seconds: float | None = None) -> Run:
        """Wait until every submitted run has ended or been killed, and then run the program once."""
        with self._finishing:
            self._finishing.wait_for(lambda: not self._unfinished)
            future = self.submit(text, seconds)
        try:
            return future.result()
        finally:
            self.abandon(future)

    def abandon(self, future: Future[Run]) -> None:
        """Drop a queued run or kill a running one, leaving its future cancelled. A finished run keeps its result."""
        future.cancel()

    def close(self) -> None:
        """Abandon every run, and wait until the supervisors have cleared up and exited."""
        with self._finishing:
            unfinished = list(self._unfinished)
        for future in unfinished:
            self.abandon(future)
        for supervisor in self._supervisors:
            supervisor.dismiss()
        self._threads.shutdown()
        for supervisor in self._supervisors:
            supervisor.wait()

    def _settle(self, future: Future[Run], text: str, seconds: float) -> None:
        """Carry out a run. Its future stays pending meanwhile, as one that is marked running cannot be cancelled."""
        supervisor = self._idle.get()
        try:
            if not future.cancelled():
                future.set_result(supervisor.run(text, seconds, future))
        except Exception as error:
            with contextlib.suppress(InvalidStateError):
                future.set_exception(error)
        finally:
            if future.cancelled():
                future.set_running_or_notify_cancel()  # wakes concurrent.futures.wait
            self._idle.put(supervisor)
            with self._finishing:
                self._unfinished.discard(future)
                self._finishing.notify_all()


class _Supervisor:
    """The audit's end of the pipes to one process that runs supervisor.py."""

    def __init__(self) -> None:
        self._sending = threading.RLock()
        self._current: Future[Run] | None = None
        script = str(Path(__file__).with_name("supervisor.py"))
        try:
            its_requests, self._requests = Pipe(duplex=False)
            self._replies, its_replies = Pipe(duplex=False)
            with its_requests, its_replies:
                pipes = (its_requests.fileno(), its_replies.fileno())
                self._process = subprocess.Popen(
                    [sys.executable, "-P", script, *map(str, pipes)],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=pipes,
                    start_new_session=True,
                )
        except OSError as error:
            raise GrundyError(f"cannot start a process to supervise the program: {error.strerror}") from error

    def run(self, text: str, seconds: float, future: Future[Run]) -> Run:
        """Run the program once, and kill it as soon as `future` is cancelled."""
        with self._sending:
            self.send((text.encode(), seconds))
            self._current = future
        future.add_done_callback(self._kill_if_current)
        try:
            reply = self.receive()
        finally:
            with self._sending:
                self._current = None
        if isinstance(reply, str):
            raise GrundyError(reply)
        passed, status, output, errors, wall_seconds, cpu_seconds = reply
        output, errors = output.decode(errors="replace"), errors.decode(errors="replace")
        return Run(PassedLimit(passed) if passed else None, status, output, errors, wall_seconds, cpu_seconds)

    def _kill_if_current(self, future: Future[Run]) -> None:
        with self._sending:
            if future is self._current:
                self.send(None)

    def send(self, message: object) -> None:
        with self._sending, contextlib.suppress(OSError):  # `receive` reports a supervisor that has gone
            self._requests.send(message)

    def receive(self) -> Any:
        try:
            return self._replies.recv()
        except (EOFError, OSError) as error:
            raise GrundyError("the process that supervises the program has died") from error

    def dismiss(self) -> None:
        """Close the pipe of requests, upon which the process kills the program and exits."""
        with self._sending:
            self._requests.close()

    def wait(self) -> None:
        self._process.wait()
        self._replies.close()
