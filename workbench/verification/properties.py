"""Make checks that Hypothesis drives: of a solver against search, and of laws on inputs too big to search."""

import tempfile
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from hypothesis import HealthCheck, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from grundy.verification.evidence import Check, CheckMethod, Counterexample, Piece, Tally, smallest

SEED = 455_3710
LARGE = 1000
LAW_EXAMPLES = 60


Examine = Callable[[Any], Counterexample | None]


def property_check(
    bound: str, examples: int, strategy: Callable[[], st.SearchStrategy[Any]], examine: Examine
) -> Check:
    """Make a check that examines what a strategy draws. The strategy is built in the worker that runs it."""
    return Check(CheckMethod.PROPERTY, bound, [Piece(partial(_run_property, examples, strategy, examine))])


def law_check(bound: str, law: Callable[[Random, int], Counterexample | None]) -> Check:
    """Make a check in which Hypothesis draws a size and a seed, from which the law builds a large input."""
    return property_check(
        f"the solver against itself: {bound}", LAW_EXAMPLES, _sizes_and_seeds, partial(_apply_law, law)
    )


def _sizes_and_seeds() -> st.SearchStrategy[tuple[int, int]]:
    return st.tuples(st.integers(min_value=1, max_value=LARGE), st.integers(min_value=0, max_value=2**32))


def _apply_law(law: Callable[[Random, int], Counterexample | None], drawn: tuple[int, int]) -> Counterexample | None:
    size, seed_number = drawn
    return law(Random(seed_number), size)


class _CounterexampleError(Exception):
    pass


def _run_property(examples: int, strategy: Callable[[], st.SearchStrategy[Any]], examine: Examine) -> Tally:
    outcome = Tally()

    @seed(SEED)
    @settings(
        max_examples=examples,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    @given(strategy())
    def holds(example: Any) -> None:
        outcome.cases += 1
        if found := examine(example):
            outcome.counterexample = smallest([outcome.counterexample, found])
            raise _CounterexampleError

    with tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)  # keeps .hypothesis/ out of the user's working folder
        try:
            holds()
        except _CounterexampleError:
            pass
        finally:
            set_hypothesis_home_dir(None)
    return outcome
