"""Define what a game hands over for the proof review: its usual arguments, with their gaps and figures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grundy.presenting.pages.diagram import Diagram
from grundy.proofs.logic.kernel import Proposition
from grundy.verification.dossier import Dossier
from grundy.verification.evidence import CheckMethod, Claim, Counterexample


class Picture(NamedTuple):
    diagram: Diagram
    description: str
    caption: str = ""


@dataclass(frozen=True)
class Figure:
    """A figure is a table whose cells are text or pictures or, if it has no headings, one row of pictures."""

    rows: Sequence[Sequence[str | Picture]]
    note: str
    headings: Sequence[str] = ()


@dataclass(frozen=True)
class ReasoningStep:
    text: str
    theorems: tuple[Proposition, ...] = ()
    checks: tuple[tuple[Claim, CheckMethod], ...] = ()  # a claim, and one kind of its evidence
    gap: str = ""
    repair: str = ""
    repaired_by: tuple[Proposition, ...] = ()
    figure: Callable[[], Figure] | None = None


@dataclass(frozen=True)
class Reasoning:
    title: str
    rules: str
    steps: tuple[ReasoningStep, ...]
    sources: tuple[str, ...]


class OutlineStage(NamedTuple):
    title: str
    topics: tuple[str, ...]  # the modules of lemmas that carry it
    text: str
    example: str
    figure: Figure | None = None


class Outline(NamedTuple):
    """An outline leads a reader through a long proof, with one example that runs through all its stages."""

    introduction: str
    example: Picture
    stages: Sequence[OutlineStage]


@dataclass(frozen=True)
class Review:
    dossier: Dossier
    arguments: Sequence[Reasoning]
    only_checked: Sequence[str]  # the code around the steps that no theorem covers
    draw_witness: Callable[[Counterexample], Diagram | None]  # gives None for another game's, or one too large
    verdicts: Mapping[str, Callable[[Counterexample], str]] = field(default_factory=dict)  # on a false claim's witness
    outlines: Mapping[str, Callable[[], Outline]] = field(default_factory=dict)  # by claim
    known_as: Mapping[str, str] = field(default_factory=dict)  # the literature's name for a claim or a theorem
