"""A concrete model of the primitives, and concrete data to evaluate propositions on.

A game is the set of its options, and connection is found by breadth-first search.
"""

from functools import cache
from itertools import count, product
from random import Random

from evaluation import Array, Model

from grundy.brute.enumeration.trees import rooted_trees
from grundy.brute.hackenbush.multigraphs import rooted_multigraphs
from grundy.games.hackenbush.certifying import accepted_certificate
from grundy.games.hackenbush.graphs import Graph
from grundy.games.word_match.certifying import plain_certificate, words_as_lists
from grundy.games.word_match.matches import Match
from grundy.proofs.hackenbush import rules as hackenbush
from grundy.proofs.impartial import rules as impartial
from grundy.proofs.logic.terms import subterms
from grundy.proofs.word_match import vocabulary as word_match

EMPTY = ("empty",)
NOTHING = frozenset()
MAX_ASSIGNMENTS = 12_000


def graph(edges, ground=0):
    """None is an empty slot."""
    entries = frozenset((slot, ("edge", *edge)) for slot, edge in enumerate(edges) if edge)
    return "graph", ground, len(edges), Array(EMPTY, entries)


def edges_of(g):
    return [slot[1:] or None for slot in map(g[3].select, range(g[2]))]


def cut(g, e):
    return (*g[:3], g[3].store(e, EMPTY))


@cache
def paths(g):
    """For each grounded vertex, the first edge and the length of a path."""
    found, queue = {g[1]: (0, 0)}, [g[1]]
    for vertex in queue:
        for e, ends in enumerate(edges_of(g)):
            if ends and vertex in ends and (other := sum(ends) - vertex) not in found:
                found[other] = e, found[vertex][1] + 1
                queue.append(other)
    return found


def live_edges(g):
    return [e for e, ends in enumerate(edges_of(g)) if ends and ends[0] in paths(g)]


@cache
def game_of(g):
    return frozenset(game_of(cut(g, e)) for e in live_edges(g))


@cache
def grundy(p):
    return next(n for n in count() if n not in set(map(grundy, p)))


@cache
def height(p):
    return max(map(height, p), default=-1) + 1


@cache
def wins(p):
    return not all(map(wins, p))


@cache
def wins_misere(p):
    return not p or not all(map(wins_misere, p))


@cache
def beside(p, q):
    return frozenset({beside(r, q) for r in p} | {beside(p, r) for r in q})


def first(items, default=NOTHING):
    return next(iter(items), default)


MODEL = Model(
    {
        impartial.is_option: lambda p, q: q in p,
        impartial.height: height,
        impartial.wins: wins,
        impartial.winning_option: lambda p: first(q for q in p if not wins(q)),
        impartial.wins_misere: wins_misere,
        impartial.misere_option: lambda p: first(sorted(p, key=wins_misere)),
        impartial.grundy: grundy,
        impartial.option_with_value: lambda p, n: first(q for q in p if grundy(q) == n),
        impartial.beside: beside,
        impartial.moved_part: lambda p, q, r: first(
            [*(x for x in p if beside(x, q) == r), *(x for x in q if beside(p, x) == r)]
        ),
        hackenbush.grounded: lambda g, v: v in paths(g),
        hackenbush.path_edge: lambda g, v: paths(g).get(v, (0, 0))[0],
        hackenbush.path_length: lambda g, v: paths(g).get(v, (0, 0))[1],
        hackenbush.game_of: game_of,
        hackenbush.edge_cut_by: lambda g, q: first((e for e in live_edges(g) if game_of(cut(g, e)) == q), 0),
    }
)


def games(depth):
    if depth == 0:
        return [NOTHING]
    earlier = games(depth - 1)
    return [frozenset(p for i, p in enumerate(earlier) if chosen >> i & 1) for chosen in range(2 ** len(earlier))]


def trie(tree, vertex=1):
    node = ("leaf",)
    for parent, child in tree:
        if parent == vertex:
            node = ("with_child", trie(tree, child), node)
    return node


def ring(n):
    return graph([(i, (i + 1) % n) for i in range(n)])


SHAPES = [graph([(a - 1, b - 1) for a, b in code]) for size in range(5) for code in rooted_multigraphs(size)]
ODD_GRAPHS = [
    graph([(0, 1), None, (2, 3), (2, 1)]),
    graph([(1, 2), (3, 3), (0, 4), (2, 1)], ground=2),
    graph([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2), (0, 0)]),
    ("graph", 0, -1, graph([(0, 1)])[3]),
    ("graph", 0, 1, graph([(0, 1), (1, 2)])[3]),
]
SAMPLES = {
    "Int": range(-1, 7),
    "Bool": (False, True),
    "Position": games(3),
    "Graph": [*SHAPES, *ODD_GRAPHS, *map(ring, range(1, 7))],
    "Trie": [trie(tree) for size in range(5) for tree in rooted_trees(size)],
}


def renamed(g, rename):
    return [ends and tuple(map(rename, ends)) for ends in edges_of(g)]


def graft(base, site, branch):
    grown = renamed(branch, lambda v: 2 * site if v == branch[1] else 2 * v + 1)
    return graph(renamed(base, lambda v: 2 * v) + grown, 2 * base[1])


def merge(g, u, w):
    return graph(renamed(g, lambda v: w if v == u else v), w if g[1] == u else g[1])


def numbers(listed):
    return Array(0, frozenset((i, n) for i, n in enumerate(listed) if n))


def octal_code(digits):
    return "code", len(digits) - 1, numbers(digits)


