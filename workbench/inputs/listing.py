"""List the inputs that `read` accepts, smallest first.

An input is a sequence of choices, each a natural number with a cost. A best-first search runs `read` on ever dearer
sequences, in which the choices that are left out are 0.
"""

import heapq
from collections.abc import Callable
from typing import Any

from grundy.inputs.inventing import InventingReader, Read, Transcript
from grundy.inputs.kind import Kind
from grundy.inputs.order import Size
from grundy.inputs.streams import GAVE_UP, Stream
from grundy.model.errors import InputError

MAX_REFUSED_IN_A_ROW = 30_000
REORDERING_COST = 2  # for a number that is below the one before it, on top of the cost of both

Choices = tuple[int, ...]


class _Picker:
    """Replays some choices, and notes their cost and which of them could be raised."""

    def __init__(self, choices: Choices, sorted_first: bool) -> None:
        self.cost, self.room = 0.0, list[float | None]()  # for each choice, the cost of raising it, if it can be
        self.lists_all = True
        self.unwritten_items = 0  # that its values stand for, and that their text does not show
        self._choices, self._sorted_first = choices, sorted_first
        self._last: dict[tuple[Any, ...], int] = {}  # the last digit of each place in `read` that takes one at a time
        self._place: tuple[Any, ...] = ()

    def choose(self, kind: Kind[Any], done: int) -> Any:
        self._place = kind.label, kind.low, kind.high
        self.lists_all &= kind.lists_all
        try:
            value = kind.listed(self)
        except InputError:
            self.unwritten_items += 0 if kind.is_numeric else int(kind.bulk)  # or refused inputs would come first
            raise
        self.unwritten_items += kind.unwritten_items
        return value

    def below(self, bound: float, cost: float = 1) -> int:
        return self.index(lambda choice: choice < bound, cost)

    def index(self, exists: Callable[[int], bool], cost: float) -> int:
        choice = self._choices[len(self.room)] if len(self.room) < len(self._choices) else 0
        self.cost += choice * cost
        self.room.append(cost if exists(choice + 1) else None)
        return choice

    def digits(self, count: int, bound: Callable[[int], float], only_sorted: bool = False) -> list[int]:
        if not (self._sorted_first or only_sorted):
            return [self.below(bound(index)) for index in range(count)]
        digits, last = [], self._last.get(self._place, 0) if count == 1 and not only_sorted else 0
        for index in range(count):
            last = int(min(last, bound(index) - 1))
            self.cost += last
            if last and not only_sorted and self.below(2, REORDERING_COST):
                last = self.below(last)
            else:
                last += self.below(bound(index) - last)
            digits.append(last)
        self._last[self._place] = last if count == 1 else 0
        return digits


def smallest_inputs(
    read: Read, short_first: bool = False, bound: Callable[[], Size] | None = None
) -> Stream[Transcript]:
    """Give each input that `read` accepts once, in order of how far its numbers are from the least that they may be.

    With `short_first`, each further item costs more than the one before, so that short lists of larger numbers come
    before long lists of ones; and a sorted list comes before its reorderings. With a `bound`, the list leaves
    out the inputs that have more items or a higher total than it does at the time.
    """
    waiting: list[tuple[float, Choices, tuple[Transcript | None, _Picker] | None]] = [(0, (), None)]
    refused, fewest_items, lists_all = 0, 0, True
    while waiting:
        cost, choices, ran = heapq.heappop(waiting)
        if ran is None:
            picker = _Picker(choices, short_first)
            reader = InventingReader(picker.choose)
            ran = reader.run(read), picker
            items = reader.transcript.size.items if short_first else 0
            if bound and (reader.transcript.size.items > bound().items or reader.transcript.size.total > bound().total):
                continue
            fewest_items = fewest_items if choices else items
            more_items = max(items + picker.unwritten_items * short_first - fewest_items, 0)
            if (true_cost := picker.cost + more_items * (more_items + 1) / 2) > cost:
                heapq.heappush(waiting, (true_cost, choices, ran))
                continue
        transcript, picker = ran
        if transcript:
            transcript.cost = cost
        yield transcript
        lists_all &= picker.lists_all
        if (refused := 0 if transcript else refused + 1) == MAX_REFUSED_IN_A_ROW:
            return GAVE_UP
        for index in range(max(len(choices) - 1, 0), len(picker.room)):  # so each sequence has one predecessor
            if (step := picker.room[index]) is not None:
                raised = (
                    (*choices[:-1], choices[-1] + 1)
                    if index < len(choices)
                    else (*choices, *[0] * (index - len(choices)), 1)
                )
                heapq.heappush(waiting, (cost + step, raised, None))
    return "" if lists_all else ONLY_SHAPES


ONLY_SHAPES = "every shape was listed, but not every way to write it"
