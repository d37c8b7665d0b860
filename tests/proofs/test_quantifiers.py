"""The rewriting for readers keeps the meaning, and the printer keeps the structure."""

from itertools import islice

import pytest
from concrete import MODEL, SAMPLES, assignments
from evaluation import Model

from grundy.proofs import notation
from grundy.proofs.hackenbush import rules, statements, vocabulary
from grundy.proofs.impartial import rules as impartial
from grundy.proofs.impartial import statements as impartial_statements
from grundy.proofs.impartial.vocabulary import heap_leaving, take_leaving
from grundy.proofs.logic.kernel import Proposition
from grundy.proofs.logic.syntax import CONDITION_OF, Bool, Int, axiom, for_all_below, primitive, variables_of
from grundy.proofs.logic.terms import INT, And, Given, If, Not, substitute, subterms, variable
from grundy.proofs.quantifiers import (
    each_below,
    is_binder,
    skolem_functions,
    some_below,
    with_bounded_quantifiers,
    with_witnesses_hidden,
)

a, b, i = (variable(name, INT) for name in "abi")
SYMBOLS = {
    "\N{FOR ALL}": "all",
    "\N{THERE EXISTS}": "some",
    "\N{LOGICAL AND}": "and",
    "\N{MINUS SIGN}": "-",
    "\N{LESS-THAN OR EQUAL TO}": "<=",
    "\N{GREATER-THAN OR EQUAL TO}": ">=",
    "\N{RIGHTWARDS DOUBLE ARROW}": "=>",
}


class WithQuantifiers(Model):
    def value(self, term, variables):
        if not is_binder(term.head):
            return super().value(term, variables)
        bound, *limit, formula = term.arguments
        domain = range(self.value(limit[0], variables)) if limit else SAMPLES[bound.sort.name]
        values = (self.value(formula, {**variables, bound: each}) for each in domain)
        return all(values) if term.head is each_below else any(values)


READER = WithQuantifiers(MODEL._primitives)


def plain(text):
    return " ".join(text.translate(str.maketrans(SYMBOLS)).split())


@pytest.mark.parametrize(
    "statement",
    [
        statements.a_leaf_has_value_zero,
        statements.substitution,
        statements.labels_do_not_matter,
        statements.fusion_principle,
        statements.fusion_on_a_cycle,
        statements.misere_forest,
        impartial_statements.guy_smith,
    ],
)
def test_bounded_quantifiers_keep_the_value_of_every_subformula(statement):
    variables = variables_of(statement)
    parts = subterms(statement(*variables))
    parts += [
        substitute(part.head.body, part.head.parameters, part.arguments)
        for part in parts
        if getattr(part.head, "is_abbreviation", False)
    ]
    changed = [(part, new) for part in parts if (new := with_bounded_quantifiers(part, variables)) is not part]
    assert changed
    assert not any(each.head in CONDITION_OF for _, new in changed for each in subterms(new))
    for values in islice(assignments(variables), 150):
        assert all(MODEL.value(old, values) == READER.value(new, values) for old, new in changed)


def test_a_bound_variable_captures_nothing():
    @for_all_below
    def differs(n: Int, i: Int) -> Bool:
        return i != n

    rewritten = with_bounded_quantifiers(Not(differs(i, a)))
    assert rewritten.head is some_below
    assert plain(notation.statement([i, a], rewritten)) == "all i, a: Int. some 0 <= j < a. j = i"


def test_the_witnesses_of_the_axioms():
    theorem = Proposition("stated", "", (), lambda: statements.misere_forest(*variables_of(statements.misere_forest)))
    witnesses = skolem_functions(rules.AXIOMS, [theorem])
    assert set(witnesses) == {
        *(impartial.winning_option, impartial.misere_option, impartial.option_with_value, impartial.moved_part),
        *(rules.path_edge, rules.edge_cut_by),
    }
    for each in rules.AXIOMS:
        formula = with_witnesses_hidden(each.formula, witnesses, each.variables)
        assert not any(part.head in (*witnesses, rules.path_next) for part in subterms(formula))
        assert all(READER.value(formula, values) for values in islice(assignments(each.variables), 400))


def test_hiding_a_search_gives_a_consequence():
    variables = variables_of(impartial_statements.octal_value_is_the_mex)
    formula = impartial_statements.octal_value_is_the_mex(*variables)
    hidden = with_witnesses_hidden(formula, [heap_leaving, take_leaving])
    assert hidden.arguments[1] is formula.arguments[1]
    assert all(READER.value(hidden, values) for values in islice(assignments(variables), 400))


@primitive
def pick(n: Int) -> Int: ...


@axiom
def above(a: Int) -> Bool:
    return Given(a > 0).then(pick(a) > a)


@pytest.mark.parametrize(
    "formula",
    [
        Given(Not(a > 0)).then(pick(a) > b),
        Given(Not(a > 0)).then(pick(a) > pick(a + 1)),
        Given(Not(a > 0), pick(a) > 0).then(pick(a) > a),
        Given(a > 1).then(pick(a) < a),
        pick(a) > 0,
    ],
    ids=["one for every b", "two calls", "in a hypothesis", "overlapping hypotheses", "no implication"],
)
def test_a_function_that_says_more_than_existence_stays(formula):
    assert skolem_functions([above], []) == [pick]
    assert skolem_functions([above, Proposition("other", "", (a, b), lambda: formula)], []) == []


def test_a_function_that_a_theorem_mentions_stays():
    assert skolem_functions([above], [above]) == []


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (And(a >= 0, a < b, b > 1, b <= i), "0 <= a < b and 1 < b <= i"),
        (And(a >= 0, b < a), "a >= 0 and b < a"),
        (a - b - i == a - (b - i), "a - b - i = a - (b - i)"),
        ((a + b) % 2 == If(a > 0, a, b), "(a + b) mod 2 = (if a > 0 then a else b)"),
        (
            Given(each_below(i, a, i < b)).then(some_below(i, b, i > a)),
            "(all 0 <= i < a. i < b) => some 0 <= i < b. i > a",
        ),
    ],
)
def test_known_formulas(formula, text):
    assert plain(notation.statement([a], formula)) == f"all a: Int. {text}"


def test_cases_are_laid_out_in_order():
    body = If(a > 0, If(a > 5, 1, 2), If(a < -5, 3, 4))
    assert plain(notation.equation(vocabulary.fold_cycle, body)) == (
        "fold_cycle(n) := if a > 0 and a > 5: 1 else if a > 0: 2 else if a < -5: 3 else: 4"
    )