CODES = [octal_code(digits) for digits in [(4,), (0, 1), (0, 3, 3), (0, 7, 7), (4, 3), (0, 0, 0, 0, 3)]]


def int_list(listed):
    return "int_list", numbers(listed), len(listed)


@cache
def graph_certificates():
    """Each small graph with its ends, and with its own certificate, those of the other graphs, and one of nothing."""
    graphs = [Graph.of(code) for size in range(4) for code in rooted_multigraphs(size)]
    certificates = [accepted_certificate(each)[1] for each in graphs] + [([],) * 6]
    return [
        (graph(each.edges, ground=1), int_list(each.ends), ("graph_certificate", *map(int_list, certificate)))
        for each, certificate in product(graphs, certificates)
    ]


def as_value(sort, data):
    """Write nested tuples of lists of integers as a value of a datatype."""
    ((constructor, fields),) = sort.constructors
    if sort.name == "IntList":
        return constructor, numbers(data), len(data)
    return constructor, *(as_value(kind, part) for (_, kind), part in zip(fields, data, strict=True))


def certified_word_lists():
    """Each list of words with its own certificate, with that of every other, and with its abilities swapped."""
    lists = [(), ("", "a"), ("ab", "a", "ab"), ("b", "aa"), ("ab", "abc", "ac")]
    certificates = [plain_certificate(words_as_lists(words), Match(words, 1).solve_round()) for words in lists]
    certificates += [(spelled, losing, winning) for spelled, winning, losing in certificates]
    for words, certificate in product(lists, certificates):
        yield as_value(word_match.WORDS, words_as_lists(words)), as_value(word_match.CERTIFICATE, certificate)


def separate(graphs):
    *earlier, last = graphs
    return ("more_graphs", separate(earlier), last) if earlier else ("one_graph", last)


def few_of(items):
    """Every one and every two of the items, and every three of the first four."""
    return [*product(items), *product(items, repeat=2), *product(items[:4], repeat=3)]


def certified_separate_graphs():
    """Small graphs side by side, each with its own certificate or with the last one's."""
    graphs = [Graph.of(code) for size in range(3) for code in rooted_multigraphs(size)]
    graphs.append(Graph.of([(1, 2), (2, 3), (2, 4)]))
    for chosen in few_of(graphs):
        own = [("graph_certificate", *map(int_list, accepted_certificate(each)[1])) for each in chosen]
        lists = Array(None, frozenset(enumerate(int_list(each.ends) for each in chosen)))
        for certificates in (own, own[-1:] * len(own)):
            listed = Array(None, frozenset(enumerate(certificates)))
            yield separate([graph(each.edges, ground=1) for each in chosen]), lists, listed, len(chosen)


def related_samples(names):
    """Values that meet hypotheses which independent samples would almost never meet."""
    if names == ["words", "certificate", "k"]:
        yield from ((*pair, k) for pair in certified_word_lists() for k in range(4))
    elif names[:3] == ["words", "trie", "ability"]:
        for (words, certificate), i in product(certified_word_lists(), range(-1, 4)):
            yield words, certificate[1], certificate[2], False, i, i
    elif names == ["g", "ends", "c"]:
        yield from graph_certificates()
    elif names == ["ends", "c", "i", "total"]:
        yield from ((ends, c, i, 2) for _, ends, c in graph_certificates()[::-37] for i in range(-1, 4))
    elif names == ["graphs"]:
        yield from ((separate(chosen),) for chosen in few_of(SHAPES[:22]))
    elif "certificates" in names:
        yield from certified_separate_graphs()
    elif "preperiod" in names:
        yield from product(CODES, range(3), range(1, 4), range(-1, 9))
    elif "code" in names:
        yield from product(CODES, range(-1, 6), range(-1, 3), range(3), range(-1, 4))
    elif "base" in names:
        for base, site, branch, other in product(SHAPES[:9:2], range(3), SHAPES[:9], SHAPES[:9]):
            yield graft(base, site, branch), graft(base, site, other), base, site, branch, other
    elif "slot_to" in names:
        swap, same = [0, 2, 1, 3, 4], numbers(range(5))
        for g, h in product(SHAPES[:29], repeat=2):
            backwards = numbers(reversed(range(g[2])))
            yield g, graph(renamed(g, swap.__getitem__)[::-1]), numbers(swap), numbers(swap), backwards, backwards
            yield g, h, same, same, same, same
    elif "vertices" in names:
        g = graph([(0, 1), (1, 2), (2, 3), (3, 1), (2, 4), (4, 5)])
        for (vertices, edges), i, j in product(
            [([1, 2, 3, 1], [1, 2, 3]), ([0, 1, 0], [0, 0]), ([2, 4, 2], [4, 4])], range(3), range(3)
        ):
            yield merge(g, vertices[i], vertices[j]), g, numbers(vertices), numbers(edges), len(edges), i, j
    elif "fused" in names:
        for g, u, w in product(SHAPES, range(3), range(3)):
            yield merge(g, u, w), g, u, w


def assignments(variables):
    listed = list(related_samples([variable.head.name for variable in variables]))
    listed = listed or list(product(*(SAMPLES[variable.sort.name] for variable in variables)))
    for values in Random(0).sample(listed, min(MAX_ASSIGNMENTS, len(listed))):
        yield dict(zip(variables, values, strict=True))


def counterexample(formula, variables):
    return next((values for values in assignments(variables) if not MODEL.value(formula, values)), None)


def unmet_hypotheses(formula, variables):
    hypotheses = [term.arguments[0] for term in subterms(formula) if term.head == "=>"]
    return [h for h in hypotheses if not any(MODEL.value(h, values) for values in assignments(variables))]
