"""Evidence from Z3 on cycles of bounded length. What Z3 finds counts only once exhaustive search confirms it."""

from functools import reduce

from grundy.games.hackenbush.evidence.searches import searched_value
from grundy.games.hackenbush.graphs import cycle
from grundy.judges.hackenbush import PROBLEM as HACKENBUSH
from grundy.proofs.hackenbush.bounded import arithmetic_faults, cycle_has_value
from grundy.solver.hackenbush import steps
from grundy.verification.evidence import Counterexample, Tally
from grundy.verification.proved import UNCONFIRMED


def _solver_cycle_value(length: int) -> int:
    return reduce(lambda total, _: steps.add_cycle_edge(total), range(length), 0)


def cycle_parity(longest: int) -> Tally:
    for length in range(1, longest + 1):
        claimed = _solver_cycle_value(length)
        if not cycle_has_value(length, claimed):
            value = searched_value(cycle(length).edges)
            if value == claimed:
                return Tally(fault=f"{UNCONFIRMED}the cycle of length {length}")
            detail = f"Z3 rejects the solver's value {claimed}, and search finds {value}"
            return Tally(length, Counterexample.of(HACKENBUSH, (cycle(length),), detail))
    return Tally(longest)


def cycle_arithmetic() -> Tally:
    faults = arithmetic_faults(even_value=_solver_cycle_value(2), odd_value=_solver_cycle_value(1))
    broken = [f"'{step}' fails at length {length}" for step, length in faults.items() if length is not None]
    return Tally(len(faults), fault="; ".join(broken))
