"""Lay an invented input out in lines, and know where that is only a guess.

A run of `integer` calls is a line, and so is each other call. In a loop of `integer` calls nothing says where the lines
end, unless `read` states it or an example shows it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from grundy.inputs.inventing import Transcript

SINGLE, WORD = "integer ", "string "  # how the labels of a single number and of a word start
LOOPS_ON_ONE_LINE = "each loop on a line"


class Gap(NamedTuple):
    """The place between two values, by their labels. `is_even` alternates each time that the second label occurs."""

    before: str
    after: str
    is_even: bool


class Loops:
    """The labels of single numbers that `read` takes over and over, and which of them take turns in one loop."""

    def __init__(self, small: Sequence[Transcript]) -> None:
        counts = [Counter(kind.label for kind in each.kinds) for each in small]
        self.order = {
            label: place for place, label in enumerate(dict.fromkeys(label for each in counts for label in each))
        }
        self.labels = {
            label
            for label in self.order
            if label.startswith(SINGLE)
            and (times := {each[label] for each in counts} - {0})
            and (len(times) > 1 or max(times) > 2)
        }
        self._next: dict[str, set[str]] = {}
        for before, after in {pair for each in small for pair in pairwise(kind.label for kind in each.kinds)}:
            self._next.setdefault(before, set()).add(after)

    def leads_to(self, start: str, goal: str) -> bool:
        reached = list(self._next.get(start, ()))
        for label in reached:
            reached += self._next.get(label, set()).difference(reached)
        return goal in reached

    def starts_a_turn(self, label: str) -> bool:
        """Tell whether later labels can come between two of this one, as a list does between two counts."""
        later = (each for each in self._next.get(label, ()) if self.order[each] > self.order[label])
        return any(self.leads_to(each, label) for each in later)

    def skips_a_list(self, gap: Gap) -> bool:
        """Tell whether a loop of one label can come between two values that here are neighbours."""
        between = self._next.get(gap.before, set()) & self.labels - {gap.before, gap.after}
        return any({label, gap.after} <= self._next.get(label, set()) for label in between)


def _by_turns(loops: Loops, gap: Gap) -> str:
    """Give each turn of a loop a line, but keep a loop of one number on one line, and a count with its list."""
    if gap.before == gap.after:
        return "\n" if loops.starts_a_turn(gap.before) else " "
    is_in_a_turn = {gap.before, gap.after} <= loops.labels or not gap.after.startswith(SINGLE)
    goes_on = (
        is_in_a_turn and loops.order[gap.after] > loops.order[gap.before] and loops.leads_to(gap.after, gap.before)
    )
    return " " if goes_on else "\n"


Guess = Callable[[Loops, Gap], str]
GUESSES: dict[str, Guess] = {
    "a run of single numbers on one line": lambda _, gap: " " if gap.after.startswith(SINGLE) else "\n",
    "each turn of a loop on a line, or a loop of one number": _by_turns,
    "the same, and an empty line for a loop with no turn": lambda loops, gap: (
        "\n\n" if loops.skips_a_list(gap) else _by_turns(loops, gap)
    ),
    LOOPS_ON_ONE_LINE: lambda loops, gap: (
        " " if gap.after.startswith(SINGLE) and loops.leads_to(gap.after, gap.before) else "\n"
    ),
    "each turn of a loop on a line": lambda loops, gap: "\n" if gap.before == gap.after else _by_turns(loops, gap),
    "two numbers to a line": lambda loops, gap: (
        "\n" if gap.before == gap.after and gap.is_even else _by_turns(loops, gap)
    ),
    "each number on a line": lambda _, gap: "\n",
}


@dataclass(frozen=True)
class Layout:
    """Says what stands in each gap between two values."""

    loops: Loops
    shown: Mapping[Gap, str] = field(default_factory=dict)  # by examples
    columns: frozenset[str] = frozenset()  # the labels of lists that have a number on each line
    guess: str = next(iter(GUESSES))

    def learning_from(self, examples: Iterable[Transcript]) -> "Layout":
        """Give a layout that follows some examples of real text, where they agree."""
        found: dict[Gap, set[str]] = {}
        is_a_column: dict[str, bool] = {}
        for transcript in examples:
            spaces = transcript.spaces
            is_a_column |= {
                label: each and is_a_column.get(label, True) for label, each in transcript.is_a_column.items()
            }
            for index, gap in enumerate(_gaps(transcript), start=1):
                if transcript.kinds[index].entries and transcript.kinds[index - 1].entries:
                    found.setdefault(Gap(*gap), set()).add(
                        "\n" if b"\n" in spaces[index] or b"\r" in spaces[index] else " "
                    )
        shown = {gap: min(breaks) for gap, breaks in found.items() if len(breaks) == 1}
        twins = {gap._replace(is_even=not gap.is_even): each for gap, each in shown.items() if gap.before != gap.after}
        shown |= {gap: each for gap, each in twins.items() if gap not in found}
        return replace(self, shown=shown, columns=frozenset(filter(is_a_column.get, is_a_column)))

    def others(self) -> list["Layout"]:
        """List the layouts that make the other guesses."""
        return [replace(self, guess=guess) for guess in GUESSES if guess != self.guess]

    def is_guessed_in(self, transcript: Transcript) -> bool:
        stated = transcript.stated_breaks
        return any(
            self._is_guess(gap)
            for gap in {gap for index, gap in enumerate(_gaps(transcript), start=1) if index not in stated}
        )

    def text(self, transcript: Transcript) -> str:
        gaps = _gaps(transcript)
        known = {gap: self._break(gap) for gap in set(gaps)}
        pieces = [""] * (2 * len(transcript.kinds))
        pieces[2::2] = map(known.__getitem__, gaps)
        pieces[1::2] = [kind.text(value) for kind, value in zip(transcript.kinds, transcript.values, strict=True)]
        for index, kind in enumerate(transcript.kinds if self.columns else ()):
            if kind.label in self.columns:
                pieces[2 * index + 1] = pieces[2 * index + 1].replace(" ", "\n")
        for index in transcript.on_one_line:
            pieces[2 * index + 1] = pieces[2 * index + 1].replace("\n", " ")
        for index, stated in transcript.stated_breaks.items():
            if 0 < index < len(transcript.kinds):
                pieces[2 * index] = stated
        for index, kind in enumerate(transcript.kinds):
            if not pieces[2 * index + 1] and (pieces[2 * index] == " " or not kind.keeps_its_line):
                pieces[2 * index] = ""
        return "".join(pieces).lstrip("\n") + "\n"

    def _is_guess(self, gap: Gap) -> bool:
        gap = Gap(*gap)
        if gap in self.shown or not gap.before.startswith(SINGLE):
            return gap not in self.shown and gap.before == gap.after and gap.before.startswith(WORD)
        is_looped = gap.before in self.loops.labels or (gap.after.startswith(SINGLE) and gap.after in self.loops.labels)
        return is_looped or self.loops.skips_a_list(gap)

    def _break(self, gap: Gap) -> str:
        gap = Gap(*gap)
        if self._is_guess(gap) and gap.before.startswith(WORD):
            return " " if self.guess == LOOPS_ON_ONE_LINE else "\n"
        if self._is_guess(gap) and gap.before in self.loops.order and gap.after in self.loops.order:
            return GUESSES[self.guess](self.loops, gap)
        return self.shown.get(gap, " " if gap.before.startswith(SINGLE) and gap.after.startswith(SINGLE) else "\n")


def usual_text(transcript: Transcript) -> str:
    """Write an input in the layout that holds where nothing says otherwise."""
    return Layout(Loops(())).text(transcript)


def _gaps(transcript: Transcript) -> list[Gap]:
    """List the gap before each value but the first. They are plain tuples, as a long input has a million."""
    gaps: list[Gap] = []
    before, is_even = "", dict[str, bool]()
    for kind in transcript.kinds:
        label = kind.label
        even = is_even[label] = not is_even.get(label)
        gaps.append((before, label, even))  # type: ignore[arg-type]
        before = label
    return gaps[1:]
