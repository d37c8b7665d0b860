"""Turn a solver's difference from search into a counterexample."""

from collections.abc import Callable
from typing import cast

from grundy.answers.comparison import solver_fault
from grundy.brute.search import Position
from grundy.model.answer import Answer, Move, Searched
from grundy.model.game import Problem
from grundy.verification.evidence import Counterexample


def disagreement(
    problem: Problem[Position], position: Position, searched: Searched, solve: Callable[[], Answer] | None = None
) -> Counterexample | None:
    """Return a counterexample if the problem's solver, or `solve` in its place, disagrees with search."""

    def own_answer() -> Answer:
        return Answer.of(problem.solve(position), "solve", has_values=not problem.misere)

    fault = solver_fault(searched, solve or own_answer, lambda: cast(Move | None, problem.winning_move(position)))
    return Counterexample.of(problem, position, fault) if fault else None
