"""Measure the descendants of this process: their CPU time, the time that they spend blocked, and their memory.

This module belongs to the supervisor, and like it imports nothing of grundy's.
"""

import contextlib
import os
import resource
import time
from dataclasses import dataclass, field

import psutil

HAS_THREAD_FILES = os.path.exists("/proc/thread-self/stat")
HAS_CHILDREN_FILES = os.path.exists("/proc/thread-self/children")
# A longer gap between two samples means that the observer was frozen or starved, so only this much of it counts.
MAX_BLOCKED_GAP, MAX_AWAKE_GAP = 0.1, 1.0
PROPORTIONAL_SIZE_SECONDS = 0.1
RUNNABLE, IN_KERNEL = "R", "D"


@dataclass
class Sample:
    """One process at one moment."""

    process: psutil.Process
    parent: "Sample | None"
    own_cpu: float
    children_cpu: float  # of those that it has waited for
    memory: tuple[int, ...]  # resident bytes first
    states: set[str] = field(default_factory=set)  # of its threads
    active: dict[int, float] = field(default_factory=dict)  # each thread's seconds on a core or queued for one

    @property
    def borrows_memory(self) -> bool:
        """Tell whether this is a child between vfork and exec, which reports its parent's memory as its own."""
        return self.parent is not None and IN_KERNEL in self.parent.states and self.memory == self.parent.memory


class Meter:
    """Keep running totals for the descendants that are started after it is created."""

    def __init__(self) -> None:
        self.blocked_seconds = self.awake_seconds = 0.0
        self._reaped_before, self._sampled_at = _reaped_cpu(), time.monotonic()
        self._samples: list[Sample] = []
        self._cpu = self._next_proportional_size = 0.0
        self._own_cpu: dict[psutil.Process, float] = {}
        self._active: dict[int, float] = {}
        self._idle: float | None = None

    @property
    def cpu_seconds(self) -> float:
        """Give the CPU time up to the last sample, or the exact total once every descendant has been reaped."""
        return max(self._cpu, _reaped_cpu() - self._reaped_before)

    def sample(self) -> None:
        """Look at every descendant, and bring the totals up to date."""
        now, cpu_before = time.monotonic(), self._cpu
        gap, self._sampled_at = now - self._sampled_at, now
        self._samples = _sample_descendants()
        self._own_cpu |= {sample.process: sample.own_cpu for sample in self._samples}
        living = sum(sample.own_cpu + sample.children_cpu for sample in self._samples)
        # The kernel's totals omit the children of a process that ignores SIGCHLD; the samples omit short-lived ones.
        self._cpu = max(self._cpu, living + _reaped_cpu() - self._reaped_before, sum(self._own_cpu.values()))
        off_cpu = gap - (self._cpu - cpu_before)
        blocked = self._blocked_by_threads(gap) if HAS_THREAD_FILES else self._idle_core_seconds()
        self.blocked_seconds += max(0, min(blocked, off_cpu, MAX_BLOCKED_GAP))
        self.awake_seconds += min(gap, MAX_AWAKE_GAP)

    def _blocked_by_threads(self, gap: float) -> float:
        """Give the part of the gap in which no thread wanted a core, erring low.

        Linux books a wait for a core only once it is over, so a gap that ends with a runnable thread counts for
        nothing. Nor does one that ends in an uninterruptible wait, which is mostly for the disk or for swap.
        """
        before = self._active
        self._active = {thread: seconds for sample in self._samples for thread, seconds in sample.active.items()}
        if any(sample.states & {RUNNABLE, IN_KERNEL} for sample in self._samples):
            return 0
        return gap - sum(max(0, seconds - before.get(thread, 0)) for thread, seconds in self._active.items())

    def _idle_core_seconds(self) -> float:
        """Give the idle time of the cores since the last sample. While a core is idle, nothing waits for one."""
        before, self._idle = self._idle, psutil.cpu_times().idle
        return 0 if before is None else self._idle - before

    def memory_exceeds(self, limit: int) -> bool:
        """Tell whether the descendants hold more than `limit` bytes, counting each shared page once."""
        owners = [sample for sample in self._samples if not sample.borrows_memory]
        resident = [sample.memory[0] for sample in owners]
        if max(resident, default=0) > limit:
            return True
        if sum(resident) <= limit or time.monotonic() < self._next_proportional_size:
            return False
        # A process that exits in mid-count hands its share to those not yet counted, so an excess is counted again.
        exceeds = _proportional_size(owners) > limit and _proportional_size(owners) > limit
        self._next_proportional_size = time.monotonic() + PROPORTIONAL_SIZE_SECONDS
        return exceeds


def _reaped_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _proportional_size(samples: list[Sample]) -> int:
    """Add up memory with each page divided among its sharers. This walks page tables, and so is slow."""
    total = 0
    for sample in samples:
        with contextlib.suppress(psutil.Error, OSError):
            memory = sample.process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total


def _sample_descendants() -> list[Sample]:
    """Sample parents before their children, so that a child that is reaped meanwhile is not counted twice."""
    samples: dict[int, Sample] = {}
    pending: list[tuple[int, Sample | None]] = [(pid, None) for pid in _children(os.getpid())]
    while pending:
        pid, parent = pending.pop()
        with contextlib.suppress(psutil.Error, OSError):  # it has just exited
            samples[pid] = _sample_process(pid, parent)
            pending += [(child, samples[pid]) for child in _children(pid)]
    return list(samples.values())


def _sample_process(pid: int, parent: Sample | None) -> Sample:
    process = psutil.Process(pid)
    cpu = process.cpu_times()
    sample = Sample(
        process, parent, cpu.user + cpu.system, cpu.children_user + cpu.children_system, tuple(process.memory_info())
    )
    if HAS_THREAD_FILES:
        for stat in _thread_files(pid, "stat").values():
            sample.states.add(stat.rpartition(b")")[2][1:2].decode())
        for thread, schedstat in _thread_files(pid, "schedstat").items():
            sample.active[thread] = sum(map(int, schedstat.split()[:2])) / 1e9
    return sample


def _children(pid: int) -> list[int]:
    if HAS_CHILDREN_FILES:  # psutil reads every process of the machine instead
        return [int(child) for listed in _thread_files(pid, "children").values() for child in listed.split()]
    return [child.pid for child in psutil.Process(pid).children()]


def _thread_files(pid: int, name: str) -> dict[int, bytes]:
    """Read the file of this name in /proc for each thread of a process that has it."""
    contents = {}
    for thread in os.listdir(f"/proc/{pid}/task"):
        with contextlib.suppress(OSError), open(f"/proc/{pid}/task/{thread}/{name}", "rb", buffering=0) as file:
            contents[int(thread)] = file.read()
    return contents
