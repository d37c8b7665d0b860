"""Hold the XOR of a Sum's parts, and the values and periods of octal games, to searches that use no theory."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any

from grundy.answers.searching import searcher_for
from grundy.brute.search import Search
from grundy.brute.sums import Sum, after_move
from grundy.games.heap_games.codes import Octal
from grundy.loading.loader import load
from grundy.model.game import Game
from grundy.proofs.impartial.octal import Period, require_periodic_for_ever
from grundy.proofs.logic.terms import ProofError
from grundy.solver.heap_games.octal import extend_values, lasting_period
from grundy.verification.evidence import Tally


def heap_lists(stones: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Give each way to share out exactly this many stones among heaps of at most `largest`."""
    if not stones:
        yield ()
    for first in range(1, min(stones, largest) + 1):
        yield from ((first, *rest) for rest in heap_lists(stones - first, first))


def whole_against_parts(game: Game[Any], most: int) -> Tally:
    """Compare the value and all the winning moves, in every Sum of heaps with up to `most` stones in all."""
    whole, by_parts = Search(game.options), searcher_for(load(game).rules)
    outcome = Tally()
    for heaps in (heaps for stones in range(most + 1) for heaps in heap_lists(stones, stones)):
        outcome.cases += 1
        position = Sum(*heaps)
        value = whole.value(position)
        moves = {
            (index + 1, option)
            for index, heap in enumerate(heaps)
            for option in game.options(heap)
            if not whole.value(after_move(heaps, index, option))
        }
        claimed = by_parts.search(position)
        if claimed.answer.value != value:
            outcome.fault = f"in {game.name}, {position} has the value {value}, but XOR gives {claimed.answer.value}"
        elif moves != {(move.part, move.option) for move in claimed.winning_moves or ()}:
            outcome.fault = f"in {game.name}, XOR does not give the winning moves of {position}"
        if outcome.fault:
            break
    return outcome


def passing_periods(digits: Sequence[int], values: "array[int]") -> Iterator[tuple[int, int]]:
    """Give each period that passes the window of the Guy-Smith theorem, after its least preperiod."""
    for period in range(1, len(values) // 2 + 1):
        breaks = (n for n in reversed(range(len(values) - period)) if values[n] != values[n + period])
        preperiod = next(breaks, -1) + 1
        try:
            require_periodic_for_ever(digits, Period(tuple(digits), values, preperiod, period))
        except ProofError:
            continue
        yield preperiod, period


def _octal_fault(digits: Sequence[int], searched: int, counts: Sequence[int], far: int) -> str:
    game: Game[Any] = Octal(digits)
    values, whole = array("H"), Search(game.options)
    extend_values(digits, values, far)
    for heap in range(searched + 1):
        if (value := whole.value(Sum(heap))) != values[heap]:
            return f"a heap of {heap} has the value {value}, but the solver gives {values[heap]}"
    for count in counts:
        passing = list(passing_periods(digits, values[:count]))
        for preperiod, period in passing:
            if values[preperiod:-period] != values[preperiod + period :]:
                return f"period {period} from {preperiod} passes the window, but does not last"
        if lasting_period(values[:count], len(digits) - 1) != next(iter(passing), None):
            return f"the solver does not give the least period that {count} values show to last"
    return ""


def values_and_periods(codes: Sequence[Sequence[int]], searched: int, counts: Sequence[int], far: int) -> Tally:
    """Compare the solver's values with search up to `searched` stones. Compare the period that it finds in each count
    of values with a trial of every period, and follow all that pass the window through `far` values."""
    outcome = Tally()
    for digits in codes:
        outcome.cases += 1
        if fault := _octal_fault(digits, searched, counts, far):
            outcome.fault = f"in {Octal(digits).name}, {fault}"
            break
    return outcome
