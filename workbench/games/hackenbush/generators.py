"""Seeded random positions of a given size, and random spellings of a position."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from grundy.games.hackenbush.graphs import Edge, Graph
from grundy.inputs.graph_shapes import drawn_tree
from grundy.solver.hackenbush.spanning import GROUND


def random_tree(rng: Random, edges: int) -> list[Edge]:
    """Make a tree, which may be anything from a bush to a path."""
    return tree_edges(drawn_tree(rng, edges + 1, shape=None))


def tree_edges(parents: Sequence[int]) -> list[Edge]:
    """Give the edges of a tree whose vertices count from 0, with the root as the ground."""
    return [(parent + GROUND, child) for child, parent in enumerate(parents, start=GROUND + 1)]


def random_cactus(rng: Random, vertices: int, *, growth_on_cycles: bool = False) -> list[Edge]:
    """Make a cactus, one bridge or cycle at a time. With no growth on its cycles, it is legal in POJ 3710."""
    edges: list[Edge] = []
    sites, used = [1], 1
    cycle_rate, longest, reach = (
        rng.random(),
        rng.choice([2, 3, 5, 9, vertices]),
        rng.choice([2, 5, vertices]),
    )
    while used < vertices:
        site = rng.choice(sites[-reach:])
        is_cycle = rng.random() < cycle_rate
        added = min(rng.randint(1, max(1, longest - 1)), vertices - used) if is_cycle else 1
        fresh = list(range(used + 1, used + added + 1))
        walk = [site, *fresh, site] if is_cycle else [site, *fresh]
        edges += pairwise(walk)
        used += added
        if growth_on_cycles or not is_cycle:
            sites += fresh
    return edges


def random_multigraph(rng: Random, edges: int) -> list[Edge]:
    """Make a connected graph with loops and parallel edges. Most are sparse, as bridges make the value interesting."""
    extra = min(edges, round(edges * rng.choice([0.05, 0.15, 0.3, 0.7]) + rng.random()))
    graph = random_tree(rng, edges - extra)
    tree, vertices = graph.copy(), len(graph) + 1
    for _ in range(extra):
        a = b = rng.randint(1, vertices)
        if rng.random() < 0.2:
            b = rng.randint(1, vertices)
        else:
            for _ in range(rng.randint(0, 5)):
                b = tree[b - 2][0] if b > 1 else b
        graph.append((a, b))
    return graph


def random_any_graph(rng: Random, edges: int) -> list[Edge]:
    """Make a connected multigraph at the ground, and add edges anywhere, so that some parts may have fallen."""
    loose = rng.randint(0, max(0, edges - 1))
    graph = random_multigraph(rng, edges - loose)
    used = Graph.of(graph).vertices
    for _ in range(loose):
        a = rng.randint(1, used + 1)
        b = rng.randint(1, max(a, used) + 1)
        graph.append((a, b))
        used = max(used, a, b)
    return graph


def shuffled_numbers(rng: Random, above_ground: Sequence[int]) -> dict[int, int]:
    """Map each of these vertices to another of them at random, and the ground to itself."""
    return {GROUND: GROUND} | dict(zip(above_ground, rng.sample(above_ground, len(above_ground)), strict=True))


def respell_edges(rng: Random, edges: Sequence[Edge], above_ground: Sequence[int] | None = None) -> list[Edge]:
    """Shuffle and turn the edges, and permute the vertices above the ground: by default, those that edges touch."""
    if above_ground is None:
        above_ground = sorted({vertex for edge in edges for vertex in edge} - {GROUND})
    number = shuffled_numbers(rng, above_ground)
    turned = [(number[a], number[b]) if rng.random() < 0.5 else (number[b], number[a]) for a, b in edges]
    rng.shuffle(turned)
    return turned


def respell_graph(rng: Random, graph: Graph) -> Graph:
    """Give the same position, with the vertices renumbered and the edges shuffled and turned."""
    edges = respell_edges(rng, graph.edges, range(2, graph.vertices + 1))
    return Graph(graph.vertices, Graph.of(edges).ends)


def maybe_add_fallen_edge(rng: Random, graph: Graph) -> Graph:
    """One time in five, add an edge or a loop that does not reach the ground, and so leaves the game as it is."""
    if rng.random() >= 0.2:
        return graph
    return Graph(graph.vertices + 2, (*graph.ends, graph.vertices + 1, graph.vertices + rng.randint(1, 2)))
