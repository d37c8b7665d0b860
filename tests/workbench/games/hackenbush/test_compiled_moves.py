"""Winning cuts, misère heaps and bundles come out the same from compiled code and plain Python, and search agrees."""

import json
from itertools import pairwise
from random import Random

import numpy as np
import pytest

import grundy
from grundy.brute.hackenbush.multigraphs import rooted_multigraphs
from grundy.brute.hackenbush.rules import Hackenbush
from grundy.games.hackenbush import moves
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.game import BundledHackenbush
from grundy.games.hackenbush.generators import random_multigraph, random_tree, respell_graph
from grundy.games.hackenbush.graphs import Graph, cycle, joined, on_a_trunk, path
from grundy.games.hackenbush.heaps import first_wins_misere
from grundy.games.hackenbush.moves import after_cut, proposed_cut, winning_cut
from grundy.model.errors import InputError
from grundy.solver.hackenbush.spanning import GROUND


def in_an_array(graph):
    return Graph(graph.vertices, np.array(graph.ends, np.int32))


def searched_value(graph):
    rules = Hackenbush(graph.edges)
    return rules.search().value(rules.start)


def search_wins_misere(graphs):
    rules = Hackenbush(joined(graphs).edges)
    return rules.search().wins(rules.start, misere=True)


def first_proposal(graph, target):
    """The cut that both paths propose, with no second attempt to hide a fault."""
    edge = proposed_cut(graph, GROUND, target, Random(0))
    assert proposed_cut(in_an_array(graph), GROUND, target, Random(0)) == edge
    return edge


def subdivided(rng):
    """A random graph whose edges are drawn out into paths, so that it has many rings, with stalks and fallen edges."""
    core = Graph.of([(1, 2), *((rng.randint(1, 4), rng.randint(1, 4)) for _ in range(rng.randint(1, 7)))])
    edges, used = [], 4
    for a, b in core.edges:
        inner = range(used + 1, used + 1 + rng.randint(0, 8))
        edges += pairwise([a, *inner, b])
        used += len(inner)
    for _ in range(rng.randint(0, 12)):
        stalk = [rng.randint(1, used), *range(used + 1, used + 1 + rng.randint(1, 9))]
        edges += pairwise(stalk)
        used = stalk[-1]
    return respell_graph(rng, Graph.of(edges))


def test_search_confirms_a_cut_to_every_smaller_value_of_every_small_graph():
    rng = Random(0)
    for code in (code for edges in range(1, 6) for code in rooted_multigraphs(edges)):
        graph = respell_graph(rng, Graph.of(code))
        for target in range(graph.value()):
            assert searched_value(graph.without(first_proposal(graph, target))) == target


def test_the_first_proposal_is_right_among_many_rings():
    for seed in range(400):
        rng = Random(seed)
        graph = subdivided(rng) if seed % 4 else Graph.of(random_multigraph(rng, 60))
        value = graph.value()
        for target in {value - 1, rng.randrange(value)} if value else ():
            assert graph.without(first_proposal(graph, target)).value() == target


def test_a_target_that_is_not_smaller_gets_no_proposal():
    assert first_proposal(path(3), 3) is None
    assert first_proposal(cycle(4), 1) is None


def test_sparse_vertex_numbers():
    graph = Graph.of([(10**9, 1), (10**9, 70), (70, 500), (500, 10**9), (8, 9)])
    assert first_proposal(graph, 1) == 2
    assert winning_cut((in_an_array(graph),), misere=True) == winning_cut((graph,), misere=True) == (0, 2)


def test_search_confirms_misere_winners_and_cuts():
    for seed in range(200):
        rng = Random(seed)
        shapes = [path(0), path(1), Graph.of(random_tree(rng, 4)), on_a_trunk(Graph.of(random_multigraph(rng, 3)))]
        graphs = tuple(rng.choices(shapes, k=rng.randint(1, 3)))
        arrays = tuple(in_an_array(graph) if rng.random() < 0.8 else graph for graph in graphs)
        wins, cut = search_wins_misere(graphs), winning_cut(arrays, misere=True)
        assert first_wins_misere(arrays) is first_wins_misere(graphs) is wins
        assert cut == winning_cut(graphs, misere=True)
        assert (cut is not None) == (wins and any(graph.size for graph in graphs))
        assert cut is None or not search_wins_misere(after_cut(graphs, cut))


@pytest.mark.parametrize("graph", [cycle(1), cycle(2), joined([path(2), cycle(3)])])
def test_a_cycle_at_the_ground_is_refused_in_misere_play(graph):
    with pytest.raises(InputError, match="a cycle of graph 2 touches the ground"):
        first_wins_misere((path(1), in_an_array(graph)))


@pytest.mark.parametrize("misere", [False, True])
def test_a_wrong_compiled_proposal_is_never_given_out(monkeypatch, misere):
    monkeypatch.setattr(moves, "propose_cut", lambda ends, fold, base, target, seed: 2)
    with pytest.raises(RuntimeError, match="no winning move passed its check"):
        winning_cut((in_an_array(path(3)),), misere)


@pytest.mark.parametrize("weights", [[0, 1, 1, 2, 3], [1, 5, 6, 10**9, 2**31 - 1], [1, 2**63 + 1, 10**30]])
def test_bundles_are_answered_alike(monkeypatch, weights):
    def text(rng):
        edges = random_tree(rng, rng.randint(0, 12))
        return f"1 {len(edges) + 1} " + " ".join(f"{a - 1} {b - 1} {rng.choice(weights)}" for a, b in edges)

    def answers():
        solved = (answer for seed in range(40) for answer in grundy.solve("lightoj1355", text(Random(seed))))
        return json.dumps([(answer.value, answer.move) for answer in solved])

    on_plain_path = answers()
    monkeypatch.setattr("grundy.inputs.reader.LARGE_INPUT", 0)
    monkeypatch.setattr("grundy.games.hackenbush.graphs.LARGE_GRAPH", 0)
    assert answers() == on_plain_path


def test_search_confirms_cuts_of_bundles():
    for seed in range(40):
        rng = Random(seed)
        tree, copies = Graph.of(random_tree(rng, 3)), [rng.choice([0, 1, 1, 2, 5, 6]) for _ in range(3)]
        move = BundledHackenbush().winning_move(Bundled(in_an_array(tree), np.array(copies, np.int32)))
        if move:
            copies[move.name["edge"] - 1] -= 1
        assert min(copies) >= 0
        assert searched_value(tree.picked([edge for edge in range(3) for _ in range(copies[edge])])) == 0
