"""Go through a problem's small positions: to tabulate their values, or to hold its solver to its rules."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from grundy.brute.search import OutOfBudgetError
from grundy.errors import GrundyError, describe_exception, printable
from grundy.problem import Answer, Problem
from grundy.reader import Reader
from grundy.verification.evidence import Check, Claim, Counterexample, Evidence, Method, Outcome, Result

WIDEST_COLUMN = 50


def searched_positions(problem: Problem[Any], count: int, budget: int) -> Iterator[tuple[str, Answer]]:
    for position in islice(problem.positions(), count):
        yield problem.one_line(position), problem.search(position, budget)


def value_table(rows: list[tuple[str, Answer]]) -> str:
    has_values = any(answer.value is not None for _, answer in rows)
    cells = [("position", "value" if has_values else "", "winner")]
    cells += [
        (printable(name), str(answer.value) if has_values else "", "first" if answer.first_wins else "SECOND")
        for name, answer in rows
    ]
    width = min(WIDEST_COLUMN, max(len(name) for name, _, _ in cells))
    lines = [f"{name:{width}}  {value:>{5 * has_values}}  {winner}" for name, value, winner in cells]
    if has_values:
        lines += ["", "The values in order: " + " ".join(value for _, value, _ in cells[1:])]
    return "".join(line + "\n" for line in lines)


def require_round_trip(problem: Problem[Any], position: Any) -> None:
    """Or else a program would be asked about one position and judged on another."""
    text = problem.write_file([position])
    (read_back,) = problem.cases_in(Reader(text.encode(), f"what write gave for {position!r:.80}"))
    if read_back != position and replace(problem.search(read_back), move=None) != replace(
        problem.search(position), move=None
    ):
        raise GrundyError(f"read does not give back what write wrote: {position!r:.80} became {read_back!r:.80}")


def check_solver(problem: Problem[Any], count: int, seconds: float, budget: int) -> Result:
    """Positions come smallest first, so the first counterexample is a smallest one."""
    if not problem.gives("solve"):
        raise GrundyError(f"{problem.name} has no solve method to check")
    started, outcome = time.monotonic(), Outcome()
    positions = iter(problem.positions())
    for position in islice(positions, count):
        try:
            searched = problem.search(position, budget)
        except OutOfBudgetError as error:
            outcome.note = f"then {error}"
            break
        outcome.cases += 1
        if detail := _disagreement(problem, position, searched):
            outcome.counterexample = Counterexample.of(problem, position, detail)
            break
        if time.monotonic() - started > seconds:
            outcome.note = f"stopped after {seconds:g} s"
            break
    if not outcome.cases:
        outcome.undecided = outcome.note or "positions() gave none"
    outcome.seconds = time.monotonic() - started
    check = Check(Method.EXHAUSTIVE, f"the first {outcome.cases:,} of its positions", [])
    return Result(
        Claim(problem.name, "The claim: that the solver agrees with exhaustive search.", [check]),
        [Evidence(check, outcome)],
    )


def _disagreement(problem: Problem[Any], position: Any, searched: Answer) -> str:
    try:
        solved = problem.solved(position)
    except GrundyError:
        raise
    except Exception as error:
        return f"the solver raised {describe_exception(error)}"
    if solved.value is not None and solved.value != searched.value:
        return f"the value: search finds {searched.value}, the solver says {solved.value}"
    if solved.first_wins != searched.first_wins:
        return f"search finds that the {'first' if searched.first_wins else 'second'} player wins; the solver disagrees"
    return ""
