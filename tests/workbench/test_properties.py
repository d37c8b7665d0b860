import pytest

from grundy.graphs import Graph
from grundy.verification import graph_comparisons
from grundy.verification.properties import PROPERTIES, run_property


@pytest.mark.parametrize("name", PROPERTIES)
def test_property_holds(name):
    outcome = run_property(name)
    assert outcome.counterexample is None
    assert outcome.cases >= 50


@pytest.mark.parametrize("name", PROPERTIES)
def test_property_can_fail(name, monkeypatch):
    monkeypatch.setattr(Graph, "value", lambda graph: sum(graph.ends))
    monkeypatch.setattr("grundy.problems.cf455b.first_wins_match", lambda win, lose, k: k % 4 < 2)
    monkeypatch.setattr(graph_comparisons, "tabulated_value", len)
    monkeypatch.setattr("grundy.solver.misere.is_large_heap", lambda value: True)
    assert run_property(name).counterexample
