"""An explanation as data. All its strings are plain text, which may have come from a user."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from grundy.errors import printable

if TYPE_CHECKING:
    from grundy.explaining.play import PlayTable


class Stroke(StrEnum):
    PLAIN = "plain"
    CYCLE = "cycle"
    FALLEN = "fallen"


@dataclass(frozen=True)
class Node:
    label: str
    is_root: bool = False
    target: str = ""  # the id, in the same page, that it links to


@dataclass(frozen=True)
class Link:
    """It runs away from the root, from one node to another, by their indices."""

    start: int
    end: int
    label: str = ""
    stroke: Stroke = Stroke.PLAIN
    wins: bool = False
    is_level: bool = False  # both ends are as far from the root
    name: str = ""  # the move along it, in words


@dataclass(frozen=True)
class Diagram:
    nodes: Sequence[Node]
    links: Sequence[Link]
    legend: Sequence[str] = ()
    summary: Sequence[str] = ()  # the gist, for a picture that stands alone
    on_ground: bool = False  # it grows up from a line, not down from the top
    is_sideways: bool = False  # it runs from left to right
    play: "Callable[[], PlayTable | None] | None" = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Explanation:
    headline: str
    sections: dict[str, list[str]] = field(default_factory=dict)
    diagram: Diagram | None = None  # None if the position is too large to draw

    def __str__(self) -> str:
        lines = [self.headline]
        for heading, items in self.sections.items():
            lines += ["", f"{heading}:", *(f"  {item}" for item in items)]
        return "".join(printable(line).replace("\n", "\\n") + "\n" for line in lines)

    def save(self, path: str | Path) -> None:
        """Write a picture (.svg) or a page (.html)."""
        from grundy.explaining.files import save_explanations

        save_explanations([self], Path(path), "grundy")


def winner_sentence(first_wins: bool) -> str:
    return f"The {'first' if first_wins else 'second'} player wins"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def abridged(items: Iterable[str], separator: str = ", ", most: int = 12) -> str:
    listed = list(items)
    rest = [f"{len(listed) - most:,} more"] if len(listed) > most else []
    return separator.join([*listed[:most], *rest])
