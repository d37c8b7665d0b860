"""The reader's calls for words, grids, trees and graphs: parsing, listing, drawing and shrinking."""

from itertools import islice, permutations, product
from random import Random

import networkx as nx
import pytest

import grundy
from grundy.inputs.inventing import recorded
from grundy.inputs.large import LargeInputs
from grundy.inputs.layout import usual_text
from grundy.inputs.listing import smallest_inputs
from grundy.inputs.shrinking import smaller_inputs
from grundy.inputs.survey import Survey

MOST = 60
CONDITIONS = [
    dict(zip(("directed", "acyclic", "connected", "simple"), flags, strict=True))
    for flags in product((False, True), repeat=4)
]


def count(reader, low=1):
    return reader.integer("n", low, MOST)


def weighted(reader):
    n, m = count(reader), reader.integer("m", 0, 2 * MOST)
    return reader.graph(n, m, connected=True, label=lambda: reader.integer("w", 1, 9))


def on_one_line(reader):
    with reader.line():
        return reader.string("s", "ab", n := count(reader), n), reader.tree(n)


READS = {
    "string": lambda r: r.string("s", "abc", 2, MOST),
    "words": lambda r: tuple(r.string("s", "xy", 1, 9) for _ in range(count(r))),
    "grid": lambda r: r.grid(count(r), r.integer("m", 1, MOST), ".#"),
    "permutation": lambda r: r.permutation(count(r), "p", base=0),
    "distinct": lambda r: r.integers(count(r), "a", -20, 20, distinct=True),
    "increasing": lambda r: r.integers(count(r), "a", 1, 10**9, increasing=True),
    "tree": lambda r: r.tree(count(r, 0)),
    "parents": lambda r: r.parents(count(r), base=0),
    "weighted": weighted,
    "line": on_one_line,
}


def parsed(read, text):
    reader = grundy.Reader(text.encode())
    position = read(reader)
    reader.expect_end()
    return position


def listed(read, most):
    return list(islice(filter(None, smallest_inputs(read, short_first=True)), most))


def at_the_limits(read):
    survey = Survey(read, listed(read, 40))
    return survey, list(filter(None, LargeInputs(survey, bool).limits(Random(1))))


def of_every_stage(read):
    survey, extreme = at_the_limits(read)
    inputs, rng = LargeInputs(survey, bool), Random(2)
    drawn = list(filter(None, (inputs.random(rng, 9) for _ in range(20))))
    assert len(drawn) > 10
    shrunk = [each for large in (extreme[-1], *drawn[:4]) for each in islice(smaller_inputs(survey, large), 15)]
    return [*survey.small, *extreme, *drawn, *shrunk]


@pytest.mark.parametrize("name", READS)
def test_every_invented_input_reads_back_as_the_same_position(name):
    for each in of_every_stage(READS[name]):
        text = usual_text(each)
        assert parsed(READS[name], text) == each.position
        assert usual_text(recorded(READS[name], grundy.Reader(text.encode()))) == text


def require_conditions(n, edges, directed, acyclic, connected, simple):
    graph = (nx.MultiDiGraph if directed else nx.MultiGraph)(edges)
    graph.add_nodes_from(range(1, n + 1))
    assert len(graph) == n
    assert not acyclic or (nx.is_directed_acyclic_graph(graph) if directed else nx.is_forest(graph))
    assert not connected or nx.is_connected(graph.to_undirected())
    assert not simple or all(a != b and graph.number_of_edges(a, b) == 1 for a, b in edges)


@pytest.mark.parametrize("conditions", CONDITIONS, ids=lambda each: "-".join(filter(each.get, each)))
def test_invented_graphs_meet_their_conditions(conditions):
    def edge_list(reader):
        n, m = reader.integer("n", 1, 12), reader.integer("m", 0, 200)
        return n, reader.graph(n, m, **conditions)

    def neighbours(reader):
        return reader.adjacency(reader.integer("n", 1, 12), **conditions)

    for each in of_every_stage(edge_list):
        require_conditions(*parsed(edge_list, usual_text(each)), **conditions)
    for each in of_every_stage(neighbours):
        rows = parsed(neighbours, usual_text(each))
        edges = [(a, b) for a, row in enumerate(rows, 1) for b in row if conditions["directed"] or a <= b]
        require_conditions(len(rows), edges, **conditions)


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (lambda r: r.tree(7), 48),  # rooted trees
        (lambda r: r.parents(8), 115),
        (lambda r: r.graph(4, r.integer("m", 0, 6), connected=True), 11),  # rooted connected graphs
        (lambda r: r.adjacency(4), 2**6),
        (lambda r: r.adjacency(3, directed=True), 2**6),
        (lambda r: r.grid(2, 2, "abc"), 3**4),
        (lambda r: r.string("s", "ab", 1, 4), 30),
        (lambda r: r.integers(3, "a", -2, 3, increasing=True), 20),
        (lambda r: r.integers(2, "a", 1, 5, distinct=True), 20),
    ],
)
def test_each_small_shape_is_listed_once(read, expected):
    positions = [each.position for each in listed(read, 500)]
    assert len(positions) == len(set(positions)) == expected


