"""From a failing run to a finding: reproduce it, shrink it, and rerun it alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from grundy.auditing.judging import Judge, Kind, Trial
from grundy.auditing.oracle import Oracle
from grundy.auditing.shrinker import SMALL_ENOUGH, Shrinker
from grundy.errors import GrundyError

RERUNS, FLAKY_RERUNS, FLAKY_ATTEMPTS = 6, 30, 6
MOST_CASES_IN_A_TIMEOUT = 4  # a longer batch may be slow just because we made it long
MOST_SHOWN = 2000


@dataclass(frozen=True)
class Finding:
    legal: bool
    kind: Kind
    input: str
    expected: str
    got: str
    detail: str
    stderr: str
    breach: str | None
    size: int
    expected_by: str
    move: str | None
    minimal: bool  # nothing could be taken out
    failures: int
    runs: int
    position: Any  # the case at fault


def investigate(judge: Judge, oracle: Oracle, failure: Trial, budget: float, usual_seconds: float) -> Finding | None:
    """None if the failure was a time-out that does not stand up alone."""
    if failure.fault is Kind.TIMEOUT:
        return _investigate_timeout(judge, oracle, failure, budget, usual_seconds)
    is_steady = all(trial.fault for trial in judge.trials([failure.cases] * 2))
    while True:
        shrinker = Shrinker(judge, oracle, failure, budget, attempts=1 if is_steady else FLAKY_ATTEMPTS)
        failure = shrinker.shrink()
        reruns = _rerun(judge, oracle, failure, RERUNS if is_steady else FLAKY_RERUNS)
        if not is_steady or shrinker.ran_out_of_time or all(trial.fault for trial in reruns):
            return _finding(judge, failure, reruns, is_steady and not shrinker.ran_out_of_time)
        is_steady = False


def _investigate_timeout(
    judge: Judge, oracle: Oracle, failure: Trial, budget: float, usual_seconds: float
) -> Finding | None:
    """Shrink under a short limit, to save waiting. Only a time-out under the full limit is reported."""
    for candidate, is_minimal in _timeout_candidates(judge, oracle, failure, budget, 0.15 + 3 * usual_seconds):
        if len(candidate.cases) <= MOST_CASES_IN_A_TIMEOUT or _halves_are_quick(judge, candidate):
            reruns = _rerun(judge, oracle, candidate, 2)
            if failed := next((trial for trial in reruns if trial.fault), None):
                return _finding(judge, failed, reruns, is_minimal, seen_before=candidate is failure)
    return None


def _timeout_candidates(
    judge: Judge, oracle: Oracle, failure: Trial, budget: float, short_limit: float
) -> Iterator[tuple[Trial, bool]]:
    """A busy machine can make a small input miss the short limit, so that gets a second try with a longer one."""
    for limit in (short_limit, 4 * short_limit):
        shrinker = Shrinker(judge, oracle, failure, budget, time_limit=min(limit, judge.runner.program.time_limit))
        shrunk = shrinker.shrink()
        if shrunk.cases == failure.cases:
            yield failure, not shrinker.ran_out_of_time
            return
        yield shrunk, not shrinker.ran_out_of_time
        if shrinker.size(shrunk.cases) > SMALL_ENOUGH:
            break
    yield failure, False


def _halves_are_quick(judge: Judge, failure: Trial) -> bool:
    """If so, the batch hangs, and is not just slow for being long."""
    middle = len(failure.cases) // 2
    halves = judge.trials([failure.cases[:middle], failure.cases[middle:]], judge.runner.program.time_limit / 5)
    return not any(trial.fault for trial in list(halves))


def _rerun(judge: Judge, oracle: Oracle, failure: Trial, times: int) -> list[Trial]:
    """With answers worked out afresh, for exactly these spellings."""
    cases = tuple(oracle.case(case.position, thorough=len(failure.cases) <= 2) for case in failure.cases)
    if judge.expected(cases) != judge.expected(failure.cases):
        raise GrundyError(f"the problem's respell changed the answer to:\n{judge.input(cases)}")
    return list(judge.trials([cases] * times))


def _finding(judge: Judge, failure: Trial, reruns: list[Trial], is_minimal: bool, seen_before: bool = True) -> Finding:
    problem, cases = judge.problem, reruns[0].cases
    failures, runs = sum(trial.fault is not None for trial in reruns) + seen_before, len(reruns) + seen_before
    assert failure.fault is not None
    kind, detail = failure.fault, failure.detail
    if len(cases) > 1 and failures == runs and not any(t.fault for t in judge.trials((case,) for case in cases)):
        kind, detail = Kind.CARRY_OVER, f"each case passes alone, but in one file {detail}"
    case = cases[-1 if failure.wrong_case is None else failure.wrong_case]
    move = case.answer.move if case.searched or not case.answer.first_wins else problem.winning_move(case.position)
    breach = problem.breach(case.position)
    return Finding(
        legal=breach is None,
        kind=kind,
        input=judge.input(cases),
        expected=judge.expected(cases),
        got=failure.run.output[: MOST_SHOWN + len(judge.expected(cases))],
        detail=detail,
        stderr=failure.run.errors,
        breach=breach,
        size=sum(problem.size(each.position) for each in cases),
        expected_by="search" if all(each.searched for each in cases) else "solver",
        move=None if move is None else problem.describe_move(case.position, move),
        minimal=is_minimal and failures == runs and problem.gives("smaller"),
        failures=failures,
        runs=runs,
        position=case.position,
    )
