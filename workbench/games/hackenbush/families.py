"""Named families of small graphs, by number of edges. Each shape comes once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count

from grundy.brute.enumeration.trees import rooted_trees
from grundy.brute.hackenbush import shapes
from grundy.brute.hackenbush.multigraphs import is_canonical, rooted_multigraphs
from grundy.brute.hackenbush.rules import Hackenbush
from grundy.games.hackenbush.graphs import Edge, Graph, Graphs
from grundy.games.hackenbush.python_graphs import as_graph
from grundy.solver.hackenbush.spanning import GROUND
from grundy.verification.conjectures import RuleCase
from grundy.verification.families import ROOTED_TREES, Census, Family

ROOTED_MULTIGRAPHS = {
    "OEIS A339039": Census((1, 1, 2, 5, 13, 37, 114, 367, 1248, 4446, 16526), shapes.is_simple),
    "OEIS A339036": Census((1, 1, 3, 9, 30, 104, 390, 1518, 6208, 26372, 116221), shapes.is_loopless),
    "OEIS A007719": Census((1, 2, 4, 11, 30, 95, 328, 1211, 4779, 19902, 86682), partial(is_canonical, rooted=False)),
}


def _is_simple_cactus(edges: shapes.EdgeList) -> bool:
    return shapes.is_simple(edges) and shapes.is_cactus(edges)


FAMILIES = {
    "trees": Family("rooted trees", rooted_trees, growth=2.5, censuses=ROOTED_TREES),
    "christmas-trees": Family(
        "legal POJ 3710 shapes", partial(rooted_multigraphs, keep=shapes.is_christmas_tree), growth=3.0
    ),
    "cacti": Family("rooted cacti", partial(rooted_multigraphs, keep=shapes.is_cactus), growth=3.4),
    "simple-cacti": Family("rooted simple cacti", partial(rooted_multigraphs, keep=_is_simple_cactus), growth=2.9),
    "multigraphs": Family("rooted connected multigraphs", rooted_multigraphs, growth=3.8, censuses=ROOTED_MULTIGRAPHS),
}


def family_in_order(name: str) -> Iterator[Graphs]:
    return ((Graph.of(edges),) for size in count() for edges in FAMILIES[name].members(size, 0, 1))


def graph_cases(family: str | Iterable[Sequence[Edge]], max_edges: int) -> Iterator[RuleCase]:
    """Give the cases for a user's conjecture, from a family's name or from the user's own edge lists."""
    graphs: Iterable[Sequence[Edge]]
    if isinstance(family, str):
        graphs = (edges for size in range(max_edges + 1) for edges in FAMILIES[family].members(size, 0, 1))
    else:
        graphs = sorted(family, key=len)
        for edges in graphs:
            as_graph(edges, GROUND)  # which refuses a graph that lacks the ground
    for edges in graphs:
        if len(edges) <= max_edges:
            yield RuleCase(len(edges), (list(edges),), list(edges), Hackenbush(edges))
