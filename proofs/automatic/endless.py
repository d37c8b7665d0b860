"""Show that play need not end, starting from a move that some measure failed to lower."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import islice

from grundy.proofs.automatic.engines import Engines
from grundy.proofs.impartial.accepting import Accepted
from grundy.proofs.impartial.conditions import Condition, ProofCase
from grundy.proofs.logic.terms import ProofError, Term
from grundy.proofs.programs.formulas import conjunction
from grundy.proofs.programs.games import Point, TranslatedRules, applied
from grundy.proofs.programs.running import TooLongError

MAX_VISITED, MAX_OPTIONS = 200, 30  # in looking for a cycle: positions, and options of each

Numbers = tuple[int, ...]
Edge = tuple[Numbers, Numbers]  # a position, and a part of one of its options


class EndlessPlayError(Exception):
    """Play from `start` need not end.

    A move adds `step` again and again, or play comes back if that is all 0. With no step, play can stay for ever
    among the positions whose numbers are at least those of `start`.
    """

    def __init__(self, start: Numbers, step: Numbers | None) -> None:
        self.start, self.step = start, step


def raise_if_repeated(rules: TranslatedRules, edge: Edge, engines: Engines) -> None:
    """Raise EndlessPlayError if the move can be repeated for ever, or taken back."""
    before, after = edge
    step, turns = tuple(b - a for a, b in zip(before, after, strict=True)), rules.names.fresh("turns")
    start: Sequence[Term | int]
    end: Sequence[Term | int]
    if min(step, default=0) < 0:
        start, end, step = after, before, (0,) * len(step)
    else:
        start = [Term(number) + rise * turns for number, rise in zip(before, step, strict=True)]
        end = [each + rise for each, rise in zip(rules.variables, step, strict=True)]
    if _always_has_a_move(rules, engines, _equal(rules.variables, start), lambda part: _equal(part, end), turns):
        raise EndlessPlayError(before, step)


def raise_if_on_a_cycle(rules: TranslatedRules, edge: Edge) -> None:
    """Raise EndlessPlayError if a short search finds play that comes back to where the move began."""
    (before, after), options = edge, rules.options_at()
    nearest, seen = [(0, after)], {after}
    for _ in range(MAX_VISITED):
        if not nearest:
            return
        with suppress(TooLongError):
            for parts in islice(options(*heappop(nearest)[1]), MAX_OPTIONS):
                if before in parts:
                    raise EndlessPlayError(before, (0,) * len(before))
                for part in {part for part in parts if len(part) == len(before)} - seen:
                    seen.add(part)
                    heappush(nearest, (sum(abs(a - b) for a, b in zip(part, before, strict=True)), part))


def raise_if_it_stays_large(rules: TranslatedRules, start: Numbers, engines: Engines) -> None:
    """Raise EndlessPlayError if each position that is no smaller than `start` has a move to another such."""

    def is_large(point: Point) -> Term:
        return conjunction(each >= least for each, least in zip(point, start, strict=True))

    large = conjunction([applied(rules.is_position, rules.variables), is_large(rules.variables)])
    if _always_has_a_move(rules, engines, large, is_large):
        raise EndlessPlayError(start, None)


def _equal(point: Point, other: Sequence[Term | int]) -> Term:
    return conjunction(a == b for a, b in zip(point, other, strict=True))


def _always_has_a_move(
    rules: TranslatedRules, engines: Engines, where: Term, is_target: Callable[[Point], Term], *more_variables: Term
) -> bool:
    cases = tuple(
        ProofCase(tuple(index.variable for index in move.indices), conjunction([move.guard, is_target(part)]))
        for move in rules.moves
        for part in move.parts
        if len(part) == len(rules.variables)
    )
    variables = (*rules.variables, *more_variables)
    with suppress(ProofError):
        goes_on = Condition("play_goes_on", "Play can go on.", variables, where, cases, needs_a_case=True)
        return isinstance(engines.settle(goes_on), Accepted)
    return False
