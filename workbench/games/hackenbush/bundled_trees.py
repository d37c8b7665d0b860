"""Small, random and awkward trees whose edges come in bundles, to try a program on."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random

from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.extremes import extreme_trees
from grundy.games.hackenbush.families import family_in_order
from grundy.games.hackenbush.generators import random_tree
from grundy.games.hackenbush.graphs import path
from grundy.inputs.order import WRAPPING


def small_bundled_trees() -> Iterator[Bundled]:
    """Give each tree that has an edge, smallest first, with 1 to 3 copies in each bundle."""
    trees = islice(family_in_order("trees"), 1, None)
    return (Bundled(tree, copies) for (tree,) in trees for copies in product((1, 2, 3), repeat=tree.size))


def random_bundled_tree(rng: Random, vertices: int, max_copies: int) -> Bundled:
    """Make a tree with a random share of single edges, which are its only bridges."""
    single_rate, most = rng.random(), rng.choice([3, 10, max_copies])
    return Bundled.of(
        (a, b, 1 if rng.random() < single_rate else rng.randint(2, most)) for a, b in random_tree(rng, vertices - 1)
    )


def extreme_bundled_trees(vertices: int, max_copies: int) -> Iterator[Bundled]:
    """Give awkward trees with the least and greatest bundles, and short paths whose first bundle overflows a type."""
    for tree, copies in product(extreme_trees(vertices), (1, max_copies - vertices % 2)):
        yield Bundled(tree, (copies,) * tree.size)
    if 2 < vertices < 10:
        singles = (1,) * (vertices - 2)
        yield from (Bundled(path(vertices - 1), (n + extra, *singles)) for n in WRAPPING for extra in (0, 1))
