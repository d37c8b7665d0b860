"""Run pieces of work in other processes, so that one that hangs or crashes costs only its own answer.

Each worker has a pipe of its own and shares no lock, so it can be killed at any moment, and any exit is noticed.
"""

import multiprocessing
import os
import signal
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from grundy.model.errors import describe_exception
from grundy.system.cores import cores
from grundy.verification.evidence import Tally, Work

Key = TypeVar("Key")


def attempt(work: Work) -> Tally:
    """Run the work and time it. An exception leaves the outcome undecided."""
    started = time.perf_counter()
    try:
        outcome = work()
    except Exception as error:
        outcome = Tally(undecided=f"the check raised {describe_exception(error)}")
    outcome.seconds = time.perf_counter() - started
    return outcome


def run_in_workers(jobs: Iterable[tuple[Key, Work]], deadline: float | None) -> Iterator[tuple[Key, Tally]]:
    """Yield each outcome as it arrives. A job is taken from `jobs` only when a worker is free for it."""
    jobs = iter(jobs)
    idle: list[_Worker] = []
    busy: dict[_Worker, Key] = {}
    scratch = tempfile.TemporaryDirectory(prefix="grundy-")  # a worker that is killed cannot remove its own files
    try:
        while True:
            while len(busy) < cores() and (job := next(jobs, None)):
                worker = idle.pop() if idle else _Worker(scratch.name)
                busy[worker] = job[0]
                worker.start(job[1])
            if not busy:
                return
            wait([worker.connection for worker in busy], timeout=0.2)
            for worker in list(busy):
                if outcome := worker.outcome(deadline):
                    key = busy.pop(worker)
                    if not worker.connection.closed:
                        idle.append(worker)
                    yield key, outcome
    finally:
        for worker in [*idle, *busy]:
            worker.stop()
        scratch.cleanup()


class _Worker:
    def __init__(self, scratch: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, scratch), daemon=True)
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the worker inherits this, and so ignores Ctrl-C
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()

    def start(self, work: Work) -> None:
        self.started = time.monotonic()
        self.connection.send(work)

    def outcome(self, deadline: float | None) -> Tally | None:
        """Return the outcome, or None while the work goes on. A worker past the deadline is killed."""
        seconds = time.monotonic() - self.started
        try:
            if self.connection.poll():
                outcome: Tally = self.connection.recv()
                return outcome
        except (EOFError, ConnectionError):
            self.process.join(timeout=1)
            self.stop()
            return Tally(undecided=f"its process crashed with exit code {self.process.exitcode}", seconds=seconds)
        if deadline is None or seconds < deadline:
            return None
        self.stop()
        return Tally(undecided=f"timed out after {deadline:g} s", seconds=seconds)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def _serve(connection: Connection, scratch: str) -> None:
    tempfile.tempdir = scratch
    os.dup2(2, 1)  # send stdout to stderr, so that stray prints stay out of the results
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            connection.send(attempt(connection.recv()))
    except (EOFError, ConnectionError):
        return


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
