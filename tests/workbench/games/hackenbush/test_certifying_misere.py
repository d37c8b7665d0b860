"""A misère winner is given out only if the certificates establish it."""

from itertools import product

import numpy as np
import pytest

from grundy.brute.hackenbush.multigraphs import rooted_multigraphs
from grundy.brute.hackenbush.rules import Hackenbush
from grundy.games.hackenbush import certifying
from grundy.games.hackenbush.certifying_misere import certified_winner, certify_misere
from grundy.games.hackenbush.graphs import Graph, cycle, joined, on_a_trunk, path
from grundy.model.errors import CertificateError, InputError
from grundy.solver.hackenbush import misere


def graphs_up_to(size):
    return [Graph.of(code) for edges in range(size + 1) for code in rooted_multigraphs(edges)]


def is_forest(graph):
    return not graph.components().cycle_edges[1]


def searched_winner(graphs):
    rules = Hackenbush(joined(graphs).edges)
    return rules.search().wins(rules.start, misere=True)


def in_an_array(graph):
    return Graph(graph.vertices, np.array(graph.ends, np.int32))


def test_every_small_forest_is_accepted():
    alone, small = (list(filter(is_forest, graphs_up_to(size))) for size in (6, 3))
    for graphs in [(), *product(alone), *product(small, repeat=2), *product(small[:5], repeat=3)]:
        assert certify_misere(graphs).first_wins == searched_winner(graphs)


def test_fallen_edges_and_sparse_numbers_are_accepted():
    graphs = Graph.of([(10**9, 1), (7, 10**9), (5, 6), (6, 5)]), path(2)
    assert not certify_misere(graphs).first_wins


def test_compiled_and_plain_graphs_may_be_mixed():
    for graphs in product([path(1), path(2), on_a_trunk(cycle(2)), on_a_trunk(cycle(3))], repeat=3):
        mixed = in_an_array(graphs[0]), graphs[1], in_an_array(graphs[2])
        assert certify_misere(mixed).first_wins is searched_winner(graphs)


def test_a_cycle_at_the_ground_is_an_input_error_and_never_passes_the_check():
    for graph in [in_an_array(cycle(3)), *(each for each in graphs_up_to(4) if not is_forest(each))]:
        with pytest.raises(InputError, match="a cycle of graph 2 touches the ground"):
            certify_misere((path(1), graph))
        with pytest.raises(CertificateError, match="graph 2 shows that a cycle touches the ground"):
            certified_winner((path(1), graph))


@pytest.mark.parametrize("field", range(6))
def test_a_corrupted_field_never_gives_a_wrong_winner(monkeypatch, field):
    make_certificate, rejected = certifying.make_certificate, 0
    for graph in graphs_up_to(4):
        truth = searched_winner((graph,)) if is_forest(graph) else None
        for vertex, entry in product(range(graph.vertices + 1), range(-1, 6)):

            def corrupted(*arguments, vertex=vertex, entry=entry):
                certificate = make_certificate(*arguments)
                certificate[field][vertex] = entry
                return certificate

            monkeypatch.setattr(certifying, "make_certificate", corrupted)
            try:
                assert certified_winner((graph,)) is truth
            except CertificateError:
                rejected += truth is not None
    assert rejected


@pytest.mark.parametrize(
    "arrange", [tuple, lambda heaps: (joined(heaps),), lambda heaps: (in_an_array(joined(heaps)),)]
)
@pytest.mark.parametrize("heaps", [[path(1)] * 17, [path(1)] * 16 + [path(2)] * 2])
def test_a_solver_that_looks_at_only_16_heaps_is_rejected(monkeypatch, arrange, heaps):
    assert not certify_misere(arrange(heaps)).first_wins
    first_wins = misere.first_wins
    monkeypatch.setattr(misere, "first_wins", lambda values_on_top: first_wins(values_on_top[:16]))
    with pytest.raises(CertificateError, match="the second player wins"):
        certify_misere(arrange(heaps))
