"""Hold a rule of your own to exhaustive search on a family of positions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from grundy.answers.comparison import difference
from grundy.brute.rules import Encoding
from grundy.brute.search import SearchError
from grundy.model.answer import Answer, Searched
from grundy.model.errors import GrundyError
from grundy.model.result import Result


@dataclass(frozen=True)
class RuleCheck(Result):
    """True if no counterexample was found. That is no proof for any position beyond those tried."""

    cases: int
    holds_up_to: int | None  # it is right on all of the family with this many edges or fewer
    counterexample: Any = None  # an edge list, or a pair of words and k
    claimed: int | bool | None = None
    actual: int | bool | None = None

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        return self.gist

    @property
    def gist(self) -> str:
        if self:
            return f"no counterexample among {self.cases:,} positions of up to {self.holds_up_to} edges"
        return f"wrong on {self.counterexample}: the rule says {self.claimed}, search finds {self.actual}"


class RuleCase(NamedTuple):
    size: int
    arguments: tuple[Any, ...]  # for the rule, which may change them
    position: Any  # as a counterexample shows it
    rules: Encoding[Any, Any]


def hold_rule(rule: Callable[..., int | bool], cases: Iterable[RuleCase], misere: bool, has_values: bool) -> RuleCheck:
    """Go through the cases, which come in order of size, until the rule is wrong on one."""
    tried, largest = 0, None
    for case in cases:
        tried += 1
        claimed = rule(*case.arguments)
        answer = Answer.of(claimed, "a rule", has_values and not misere)
        truth = _search(case.rules, misere, with_value=answer.value is not None)
        if difference(answer, Searched(truth)):
            actual = truth.first_wins if answer.value is None else truth.value
            return RuleCheck(tried, case.size - 1 if case.size else None, case.position, claimed, actual)
        largest = case.size
    if not tried:
        raise GrundyError("the family has no position within the bound, so nothing was checked")
    return RuleCheck(tried, largest)


def _search(rules: Encoding[Any, Any], misere: bool, with_value: bool) -> Answer:
    try:
        if with_value:
            return Answer.of(rules.search().value(rules.start), "search", has_values=True)
        return Answer(rules.search().wins(rules.start, misere))
    except SearchError as error:
        raise GrundyError(str(error)) from error
