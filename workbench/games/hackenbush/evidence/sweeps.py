"""The sweeps that serve as evidence."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product

from grundy.brute.enumeration.trees import rooted_trees
from grundy.brute.hackenbush.multigraphs import rooted_multigraphs
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.evidence import comparisons
from grundy.games.hackenbush.evidence.searches import Edges, searched_value
from grundy.games.hackenbush.families import FAMILIES, graph_cases
from grundy.games.hackenbush.graphs import Graph, cycle
from grundy.judges.hackenbush import PROBLEM as HACKENBUSH
from grundy.judges.hdu3590 import PROBLEM as HDU3590
from grundy.model.errors import GrundyError
from grundy.verification.conjectures import hold_rule
from grundy.verification.evidence import Check, CheckMethod, Counterexample, Piece, Tally
from grundy.verification.families import Family
from grundy.verification.sweeps import AGAINST_SEARCH, Sweep

Rule = Callable[[Edges], int | bool]
MAX_LABELLED_VERTICES, LABELLED_SHARD = 8, 2**20
MAX_COPIES = 6


def _pairs(edges: int, part: int, parts: int) -> Iterator[tuple[Edges, Edges]]:
    splits = (product(rooted_multigraphs(n), rooted_multigraphs(edges - n)) for n in range(edges // 2 + 1))
    return islice((pair for pairs in splits for pair in pairs), part, None, parts)


def _bundled_trees(edges: int, part: int, parts: int) -> Iterator[Bundled]:
    weighted = product(rooted_trees(edges), product(range(1, MAX_COPIES + 1), repeat=edges))
    return (Bundled(Graph.of(tree), copies) for tree, copies in islice(weighted, part, None, parts))


def _cycles(edges: int, part: int, parts: int) -> list[Edges]:
    return [cycle(edges).edges] if part == 0 else []


def _cycle_has_its_parity(edges: Edges) -> Counterexample | None:
    if (value := searched_value(edges)) != len(edges) % 2:
        return Counterexample.of(HACKENBUSH, (Graph.of(edges),), f"search finds the value {value}")
    return comparisons.graph_value(edges)


TREES = Sweep(FAMILIES["trees"], comparisons.graph_value_in_sweep, AGAINST_SEARCH, one_shard_up_to=10)
MULTIGRAPHS = Sweep(FAMILIES["multigraphs"], comparisons.graph_value_in_sweep, AGAINST_SEARCH, one_shard_up_to=6)
MERGES = Sweep(
    FAMILIES["multigraphs"], comparisons.merging_keeps_value, "searched before and after each merge", one_shard_up_to=6
)
PAIRS = Sweep(
    Family("pairs of rooted multigraphs", _pairs, growth=4),
    comparisons.sum_of_two,
    "searched as one game and apart",
    one_shard_up_to=5,
)
CYCLES = Sweep(Family("cycles", _cycles, growth=1), _cycle_has_its_parity, AGAINST_SEARCH, one_shard_up_to=0)

GRAPH_MOVES = Sweep(
    FAMILIES["multigraphs"], comparisons.graph_moves, "a cut to each smaller value, searched", one_shard_up_to=6
)
MISERE_TREES = Sweep(
    FAMILIES["trees"], comparisons.misere_winner, f"winner and move, {AGAINST_SEARCH}", one_shard_up_to=10
)
MISERE_STALKS = Sweep(
    FAMILIES["multigraphs"],
    comparisons.misere_winner_on_a_stalk,
    "on a ground edge, beside heaps of 0 to 2",
    one_shard_up_to=5,
    cases_each=3,
)
BUNDLES = Sweep(
    Family("weighted trees", _bundled_trees, growth=20),
    comparisons.bundled_value,
    f"with weights of 1 to {MAX_COPIES}, {AGAINST_SEARCH}",
    one_shard_up_to=2,
)


def labelled_graphs(vertices: int) -> Check:
    """Check every labelled simple graph on this many vertices. Isolated vertices bring in all smaller graphs."""
    if not 1 <= vertices <= MAX_LABELLED_VERTICES:
        raise GrundyError(f"labelled graphs can be searched on 1 to {MAX_LABELLED_VERTICES} vertices")
    count = 2 ** math.comb(vertices, 2)
    ranges = [(start, min(start + LABELLED_SHARD, count)) for start in range(0, count, LABELLED_SHARD)]
    pieces = [Piece(partial(_run_labelled, vertices, *bounds)) for bounds in ranges]
    bound = f"all labelled simple graphs on {vertices} vertices, compiled {AGAINST_SEARCH}"
    return Check(CheckMethod.EXHAUSTIVE, bound, pieces, {"the number of graphs": count})


def _run_labelled(vertices: int, start: int, stop: int) -> Tally:
    from grundy.games.hackenbush.evidence.labelled import compare_subsets, complete_graph, searched_values

    solved, wrong, value = compare_subsets(vertices, start, stop)
    outcome = Tally(solved, tally=Counter({"the number of graphs": solved}))
    if wrong >= 0:
        graph = Graph.of(edge for index, edge in enumerate(complete_graph(vertices)) if wrong >> index & 1)
        detail = f"the value: search finds {searched_values(vertices)[wrong]}, the compiled solver says {value}"
        outcome.counterexample = Counterexample.of(HACKENBUSH, (graph,), detail)
    return outcome


# What `grundy sweep` offers, each from its bound
SWEEPS: dict[str, Callable[[int], Check]] = {
    "trees": TREES.check,
    **{
        name: Sweep(FAMILIES[name], comparisons.graph_value_in_sweep, AGAINST_SEARCH, one_shard_up_to=7).check
        for name in ("christmas-trees", "cacti", "simple-cacti")
    },
    "misere-trees": MISERE_TREES.check,
    "multigraphs": MULTIGRAPHS.check,
    "simple-graphs": labelled_graphs,
}


def rule_check(rule: Rule, family: str, most: int, misere: bool = False) -> Check:
    """Hold a rule to search just as a user's own would be."""
    bound = f"all {FAMILIES[family].noun} of up to {most} edges, {rule.__name__.replace('_', '-')} against search"
    return Check(CheckMethod.EXHAUSTIVE, bound, [Piece(partial(_run_rule, rule, family, most, misere))])


def _run_rule(rule: Rule, family: str, most: int, misere: bool) -> Tally:
    result = hold_rule(rule, graph_cases(family, most), misere, has_values=True)
    if result:
        return Tally(result.cases)
    detail = f"the rule says {result.claimed}, search finds {result.actual}"
    if misere:
        detail = f"search finds that the {'first' if result.actual else 'second'} player wins; the rule disagrees"
    return Tally(
        result.cases, Counterexample.of(HDU3590 if misere else HACKENBUSH, (Graph.of(result.counterexample),), detail)
    )
