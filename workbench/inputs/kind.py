"""What every kind of input can do: be parsed, written, listed, drawn and shrunk."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from grundy.model.errors import InputError

if TYPE_CHECKING:
    from random import Random

    from grundy.inputs.order import Size
    from grundy.inputs.reader import Reader

Value = TypeVar("Value")

MAX_BULK = 4_200_000  # in one case: so many numbers in lists, or a third as many single ones

Style = Callable[["Random", int, int, int, int], Sequence[int]]  # from the bounds, a count and how many came before


class Picker(Protocol):
    """Makes the choices from which a small value is built. Values are listed in order of what their choices cost."""

    def below(self, bound: float, cost: float = 1) -> int:
        """Choose a natural number below `bound`. Each step up from 0 costs `cost`."""

    def index(self, exists: Callable[[int], bool], cost: float) -> int:
        """Choose a place in a list whose length is not known, but that is not empty."""

    def digits(self, count: int, bound: Callable[[int], float], only_sorted: bool = False) -> list[int]:
        """Choose numbers, each below the bound for its place. Sorted ones come before their reorderings."""


class Twist(Enum):
    """A change to a drawing that `read` has refused, which may meet a condition that its bounds do not show."""

    NONE = auto()
    FALLING = auto()
    RISING = auto()
    DISTINCT = auto()  # no two numbers, or no two neighbouring letters, are equal
    NUDGED = auto()  # one number is changed by 1
    ONE_FEWER = auto()
    JITTERED = auto()
    HALVED = auto()  # the counts are
    FAR_FEWER = auto()


class Drawing(NamedTuple):
    """How to draw one value."""

    rng: Random
    style: Style  # for its numbers, or for its length
    bounds: tuple[int, int]  # of those; where the kind has none, they are those of the small inputs
    done: int  # how many entries its label has had
    shape: int | None  # which of its kind's extreme shapes, counting round and round; None is a random one
    twist: Twist


class MisfitError(InputError):
    """No value of a kind has the `count` of items that was asked for, though one has the `nearest` count."""

    def __init__(self, count: int, nearest: int) -> None:
        super().__init__(f"no input has {count} items there")
        self.count, self.nearest = count, nearest


class TooLargeError(InputError):
    """The input that is being invented would not fit in memory."""


class Kind(ABC, Generic[Value]):
    """One call of a Reader, with its arguments.

    An input is kept as a list of entries for each label. A number is one entry, a list has one for each of its
    numbers, and any other value is one entry as a whole.
    """

    label: str  # by which the calls at one place in `read` are known
    entries = 1
    low: int | None = None  # the bounds of its numbers, or of its length
    high: int | None = None
    bulk: float = 1  # about how much memory and time its value takes, in numbers
    unwritten_items = 0  # such as vertices that no edge touches, which must not be listed for free
    is_numeric = False  # its entries are numbers
    is_a_count = False  # its bounds are those of its own length
    lists_all = True  # `listed` gives every value, and not only one of each shape
    keeps_its_line = True  # also when it has no text

    @abstractmethod
    def parse(self, reader: Reader) -> Value:
        """Read a value, and refuse one that breaks a condition, with the line and the cause."""

    @abstractmethod
    def text(self, value: Value) -> str: ...

    @abstractmethod
    def listed(self, picker: Picker) -> Value:
        """Build the small value that the picker's choices stand for."""

    @abstractmethod
    def drawn(self, drawing: Drawing) -> Value: ...

    @abstractmethod
    def fitted(self, entries: Sequence[Any]) -> Value:
        """Give the legal value that is nearest to some entries, of which there may be too few."""

    @abstractmethod
    def size(self, value: Value) -> Size: ...

    def as_entries(self, value: Value) -> Sequence[Any]:
        return (value,)

    def further_bulk(self, value: Value) -> float:
        """Give what a value takes beyond `bulk`, where the call does not fix its length."""
        return 0

    def extent(self, entry: Any) -> int:
        """Give what `low` and `high` bound in an entry."""
        return 0

    def respelled(self, entry: Any, rng: Random) -> Any:
        """Give another value of the same shape."""
        return entry

    def simpler(self, entry: Any) -> Iterable[Any]:
        """Give smaller values that the same call could read, the biggest steps first."""
        return ()

    def without(self, entry: Any, count: int, gap: range) -> Sequence[Any]:
        """If the value has `count` rows of some sort, give the ways to take out those in `gap`."""
        return ()


@lru_cache(maxsize=1024)
def label_of(call: str, what: str) -> str:
    """Name a place in `read` by the reader's method and by what it reads, less any index that is written into that."""
    return f"{call} {re.sub(r'[0-9]+', '', str(what))}"
