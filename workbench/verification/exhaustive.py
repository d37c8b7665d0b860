"""The sweeps that serve as evidence."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from grundy.brute.multigraphs import rooted_multigraphs
from grundy.families import FAMILIES, Family
from grundy.graphs import Graph, cycle
from grundy.problems.hackenbush import PROBLEM as HACKENBUSH
from grundy.verification import comparisons, false_rules
from grundy.verification.comparisons import Edges
from grundy.verification.evidence import Counterexample
from grundy.verification.sweeps import Sweep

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


def _drop_even_cycles(edges: Edges) -> Counterexample | None:
    claimed, value = false_rules.drop_even_cycles(edges), comparisons.searched_value(edges)
    detail = f"the rule says {claimed}, search finds {value}"
    return Counterexample.of(HACKENBUSH, (Graph.of(edges),), detail) if claimed != value else None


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

_rule_sweep = partial(
    Sweep, examine=_drop_even_cycles, what="the drop-even-cycles rule against search", one_shard_up_to=8
)
DROP_ON_LEGAL_SHAPES = _rule_sweep(FAMILIES["christmas-trees"])
DROP_ON_CACTI = _rule_sweep(FAMILIES["cacti"])
DROP_ON_SIMPLE_CACTI = _rule_sweep(FAMILIES["simple-cacti"])
