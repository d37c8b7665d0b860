"""The expected answers: from exhaustive search where it reaches, and from the solver beyond."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grundy.brute.search import OutOfBudgetError
from grundy.errors import GrundyError
from grundy.own_rules import hashable
from grundy.problem import Answer, Problem

# How far past its usual size search is tried, and with what budget: as a rule, and for a finding.
QUICK, THOROUGH = (1, 400), (3, 5000)
BUDGET_WITHOUT_SOLVER = 200_000


@dataclass(frozen=True)
class Case:
    position: Any
    answer: Answer
    searched: bool
    core: Any = None  # what a probe was added to, if one was


class Oracle:
    def __init__(self, problem: Problem[Any]) -> None:
        self.problem = problem
        self._search = lru_cache(maxsize=50_000)(self._search_within)

    def case(self, position: Any, core: Any = None, thorough: bool = False) -> Case:
        """Raises OutOfBudgetError where search falls short and there is no solver."""
        problem = self.problem
        if not problem.gives("solve"):
            return Case(position, problem.search(position, BUDGET_WITHOUT_SOLVER), True, core)
        solved = problem.solved(hashable(position))
        reach, budget = THOROUGH if thorough else QUICK
        is_small = problem.size(position) <= reach * problem.quick_search_size
        searched = self._search(position, budget) if is_small else None
        if searched is not None and problem.output(searched, 1) != problem.output(solved, 1):
            raise GrundyError(f"the problem's own solver disagrees with search on:\n{problem.write(position)}")
        return Case(position, solved if searched is None else searched, searched is not None, core)

    def probed(self, case: Case) -> Case | None:
        """Only where the probe leaves the position as legal, or illegal, as it was."""
        position = self.problem.probe(case.position, case.answer)
        if position is None or self.problem.breach(position) != self.problem.breach(case.position):
            return None
        return self.case(position, case.position)

    def _search_within(self, position: Any, budget: int) -> Answer | None:
        try:
            return self.problem.search(position, budget)
        except OutOfBudgetError:
            return None
