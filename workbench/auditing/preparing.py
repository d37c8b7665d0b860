"""Supply what a user's problem lacks for an audit: inputs made from its `read`, and a solver made from its rules."""

import math
from itertools import chain, islice
from random import Random
from typing import Any

from grundy.auditing.game_state import state_of
from grundy.brute.sums import Sum
from grundy.core.engine import gives
from grundy.core.game import Problem
from grundy.discovery.adopting import DISCOVERY_SECONDS, adopt_rule, lacks_solver
from grundy.inventing.problem import SampledProblem, with_invented_inputs

WITHIN_SEARCH = 2000  # combinations of an input's numbers
TRIAL_READS = 8
DISCOVERY_SHARE, MIN_DISCOVERY_SECONDS = 0.25, 4


def prepared(problem: Problem[Any], budget: float) -> Problem[Any]:
    """Give the problem to audit by. Looking for a rule may take a share of `budget` seconds more."""
    if not lacks_solver(problem):
        return with_invented_inputs(problem)
    own = getattr(problem, "own", None)
    as_loaded, sampled = state_of(own), with_invented_inputs(problem)
    inputs = sampled.inputs if isinstance(sampled, SampledProblem) else None
    highs = [high for site, (_, high) in inputs.widest.items() if site not in inputs.counts] if inputs else []
    has_large_hooks = gives(problem, "random") or gives(problem, "extremes")
    if not has_large_hooks and math.prod(high + 1 for high in highs) <= WITHIN_SEARCH:
        return sampled
    trial_inputs = chain([None], islice(inputs.limits(Random(0)), TRIAL_READS) if inputs else ())
    if any(state_of(own) != as_loaded for _ in trial_inputs):
        problem.why_no_rule = "reading an input changes the game's own data, so the rules may vary"
        return sampled
    first = next(iter(sampled.positions()), None)
    has_sums = first is not None and type(sampled.underlying(first)[1]) is Sum
    seconds = min(max(DISCOVERY_SHARE * budget, MIN_DISCOVERY_SECONDS), DISCOVERY_SECONDS)
    adopt_rule(problem, has_sums, math.inf if has_large_hooks else sum(highs), seconds)
    return with_invented_inputs(problem) if problem.rule else sampled
