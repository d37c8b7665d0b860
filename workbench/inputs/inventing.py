"""A reader that makes up each value that it is asked for, and the record of what a `read` asked for."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

from grundy.inputs.kind import Kind, MisfitError
from grundy.inputs.numbers import Number
from grundy.inputs.order import Size
from grundy.inputs.reader import Reader
from grundy.model.errors import GrundyError, InputError

MAX_BULK = 4_200_000  # in one case: so many numbers in lists, or a third as many single ones
OWN_SITES = 3  # so many of a label's first entries each have a site of their own, as they may be counts

Read = Callable[[Reader], Any]
Choose = Callable[[Kind[Any], int], Any]  # gives a value of a kind, whose label has had so many entries
Entries = Mapping[str, Sequence[Any]]  # by label


class Site(NamedTuple):
    """One of the first entries under a label, or all its later ones together."""

    label: str
    place: int


class CannotInventError(GrundyError):
    """`read` asks for something that says nothing of what may be there."""


class TooLargeError(InputError):
    """The input that is being invented would not fit in memory."""


class Transcript:
    """The calls that `read` made of its reader, each with its value, and the position that it made of them."""

    position: Any
    cost = 0.0  # of its choices, if it was listed

    def __init__(self) -> None:
        self.kinds: list[Kind[Any]] = []
        self.values: list[Any] = []
        self.stated_breaks: dict[int, str] = {}  # what stands before a value, by its index, where `read` says so

    @cached_property
    def entries(self) -> dict[str, list[Any]]:
        entries: dict[str, list[Any]] = {}
        for kind, value in zip(self.kinds, self.values, strict=True):
            if kind.entries or kind.is_numeric:
                entries.setdefault(kind.label, []).extend(kind.as_entries(value))
        return entries

    @cached_property
    def kinds_of_entries(self) -> dict[str, list[Kind[Any]]]:
        kinds: dict[str, list[Kind[Any]]] = {label: [] for label in self.entries}
        for kind in self.kinds:
            if kind.entries:
                kinds[kind.label] += [kind] * kind.entries
        return kinds

    @cached_property
    def size(self) -> Size:
        sizes: list[Size] = []
        for label, entries in self.entries.items():
            kinds = self.kinds_of_entries[label]
            is_numeric = not kinds or kinds[0].is_numeric
            sizes += [Size.of(entries)] if is_numeric else map(type(kinds[0]).size, kinds, entries)
        return Size.of_all(sizes)


class InventingReader(Reader):
    """A reader whose values come from `choose`."""

    def __init__(self, choose: Choose) -> None:
        super().__init__(b"", "<invented>")
        self.transcript, self.bulk = Transcript(), 0.0
        self.refusal: InputError | None = None
        self._choose, self._done, self._numbers = choose, dict[str, int](), dict[tuple[Any, ...], Number]()

    def run(self, read: Read) -> Transcript | None:
        """Run `read`, and give the record of it, or None if it refused the input."""
        try:
            self.transcript.position = read(self)
        except InputError as error:
            self.refusal = error
            return None
        return self.transcript

    def integer(self, what: str = "a number", low: int | None = 0, high: int | None = None) -> int:
        if (kind := self._numbers.get(key := (what, low, high))) is None:
            kind = self._numbers[key] = Number(what, low, high)
        return self.take(kind)  # type: ignore[no-any-return]

    def take(self, kind: Kind[Any]) -> Any:
        self.offset += 1
        self.bulk += kind.bulk
        if self.bulk > MAX_BULK:
            raise TooLargeError("the input is too large to invent")
        done = self._done.get(kind.label, 0)
        self._done[kind.label] = done + kind.entries
        value = self._choose(kind, done)
        self.transcript.kinds.append(kind)
        self.transcript.values.append(value)
        return value

    def word(self, what: str = "a word") -> NoReturn:
        raise CannotInventError("read takes a word, and only numbers can be invented")

    def at_end(self) -> NoReturn:
        raise CannotInventError("read looks for the end of the input, so its inputs cannot be invented")

    @property
    def misfit(self) -> MisfitError | None:
        return self.refusal if isinstance(self.refusal, MisfitError) else None


def replaying(entries: Entries) -> InventingReader:
    """Make a reader that gives each label its listed entries, as nearly as is legal, and then the least."""
    return InventingReader(lambda kind, done: kind.fitted(entries.get(kind.label, ())[done : done + kind.entries]))


def recorded(read: Read, source: Reader, breaks: list[bytes] | None = None) -> Transcript | None:
    """Run `read` on real text, to learn which call takes which of it. None means that this could not be done.

    The white space before each value is added to `breaks`.
    """

    def parse(kind: Kind[Any], done: int) -> Any:
        if breaks is not None:
            breaks.append(source.space_ahead() if kind.entries else b"")
        return kind.parse(source)

    with suppress(CannotInventError):
        return InventingReader(parse).run(read)
    return None
