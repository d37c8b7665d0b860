"""A test, and what running programs on a set of them has shown."""

from dataclasses import dataclass, field

from grundy.answers.referee import InputFile
from grundy.brute.outcomes import DRAW, LOSS, WIN


@dataclass(frozen=True, eq=False)
class Test:
    """An input file with its answer."""

    file: InputFile
    answer: str | None
    answered_by: str | None  # as a finding's `expected_by`; None if nothing could check a given answer
    purpose: str = ""
    name: str = ""
    flaw: str = ""  # why no program may be held to it

    @property
    def winners(self) -> list[str]:
        """List the players who are known to win some case, and "draw" if some case is one."""
        known = {
            outcome for each in self.file.cases if each.answer is not None for outcome in each.answer.plain.outcomes
        }
        return [word for word, outcome in (("first", WIN), ("second", LOSS), ("draw", DRAW)) if outcome in known]


def flawed_test(flaw: str, text: str = "", name: str = "") -> Test:
    return Test(InputFile((), text), None, None, name=name, flaw=flaw)


@dataclass
class Score:
    """How one program fared. Tests are known by their names."""

    program: str
    kills: dict[str, str] = field(default_factory=dict)  # the kind of fault on each test that it failed
    unjudged: dict[str, str] = field(default_factory=dict)  # why a run showed nothing
    audit: str | None = None  # the verdict, if it was audited


@dataclass
class SetReport:
    """A test set, and how each program fared on it."""

    tests: list[Test]
    scores: list[Score]
    notes: list[str]
    is_written: bool
