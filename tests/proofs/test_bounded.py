import pytest
import z3

from grundy.proofs.bounded import query
from grundy.proofs.bounded.cycles import arithmetic_faults, cycle_has_value
from grundy.proofs.bounded.tries import ROWS, SymbolicTrie
from grundy.solver import steps
from grundy.verification import bounded
from grundy.verification.workers import attempt


def test_the_table_holds_and_every_row_occurs():
    trie = SymbolicTrie("ab", 4)
    assert [trie.disagreement(steps.first_wins_match, k) for k in range(1, 5)] == [None] * 4
    assert all(trie.smallest(trie.in_row(*row)) for row in ROWS)


@pytest.mark.parametrize(("row", "letters"), list(zip(ROWS, [3, 1, 2, 5], strict=True)))
def test_a_wrong_row_comes_back_as_a_confirmed_trie(row, letters, monkeypatch):
    right = steps.first_wins_match
    monkeypatch.setattr(steps, "first_wins_match", lambda w, lose, k: right(w, lose, k) != ((w, lose) == row))
    outcome = bounded.match_table("ab", 4, 2)
    assert (outcome.counterexample.size, outcome.fault) == (letters, "")


def test_a_row_that_does_not_occur_is_a_fault():
    assert "no trie" in bounded.match_table("ab", 2, 1).fault


@pytest.mark.parametrize("length", [1, 2, 3, 6, 9])
def test_only_the_parity_is_a_cycles_value(length):
    assert [value for value in range(5) if cycle_has_value(length, value)] == [length % 2]


def test_a_wrong_cycle_step_comes_back_as_a_confirmed_cycle(monkeypatch):
    monkeypatch.setattr(steps, "add_cycle_edge", lambda total: total | 1)
    assert bounded.cycle_parity(5).counterexample.input == "2 2\n1 2\n2 1\n"
    assert bounded.cycle_arithmetic().fault


def test_each_arithmetic_step_can_fail():
    assert list(arithmetic_faults(0, 1).values()) == [None] * 3
    assert None not in arithmetic_faults(1, 0).values()


def test_unknown_is_no_answer(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda self: z3.unknown)
    with pytest.raises(query.UndecidedError):
        cycle_has_value(3, 1)
    assert "unknown" in attempt(bounded.cycle_arithmetic).undecided
