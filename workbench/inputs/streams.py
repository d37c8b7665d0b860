"""Go through streams that may be endless. They give None for an attempt that came to nothing, so a caller can stop."""

import math
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from itertools import count
from typing import Generic, TypeVar

from grundy.model.errors import OutOfTimeError

Item = TypeVar("Item")
Stream = Generator[Item | None, None, str]  # it returns why it ended, unless it gave all that there is

MAX_REPEATS_IN_A_ROW = 2000


class Replayable(Generic[Item]):
    """Goes through a stream once, however often it is gone through itself. A stream that failed fails again there."""

    def __init__(self, start: Callable[[], Iterable[Item]]) -> None:
        self._start, self._items = start, list[Item]()
        self._rest: Iterator[Item] | None = None
        self._failure: Exception | None = None
        self._ending: str | None = None

    def __iter__(self) -> Generator[Item, None, str]:
        for index in count():
            if index == len(self._items) and not self._extend():
                break
            yield self._items[index]
        return self._ending or ""

    def _extend(self) -> bool:
        if self._failure:
            raise self._failure
        try:
            if self._ending is None:
                self._rest = self._rest or iter(self._start())
                self._items.append(next(self._rest))
        except StopIteration as end:
            self._ending = end.value or ""
        except BaseException as error:
            self._failure = error if isinstance(error, Exception) else OutOfTimeError("listing positions took too long")
            raise
        return self._ending is None


def in_turn(*streams: Stream[Item]) -> Stream[Item]:
    """Take from some streams in turn, until all have ended. Return the reasons that they give."""
    running, reasons = list(streams), []
    while running:
        for stream in list(running):
            try:
                item = next(stream)
            except StopIteration as end:
                running.remove(stream)
                reasons.append(end.value)
            else:
                yield item
    return "; ".join(filter(None, reasons))


def expanded(stream: Stream[Item], expand: Callable[[Item], Iterable[object]]) -> Stream:  # type: ignore[type-arg]
    """Put what `expand` makes of each item in its place, and keep the reason why the stream ended."""
    while True:
        try:
            item = next(stream)
        except StopIteration as end:
            return end.value or ""
        yield from (None,) if item is None else expand(item)


def each_once(
    items: Iterable[Item], key: Callable[[Item], Hashable], is_wanted: Callable[[Item], bool], max_unwanted: int
) -> Stream[Item]:
    """Give each wanted item of a game's own list once. Give up after many in a row were repeats, or were unwanted."""
    seen, repeats, unwanted = set(), 0, 0
    for item in items:
        if (known_by := key(item)) in seen:
            repeats += 1
        elif is_wanted(item):
            seen.add(known_by)
            repeats = unwanted = 0
            yield item
            continue
        else:
            unwanted += 1
        if repeats >= MAX_REPEATS_IN_A_ROW:
            return f"after {len(seen):,} distinct position{'s' * (len(seen) != 1)}, positions() only repeats itself"
        if unwanted >= max_unwanted:
            return GAVE_UP
        yield None
    return ""


GAVE_UP = "it was left after a long run of inputs that the statement forbids"


class Lookahead(Generic[Item]):
    """A stream that can be read ahead of its use. `ending` is why it ended, or None while it has not."""

    def __init__(self, stream: Stream[Item]) -> None:
        self._stream, self.waiting, self.taken = stream, deque[Item](), 0
        self.ending: str | None = None

    def fill(self, most: int, attempts: float = math.inf) -> Iterator[None]:
        """Read until so many items wait, and give None for each attempt that came to nothing."""
        while len(self.waiting) < most and self.ending is None and (attempts := attempts - 1) >= 0:
            try:
                item = next(self._stream)
            except StopIteration as end:
                self.ending = end.value or ""
            else:
                self.waiting += [] if item is None else [item]
                yield from [None] * (item is None)

    def take_while(self, is_wanted: Callable[[Item], bool]) -> Iterator[Item | None]:
        while True:
            yield from self.fill(1)
            if not self.waiting or not is_wanted(self.waiting[0]):
                return
            self.taken += 1
            yield self.waiting.popleft()
