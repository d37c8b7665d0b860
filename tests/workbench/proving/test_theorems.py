"""Nothing that the search for a proof says can make a theorem, unless the conditions were accepted."""

import math
from array import array

import pytest

from grundy import Game
from grundy.model.deadline import Deadline
from grundy.proofs.automatic.engines import Engines
from grundy.proofs.automatic.prover import Prover
from grundy.proofs.logic.terms import ProofError
from grundy.proving import theorems
from grundy.proving.octal_values import find_period
from grundy.proving.rules import Repeat, Rule
from grundy.proving.translation import NumericGame


class Take(Game[int]):
    def options(self, n):
        return range(max(0, n - 2), n)

    def solve(self, n):
        return 0


@pytest.fixture
def game():
    return NumericGame(Take())


@pytest.fixture
def prover(game):
    prover = Prover(game.translated(1).ledger, Engines(600))
    assert prover.fault_in_rules() is None
    return prover


def rule_of(game, expression, is_value=True):
    return Rule(game.shape, ("n",), is_value, expression)


def test_a_theorem_cannot_be_made_elsewhere(game):
    with pytest.raises(ProofError, match="only a complete ledger"):
        theorems.GameTheorem(object(), game, True, ())


def test_a_theorem_is_about_the_rule_that_was_proved_and_needs_a_position(game, prover):
    right = rule_of(game, "n % 3")
    assert not prover.any_fault(prover.ledger.by_equation(game.translated(1).formula(right)))
    assert theorems.by_formula(game, 0, right).status == "proved"
    for other in (None, rule_of(game, "n % 4")):
        with pytest.raises(ProofError, match="not complete"):
            theorems.by_formula(game, 0, other)
    with pytest.raises(ProofError, match="no position"):
        theorems.by_formula(game, None, right)


def test_the_acceptance_of_another_condition_adds_nothing(game, prover):
    right = rule_of(game, "n % 3")
    assert not prover.any_fault(prover.ledger.by_equation(game.translated(1).formula(right)))
    theorem = theorems.by_formula(game, 0, right)
    assert theorems.with_repeat(theorem, Repeat(0, 5), lambda _: theorem.accepted[0]).repeat is None
    wrong = rule_of(game, "n % 5 == 0", is_value=False)
    assert theorems.with_lost(theorem, wrong, lambda _: theorem.accepted[0]).lost.text == "n % 3 == 0"


def test_a_period_counts_only_if_its_values_were_computed(game, prover):
    digits = prover.octal_code()
    _, true = find_period(digits, Deadline(math.inf))
    assert theorems.by_period(game, 0, true, True, []).rule.module.solve(10**18) == 1
    forged = true._replace(values=array("H", [0] * 99))
    with pytest.raises(ProofError, match="not the computed values"):
        theorems.by_period(game, 0, forged, True, [])
    assert not prover.any_fault(prover.ledger.by_period(game.translated(1).formula(), digits, forged))
    with pytest.raises(ProofError, match="not the computed values"):
        theorems.by_formula(game, 0)
