"""Track how near the statement's limits answers were judged."""

import math
from typing import NamedTuple

from grundy.answers.referee import Answered
from grundy.brute.outcomes import Outcome
from grundy.inputs.supply import Supply
from grundy.inputs.survey import Limit
from grundy.model.answer import WINNERS
from grundy.model.positions import magnitude

NEAR = 10  # an input is near a limit from a tenth of it
OWN_SIZE = Limit("own size", is_count=True)
POSITION = Limit("position the total of a position's numbers", is_count=False)
ANY_OUTCOME = None  # of an answer that only an oracle knows


class Shortfall(NamedTuple):
    """A limit that no judged input came near, or none with a certain winner."""

    limit: Limit
    bound: int
    reached: int
    tried: int  # the greatest that was run at all
    winner: str = ""  # as a clause, such as "the first player wins"


class LimitsReached:
    """The greatest magnitude, for each limit and each outcome, at which an answer was judged."""

    def __init__(self, supply: Supply, has_oracle: bool, has_solver: bool) -> None:
        self._only_searches = not (has_oracle or has_solver)
        self._hardest = {True: 0, False: 0}  # the greatest magnitude of a position, by whether it had an answer
        self._supply, self._has_oracle = supply, has_oracle
        self._judged: dict[Limit, dict[object, int]] = {}
        self._tried: dict[Limit, int] = {}
        self._outcomes: dict[Outcome, None] = {}
        self._unjudged_near: set[Limit] = set()

    @property
    def bounds(self) -> dict[Limit, int]:
        """Give the statement's limits. A game that measures its own inputs may state them by `largest`."""
        statement, given, invented = self._supply
        largest = statement.game.generators.largest
        own = {OWN_SIZE: largest} if largest and (statement.format.size or given.largest) else {}
        cap = statement.format.total_size or math.inf
        limits = invented.survey.limits.items() if invented else ()
        return own | {
            limit: int(min(bound, cap)) if limit.is_count else bound for limit, bound in limits if bound > NEAR
        }

    def record(self, answered: Answered, size: int) -> None:
        """Note a case, with its own size or the size that a generator was asked for."""
        statement, _, invented = self._supply
        transcript = statement.transcript_of(answered.case) if invented else None
        reach = {OWN_SIZE: size} | (invented.survey.reach(transcript) if invented and transcript else {})
        if self._only_searches:
            is_judged = answered.answer is not None
            self._hardest[is_judged] = max(self._hardest[is_judged], magnitude(answered.case.position))
        outcomes = [] if answered.answer is None else answered.answer.plain.outcomes
        self._outcomes |= dict.fromkeys(outcomes)
        for limit, number in reach.items():
            self._tried[limit] = max(self._tried.get(limit, 0), number)
            if answered.answer is not None or self._has_oracle:
                judged = self._judged.setdefault(limit, {})
                judged |= {each: max(judged.get(each, 0), number) for each in (*outcomes, ANY_OUTCOME)}
            elif number * NEAR >= self.bounds.get(limit, 0):
                self._unjudged_near.add(limit)

    def greatest(self) -> dict[Limit, int]:
        """Give the greatest magnitude that was judged for each limit of `read`."""
        return {
            limit: max(self._judged[limit].values())
            for limit in self.bounds
            if limit in self._judged and limit != OWN_SIZE
        }

    def shortfalls(self) -> list[Shortfall]:
        """List the limits that were missed. Large numbers may make small positions, so those must be large too."""
        shortfalls, judged, unjudged = [*filter(None, map(self.shortfall, self.bounds))], *self._hardest.values()
        if not shortfalls and self.bounds and judged * NEAR < unjudged:
            return [Shortfall(POSITION, unjudged, judged, unjudged)]
        return shortfalls

    def shortfall(self, limit: Limit) -> Shortfall | None:
        """Say how far short of a limit the judged inputs fell, or give None if they came near it.

        Where some inputs near a limit had no answer, those that had one may be only the trivial ones. So there, each
        outcome that occurs at all must have been judged near the limit.
        """
        bound, judged, tried = self.bounds[limit], self._judged.get(limit, {}), self._tried.get(limit, 0)
        if (reached := max(judged.values(), default=0)) * NEAR < bound:
            return Shortfall(limit, bound, reached, tried)
        for outcome in self._outcomes if limit in self._unjudged_near else ():
            if judged.get(outcome, 0) * NEAR < bound:
                return Shortfall(limit, bound, judged.get(outcome, 0), tried, WINNERS[outcome])
        return None
