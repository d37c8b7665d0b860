"""Ask the solver, and turn a wrong answer or an exception into a counterexample."""

from collections.abc import Callable
from typing import Any

from grundy.errors import describe_exception
from grundy.problem import Position, Problem
from grundy.verification.evidence import Counterexample


def disagreement(
    problem: Problem[Position], position: Position, ask_solver: Callable[[], Any], searched: Any, what: str
) -> Counterexample | None:
    try:
        solved = ask_solver()
    except Exception as error:
        return Counterexample.of(problem, position, f"the solver raised {describe_exception(error)}")
    if solved == searched:
        return None
    return Counterexample.of(problem, position, f"{what}: search finds {searched}, the solver says {solved}")