def test_every_permutation_is_listed():
    assert {each.position for each in listed(lambda r: r.permutation(4), 99)} == set(permutations((1, 2, 3, 4)))


def test_the_limits_have_paths_stars_and_both_parities():
    trees = [nx.Graph(each.position) for each in at_the_limits(READS["tree"])[1] if each.position]
    shapes = {(len(tree), nx.eccentricity(tree, 1)) for tree in trees}
    assert shapes >= {(MOST, MOST - 1), (MOST, 1), (MOST - 1, MOST - 2), (MOST - 1, 1)}


def test_the_limits_have_runs_periods_and_palindromes():
    words = {each.position for each in at_the_limits(READS["string"])[1]}
    assert words >= {"a" * MOST, "c" * MOST, "ab" * (MOST // 2)}
    assert any(word == word[::-1] and len(set(word)) > 1 and len(word) == MOST and "aa" in word for word in words)


def test_the_limits_have_sparse_and_complete_graphs():
    graphs = [each.position for each in at_the_limits(lambda r: r.adjacency(count(r)))[1]]
    assert {sum(map(len, rows)) // 2 for rows in graphs if len(rows) == MOST} >= {MOST - 1, MOST * (MOST - 1) // 2}


@pytest.mark.parametrize(
    ("name", "fails", "least"),
    [
        ("string", lambda word: "cb" in word or "ca" in word, "ca"),
        ("grid", lambda rows: len(rows) > 1 and "#" in rows[-1], "2 1 . #"),
        ("tree", lambda edges: edges and max(dict(nx.Graph(edges).degree).values()) > 2, "4 1 2 1 3 1 4"),
        ("parents", lambda parents: len(set(parents)) > 1, "3 0 1"),
        ("permutation", lambda numbers: list(numbers) != sorted(numbers), "2 1 0"),
        ("weighted", lambda edges: bool(nx.cycle_basis(nx.Graph([e[:2] for e in edges]))), "3 3 1 2 1 1 3 1 2 3 1"),
    ],
)
def test_shrinking_reaches_the_least_input(name, fails, least):
    survey, extreme = at_the_limits(READS[name])
    best = max((each for each in extreme if fails(each.position)), key=lambda each: each.size)

    def rank(each):
        return each.size, usual_text(each)

    while step := next((e for e in smaller_inputs(survey, best) if rank(e) < rank(best) and fails(e.position)), None):
        best = step
    assert usual_text(best).split() == least.split()


def test_lines_follow_the_calls():
    assert usual_text(listed(weighted, 2)[1]) == "2 1\n1 2 1\n"
    assert {usual_text(each).count("\n") for each in listed(on_one_line, 20)} == {1}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (lambda r: r.string("s", "ab", 1, 3), "\nabc", ":2: s must have only the letters ab, not 'c'"),
        (lambda r: r.string("s", "ab", 1, 3), "abab", ":1: the length of s must be at most 3, not 4"),
        (lambda r: r.grid(2, 2, ".#"), "..\n#\n", ":2: the length of row 2 must be 2, not 1"),
        (lambda r: r.permutation(3, "p"), "1\n1\n2", ":2: p must not repeat, but 1 comes twice"),
        (lambda r: r.integers(2, "a", increasing=True), "5 5", "a must increase, but 5 follows 5"),
        (lambda r: r.parents(3), "1 3", "the parent of 3 must be an earlier vertex, not 3"),
        (lambda r: r.tree(4), "1 2\n2 1\n3 4", ":2: the edge 2 1 closes a cycle"),
        (lambda r: r.tree(2), "1 3", "a vertex must be at most 2, not 3"),
        (lambda r: r.tree(0), "", "a tree must have at least 1 vertex"),
        (lambda r: r.graph(3, 2), "1 2\n2 1", ":2: the edge 2 1 comes twice"),
        (lambda r: r.graph(3, 2, label=r.integer), "1 1 5\n2 1 5", ":1: the edge 1 1 is a loop"),
        (lambda r: r.graph(10**18, 1, connected=True), "1 2", "nothing joins 1 to 3"),
        (lambda r: r.graph(3, 3, directed=True, acyclic=True), "1 2\n2 1\n2 3", ":2: the edge 2 1 closes a cycle"),
        (lambda r: r.adjacency(2), "0\n1 1", ":2: 2 lists 1 as a neighbour more often than 1 lists 2"),
    ],
)
def test_a_breach_is_refused_with_its_line_and_cause(read, text, message):
    with pytest.raises(grundy.InputError) as refusal:
        parsed(read, text)
    assert message in str(refusal.value)


def test_a_range_that_an_earlier_number_leaves_empty_is_refused_and_not_drawn_from():
    def read(reader):
        a = reader.integer("a", 1, 10**9)
        return a, reader.integer("b", a + 1, 10**9), reader.string("s", "ab", 1, min(a - 1, 5))

    assert all(a < b for a, b, _ in (each.position for each in of_every_stage(read)))
