"""Evidence from Z3 on bounded instances. What Z3 finds counts only once exhaustive search confirms it."""

from functools import reduce

from grundy.graphs import cycle
from grundy.matches import Match
from grundy.problems.cf455b import PROBLEM as CF455B
from grundy.problems.hackenbush import PROBLEM as HACKENBUSH
from grundy.proofs.bounded.cycles import arithmetic_faults, cycle_has_value
from grundy.proofs.bounded.tries import ROWS, SymbolicTrie
from grundy.solver import steps
from grundy.verification.evidence import Counterexample, Outcome
from grundy.verification.graph_search import searched_value

UNCONFIRMED = "search does not confirm what Z3 found, so one of them is wrong: "


def match_table(alphabet: str, depth: int, most_rounds: int) -> Outcome:
    trie, outcome = SymbolicTrie(alphabet, depth), Outcome(note="each of the four cases occurs")
    for row in ROWS:
        words = trie.smallest(trie.in_row(*row))
        answer = CF455B.search(Match(words, 1)) if words else None
        if answer is None or (answer.can_win, answer.can_lose) != row:
            return Outcome(fault=f"no trie was confirmed to have can_win, can_lose = {row}")
    for rounds in range(1, most_rounds + 1):
        outcome.cases += 1
        if words := trie.disagreement(steps.first_wins_match, rounds):
            match = Match(tuple(words), rounds)
            answer = CF455B.search(match)
            if answer.first_wins == steps.first_wins_match(bool(answer.can_win), bool(answer.can_lose), rounds):
                return Outcome(fault=f"{UNCONFIRMED}{match}")
            detail = f"Z3 and search find that the first player {'wins' if answer.first_wins else 'loses'}"
            outcome.add(Outcome(counterexample=Counterexample.of(CF455B, match, f"{detail}; the table disagrees")))
    return outcome


def _solver_cycle_value(length: int) -> int:
    return reduce(lambda total, _: steps.add_cycle_edge(total), range(length), 0)


def cycle_parity(longest: int) -> Outcome:
    for length in range(1, longest + 1):
        claimed = _solver_cycle_value(length)
        if not cycle_has_value(length, claimed):
            value = searched_value(cycle(length).edges)
            if value == claimed:
                return Outcome(fault=f"{UNCONFIRMED}the cycle of length {length}")
            detail = f"Z3 rejects the solver's value {claimed}, and search finds {value}"
            return Outcome(length, Counterexample.of(HACKENBUSH, (cycle(length),), detail))
    return Outcome(longest)


def cycle_arithmetic() -> Outcome:
    faults = arithmetic_faults(even_value=_solver_cycle_value(2), odd_value=_solver_cycle_value(1))
    broken = [f"'{step}' fails at length {length}" for step, length in faults.items() if length is not None]
    return Outcome(len(faults), fault="; ".join(broken))
