"""True certificates of Hackenbush graphs are accepted, and no corrupt one gets a wrong value accepted."""

from itertools import product
from random import Random

import numpy as np
import pytest

from grundy.brute.hackenbush.multigraphs import rooted_multigraphs
from grundy.brute.hackenbush.rules import Hackenbush
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.certifying import accepted_certificate, is_renaming
from grundy.games.hackenbush.certifying_compiled import accepts_in_arrays, in_32_bits, is_renaming_in_arrays
from grundy.games.hackenbush.game import BundledHackenbush, GreenHackenbush
from grundy.games.hackenbush.generators import random_multigraph, respell_graph
from grundy.games.hackenbush.graphs import Graph, cycle, path
from grundy.games.hackenbush.moves import solve_graphs
from grundy.model.answer import Answer
from grundy.model.errors import CertificateError
from grundy.proofs.hackenbush.check import GROUND, VALUE, accepts, added, home

GAME = GreenHackenbush()
EXTREMES = (-(2**31), 2**30, 2**31 - 1)


def small_graphs(most):
    return [Graph.of(code) for size in range(most + 1) for code in rooted_multigraphs(size)]


def scattered(rng, edges):
    """Loops, parallel edges and fallen parts are all likely."""
    vertices = rng.randint(1, edges + 2)
    return Graph.of((rng.randint(1, vertices), rng.randint(1, vertices)) for _ in range(edges))


def as_array(graph):
    return Graph(graph.vertices, np.array(graph.ends, np.int32))


def searched(graph):
    rules = Hackenbush(graph.edges)
    return rules.search().value(rules.start)


def with_fitting_values(ends, certificate):
    """Forge the values to match the other lists, as a solver that got the components wrong would."""
    for _ in range(len(ends) // 2 + 1):
        totals = [0] * len(certificate[VALUE])
        for edge in range(len(ends) // 2):
            index = home(ends, certificate, edge)
            totals[index] = added(ends, certificate, edge, totals[index])
        certificate = (*certificate[:VALUE], totals)
    return certificate


def corruptions(certificate):
    for field, row in enumerate(certificate):
        entries = product(range(len(row)), (*range(-2, len(row) + 1), *EXTREMES))
        for wrong in ([], row[:-1], [*row, 0], *([*row[:i], entry, *row[i + 1 :]] for i, entry in entries)):
            yield (*certificate[:field], wrong, *certificate[field + 1 :])
    yield from (tuple(row[:length] for row in certificate) for length in range(len(certificate[0])))


@pytest.mark.parametrize("held", [lambda graph: graph, as_array], ids=["plain", "compiled"])
def test_the_solvers_certificates_are_accepted(held):
    rng = Random(0)
    graphs = [*small_graphs(5), *(scattered(rng, rng.randint(0, 60)) for _ in range(300))]
    graphs += [respell_graph(rng, Graph.of(random_multigraph(rng, 200))) for _ in range(20)]
    graphs += [path(300), cycle(301), Graph.of([(1, 10**9), (10**9, 7), (8, 9)]), Graph.of([(500, 600)])]
    for graph in graphs:
        assert GAME.certify((held(graph),)) == GAME.solve((graph,))
    assert GAME.certify(tuple(map(held, map(path, (1, 2, 7))))).value == 4


@pytest.mark.parametrize("check", [accepts, accepts_in_arrays])
def test_no_corruption_gets_a_wrong_value_accepted(check):
    for graph in [*small_graphs(3), Graph.of([(1, 2), (2, 3), (3, 4), (4, 2), (4, 5), (6, 7), (5, 5)])]:
        value = searched(graph)
        for certificate in corruptions(accepted_certificate(graph)[1]):
            assert not check(graph.ends, certificate) or certificate[VALUE][GROUND] == value


def test_wrong_components_with_values_to_match_get_no_wrong_value_accepted():
    rng, wrong = Random(1), 0
    for graph in small_graphs(4):
        value = searched(graph)
        for _ in range(20):
            other = Graph(
                graph.vertices, tuple(rng.choice([v, v, v, rng.randint(1, graph.vertices)]) for v in graph.ends)
            )
            forged = with_fitting_values(graph.ends, accepted_certificate(other)[1])
            if forged[VALUE][GROUND] != value:
                wrong += 1
                assert not accepts(graph.ends, forged)
                assert not accepts_in_arrays(graph.ends, forged)
    assert wrong > 100


@pytest.mark.parametrize("held", [lambda graph: graph, as_array], ids=["plain", "compiled"])
@pytest.mark.parametrize(("field", "entry"), [("value", 44), ("component", 1), ("component", 2**30), ("place", 2**30)])
def test_a_fault_in_the_fold_is_rejected(held, field, entry):
    graph = held(path(5))
    getattr(graph.fold.tree if field == "place" else graph.fold, field)[3] = entry
    with pytest.raises(CertificateError):
        GAME.certify((graph,))


@pytest.mark.parametrize("answer", [Answer(True, 4), Answer(False, 5), Answer(True)])
def test_an_answer_that_is_not_the_certificates_is_rejected(monkeypatch, answer):
    monkeypatch.setattr(GreenHackenbush, "solve", lambda self, position: answer)
    with pytest.raises(CertificateError, match="shows the value 5"):
        GAME.certify((path(5),))


def test_a_renumbering_must_be_one_to_one_and_keep_the_ground(monkeypatch):
    for old, new in product(product((1, 5, 9), repeat=2), product((1, 2, 3), repeat=2)):
        expected = [v == 1 for v in old] == [v == 1 for v in new] and len(set(old)) == len(set(new))
        assert is_renaming(old, new) == is_renaming_in_arrays(np.array(old), np.array(new)) == expected
    monkeypatch.setattr(Graph, "renumbered", lambda self: cycle(2))
    with pytest.raises(CertificateError, match="another graph"):
        GAME.certify((Graph.of([(1, 50), (50, 90)]),))


def test_a_number_is_never_cut_to_fit_the_compiled_check():
    with pytest.raises(CertificateError):
        in_32_bits((1, 2**32 + 2))


@pytest.mark.parametrize(("copies", "has_note"), [(1, False), (4, False), (5, True), (10**9, True)])
def test_a_stand_in_for_a_large_bundle_is_disclosed(copies, has_note):
    position, game = Bundled.of([(1, 2, 1), (2, 3, copies)]), BundledHackenbush()
    answer = game.certify(position)
    assert (answer.value, "checked, not proved" in answer.note) == (game.solve(position), has_note)


def test_a_solver_that_changes_its_input_is_rejected(monkeypatch):
    ends = np.array([1, 2, 2, 3, 3, 4], np.int32)

    def solve(self, position):
        ends[4] = 2
        return solve_graphs(position, misere=False)

    monkeypatch.setattr(GreenHackenbush, "solve", solve)
    with pytest.raises(CertificateError, match="changed its input"):
        GreenHackenbush().certify((Graph(4, ends),))


def test_a_wrong_stand_in_is_rejected():
    position = Bundled.of([(1, 2, 1), (2, 3, 3)])
    vars(position)["stand_in"] = Graph.of([(1, 2), (1, 2), (2, 3), (2, 3)])
    with pytest.raises(CertificateError, match="stand-in"):
        BundledHackenbush().certify(position)
