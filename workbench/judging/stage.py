"""One stage of an audit: cases that can be taken up where they were left, and counts of those that passed."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from grundy.answers.referee import Answered
from grundy.inputs.streams import Stream
from grundy.model.deadline import Deadline


class Entry(NamedTuple):
    """A case that waits in a stage to be run."""

    answered: Answered
    size: int  # the game's own, or the one that its generator was asked for, or else 0
    is_listed: bool = False  # it came from the game's own `positions`
    file: tuple[Answered, ...] = ()  # if given, these make a whole file


def nothing(why: str = "") -> Stream[Entry]:
    yield from ()
    return why


@dataclass
class Stage:
    """A stage has a floor, without which there is no pass, and then as much of the rest as there is time for."""

    floor: Stream[Entry]
    rest: Stream[Entry]
    patience: float  # seconds, for the making of one entry
    is_all_floor: Callable[[], bool] = bool  # tells, once the floor has ended, whether it has left no rest
    put_back: deque[Entry] = field(default_factory=deque)
    floor_ending: str | None = None  # why each stream ended, which is "" if it gave all that it had
    rest_ending: str | None = None
    passed: int = 0
    searched: int = 0
    probes: int = 0
    unjudged: int = 0  # had no expected answer
    sizes: set[int] = field(default_factory=set)
    largest_listed: int = 0

    def entries(self, only_floor: bool = False) -> Iterator[Entry | None]:
        """Give the entries that are left, and None for each attempt that came to nothing."""
        while self.put_back or self.floor_ending is None or (self.rest_ending is None and not only_floor):
            if self.put_back:
                yield self.put_back.popleft()
                continue
            is_floor = self.floor_ending is None
            try:
                with Deadline(self.patience, "making an input"):
                    entry = next(self.floor if is_floor else self.rest)
            except StopIteration as end:
                if is_floor:
                    self.floor_ending = end.value or ""
                if not is_floor or end.value or self.is_all_floor():
                    self.rest_ending = end.value or ""
            else:
                yield entry

    def record(self, entry: Entry, size: int, is_new: bool) -> None:
        self.sizes.add(size)
        self.largest_listed = max(self.largest_listed, size * entry.is_listed)
        if is_new:
            self.passed += 1
            self.searched += entry.answered.is_searched
            self.probes += entry.answered.core is not None
            self.unjudged += entry.answered.answer is None

    @property
    def largest(self) -> int:
        return max(self.sizes, default=0)

    @property
    def why_it_ended(self) -> str:
        return self.rest_ending or ""

    @property
    def is_complete(self) -> bool:
        return self.rest_ending == "" and not self.put_back

    @property
    def complete_up_to(self) -> int | None:
        """Give the size up to which none of the game's own `positions` was left out."""
        return self.largest_listed if self.is_complete else self.largest_listed - 1 if self.largest_listed else None
