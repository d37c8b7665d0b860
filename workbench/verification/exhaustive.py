"""The sweeps that serve as evidence."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product

from grundy.brute.multigraphs import rooted_multigraphs
from grundy.conjecture import check_rule
from grundy.families import FAMILIES, Family
from grundy.graphs import Graph, cycle
from grundy.problems.hackenbush import PROBLEM as HACKENBUSH
from grundy.verification import comparisons
from grundy.verification.comparisons import Edges
from grundy.verification.evidence import Check, Counterexample, Method, Outcome, Piece
from grundy.verification.sweeps import Sweep

Rule = Callable[[Edges], int | bool]
AGAINST_SEARCH = "solver against search"


def _pairs(edges: int, part: int, parts: int) -> Iterator[tuple[Edges, Edges]]:
    splits = (product(rooted_multigraphs(n), rooted_multigraphs(edges - n)) for n in range(edges // 2 + 1))
    return islice((pair for pairs in splits for pair in pairs), part, None, parts)


def _cycles(edges: int, part: int, parts: int) -> list[Edges]:
    return [cycle(edges).edges] if part == 0 else []


def _cycle_has_its_parity(edges: Edges) -> Counterexample | None:
    if (value := comparisons.searched_value(edges)) != len(edges) % 2:
        return Counterexample.of(HACKENBUSH, (Graph.of(edges),), f"search finds the value {value}")
    return comparisons.graph_value(edges)


TRIES = Sweep(
    FAMILIES["tries"],
    comparisons.match_winners,
    f"for k = 1 to {comparisons.MOST_ROUNDS}, {AGAINST_SEARCH}",
    one_shard_up_to=10,
    cases_each=comparisons.MOST_ROUNDS,
)
TREES = Sweep(FAMILIES["trees"], comparisons.graph_value, AGAINST_SEARCH, 9)
MULTIGRAPHS = Sweep(FAMILIES["multigraphs"], comparisons.graph_value, AGAINST_SEARCH, 6)
MERGES = Sweep(FAMILIES["multigraphs"], comparisons.merging_keeps_value, "searched before and after each merge", 6)
PAIRS = Sweep(
    Family("pairs of rooted multigraphs", _pairs, 4),
    comparisons.sum_of_two,
    "searched as one game and apart",
    5,
)
CYCLES = Sweep(Family("cycles", _cycles, 1), _cycle_has_its_parity, AGAINST_SEARCH, 0)

GRAPH_MOVES = Sweep(FAMILIES["multigraphs"], comparisons.graph_moves, "a cut to each smaller value, searched", 6)
MATCH_MOVES = Sweep(
    FAMILIES["tries"],
    comparisons.match_moves,
    f"for k = 1 to {comparisons.MOST_ROUNDS}, {AGAINST_SEARCH}",
    8,
    comparisons.MOST_ROUNDS,
)


def rule_check(rule: Rule, family: str, most: int, misere: bool = False) -> Check:
    """Hold a rule to search just as a user's own would be."""
    bound = f"all {FAMILIES[family].noun} of up to {most} edges, {rule.__name__.replace('_', '-')} against search"
    return Check(Method.EXHAUSTIVE, bound, [Piece(partial(_run_rule, rule, family, most, misere))])


def _run_rule(rule: Rule, family: str, most: int, misere: bool) -> Outcome:
    result = check_rule(rule, family, most, misere=misere)
    if result:
        return Outcome(result.cases)
    detail = f"the rule says {result.claimed}, search finds {result.actual}"
    return Outcome(result.cases, Counterexample.of(HACKENBUSH, (Graph.of(result.counterexample),), detail))
