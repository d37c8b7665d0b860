"""A case is a position with its text. The statement says which cases are legal, and how large each is."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, NoReturn

from grundy.brute.sums import Sum
from grundy.inputs.files import cases_in, positions_in, weight
from grundy.inputs.inventing import CannotInventError, InventingReader, Transcript, recorded
from grundy.inputs.kind import Kind
from grundy.inputs.layout import Layout
from grundy.inputs.order import Size
from grundy.inputs.reader import Reader
from grundy.model.errors import FormatError, InputError, RulesError, shown
from grundy.model.game import file_of
from grundy.model.parts import Format, LoadedGame
from grundy.model.shapes import plain_text

REFUSED_BY_READ = "input that read refuses"


class Case:
    """One case of an input. An invented one has the `transcript` of the `read` that made it."""

    def __init__(self, position: Any, write: Callable[[], str], transcript: Transcript | None = None) -> None:
        self.position, self._write, self.transcript = position, write, transcript

    @classmethod
    def invented(cls, transcript: Transcript, layout: Layout) -> "Case":
        return cls(transcript.position, lambda: layout.text(transcript), transcript)

    @cached_property
    def text(self) -> str:
        text = self._write()
        return text if text.endswith("\n") else f"{text}\n"


class Rank(NamedTuple):
    """The order in which findings are smaller: by the game's own `size`, if it has one, and then as `Size` has it."""

    own_size: int
    size: Size
    length: int
    text: str


class Statement:
    """What a game's format says of cases: their text, their size, and whether they are legal."""

    def __init__(self, game: LoadedGame, first_case: str | None = None) -> None:
        """`first_case` is the text of a small case, by which a count that `read_file` takes is found."""
        self.game, self.format = game, _with_count_from_read_file(game.format, first_case)
        self.read_back = lru_cache(maxsize=16)(self._read_back)
        self.transcript_of = lru_cache(maxsize=16)(self._transcript_of)

    def case_of(self, position: Any) -> Case:
        """Find the text of a position that one of the game's own generators has made."""
        if write := self.format.write:
            return Case(position, lambda: write(position))
        numbers = plain_text(tuple(position) if type(position) is Sum else position)
        out_of_bounds = None
        for text in (numbers, f"{len(position)}\n{numbers}") if isinstance(position, tuple | Sum) else (numbers,):
            try:
                reader = Reader(text.encode())
                if self.format.read(reader) == position and reader.at_end():
                    return Case(position, text.__str__)
            except FormatError:
                continue
            except InputError:  # it is out of bounds, as `breach` will find
                out_of_bounds = Case(position, text.__str__)
        if out_of_bounds:
            return out_of_bounds
        raise RulesError(f"it must define write, as nothing shows how read expects {shown(position)}")

    def sample_cases(self) -> Iterator[Case]:
        """Give the legal cases of the statement's samples, where their texts can be told apart."""
        for sample in self.format.samples:
            for position, text in zip(*cases_in(self.format, Reader(sample.input.encode())), strict=True):
                if text and self.breach(case := Case(position, text.__str__)) is None:
                    yield case

    def _transcript_of(self, case: Case) -> Transcript | None:
        if case.transcript or not self.game.own:
            return case.transcript
        return recorded(self.format.read, Reader(case.text.encode()))

    def file_text(self, cases: Sequence[Case], layout: Layout | None = None) -> str:
        """Write a whole file. With a `layout`, invented cases are laid out afresh."""
        if self.format.write_file:
            return self.format.write_file([case.position for case in cases])
        texts = {case: layout.text(case.transcript) if layout and case.transcript else case.text for case in set(cases)}
        return file_of([texts[case] for case in cases], is_counted=bool(self.format.counted_cases))

    def size(self, case: Case) -> int:
        """Give the size that a finding reports: the game's own, or else the number of characters."""
        return self.format.size(case.position) if self.format.size else len(case.text) - 1

    def own_size(self, case: Case) -> int:
        return self.format.size(case.position) if self.format.size else 0

    def rank(self, cases: Sequence[Case]) -> Rank:
        distinct = {case: self.transcript_of(case) for case in set(cases)}
        sizes = {
            case: transcript.size if transcript else Size.of_text(case.text) for case, transcript in distinct.items()
        }
        text = "".join(case.text for case in cases)
        return Rank(sum(map(self.own_size, cases)), Size.of_all(map(sizes.__getitem__, cases)), len(text), text)

    def weight(self, case: Case) -> int:
        """Give what a case counts towards `total_size`, or 0 if there is no such cap."""
        if not self.format.total_size:
            return 0
        first = case.transcript and case.transcript.kinds[0].text(case.transcript.values[0])
        return weight(self.format, case.position, first or case.text)

    def breach(self, case: Case) -> str | None:
        """Say what the statement forbids in a case, or give None if nothing. `read` speaks for the statement too."""
        form, largest = self.format, self.game.generators.largest
        if form.breach and (breach := form.breach(case.position)):
            return breach
        if case.transcript and form.size and 0 < largest < form.size(case.position):
            return "a size over the limit"
        if 0 < form.total_size < self.weight(case):
            return "a size over the cap for a file"
        return REFUSED_BY_READ if self.needs_reading_back(case) and not self.read_back(case) else None

    def needs_reading_back(self, case: Case) -> bool:
        """Tell whether a user's code, other than `read`, had a hand in a case's text."""
        return bool(self.game.own and (not case.transcript or self.format.read_file or self.format.write_file))

    def _read_back(self, case: Case) -> list[Any]:
        return self.positions_of(self.file_text([case]), [case])

    def positions_of(self, text: str, cases: Sequence[Case]) -> list[Any]:
        """Read back the file that was written for some cases. It has no positions if `read` finds it out of bounds."""
        try:
            positions = positions_in(self.format, Reader(text.encode(), shown(text[:80], 40)))
        except FormatError as error:
            cause = str(error)
        except InputError:
            return []
        else:
            if len(positions) == len(cases):
                return positions
            cause = f"it finds {len(positions)} cases"
        subject = f"{len(cases)} cases" if len(cases) > 1 else shown(cases[0].position)
        raise RulesError(f"read does not give back what write wrote for {subject}: {cause}")


def _with_count_from_read_file(form: Format, first_case: str | None) -> Format:
    """Where `read_file` takes a count and then the cases, and there is no `write_file`, write files that way."""
    if not form.read_file or form.write_file or first_case is None:
        return form
    bounds: list[int | None] = []

    def note_the_first_bound(kind: Kind[Any], done: int) -> NoReturn:
        bounds.append(kind.high)
        raise InputError("only the first call is of interest")

    with suppress(InputError, CannotInventError):
        if len(positions_in(replace(form, total_size=0), Reader(f"2\n{first_case}\n{first_case}".encode()))) == 2:
            InventingReader(note_the_first_bound).run(form.read_file)
            most = next(filter(None, bounds), form.most_cases)
            return replace(form, counted_cases=most, most_cases=most)
    return form
