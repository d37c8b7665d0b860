"""Ways in which a proof checker can be made to prove False. The kernel must refuse each."""

import dataclasses

import pytest
import z3

from grundy.proofs.logic import kernel
from grundy.proofs.logic.kernel import Instance, Justification, Kernel, Proposition, Theorem
from grundy.proofs.logic.terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    And,
    Function,
    Given,
    If,
    Member,
    Or,
    ProofError,
    Sort,
    Store,
    Term,
    Variable,
    variable,
)

n, m, b = variable("n", INT), variable("m", INT), variable("b", BOOL)
LIST = Sort.datatype("List", nil={}, cons={"head": INT, "tail": None})
items, is_nil, tail = variable("items", LIST), LIST.test("nil"), LIST.field("tail")


def claim(goal, *premises, variables=(n,), measure=(), name="claim"):
    """A premise that is a tuple stands for the induction hypothesis at those arguments."""

    def justify():
        return Justification(tuple(made(*p) if isinstance(p, tuple) else p for p in premises), tuple(measure))

    made = Proposition(name, "", variables, lambda: goal, justify)
    return made


def define(body, measure=(n,), name="f", parameters=(n,), result=INT, **options):
    function = Function(name, "", parameters, result, lambda: body(function), measure, **options)
    return function


def prove(proposition, axioms=()):
    return Kernel(axioms).prove(proposition)


def refused(proposition, why):
    with pytest.raises(ProofError, match=why):
        prove(proposition)


def refused_definition(function, why):
    refused(claim(function(*function.parameters) == function(*function.parameters), variables=function.parameters), why)


def test_a_true_induction_goes_through():
    double = define(lambda f: If(n <= 0, 0, f(n - 1) + 2))
    theorem = prove(claim(Given(n >= 0).then(double(n) == 2 * n), (n - 1,), Instance(double, (n,)), measure=[n]))
    assert {obligation.name for obligation in theorem.obligations} == {"claim", "f_terminates"}
    assert not theorem.axioms


def test_structural_induction_goes_through():
    length = define(lambda f: If(is_nil(items), 0, f(tail(items)) + 1), (items,), parameters=(items,))
    assert prove(
        claim(length(items) >= 0, (tail(items),), Instance(length, (items,)), variables=(items,), measure=[items])
    )


def test_a_body_of_another_sort():
    refused_definition(define(lambda f: n + 2, result=BOOL), "not of the declared sort")


def test_a_definition_made_inside_another_cannot_hide_recursion():
    refused_definition(define(lambda f: define(lambda g: f(n), name="g")(n) + 1), "terminates does not follow")


def test_a_function_of_no_arguments():
    constant = define(lambda f: Term(1), (), name="n", parameters=())
    refused(claim(constant() == n), "no parameters")


def test_z3s_own_recursive_functions_are_not_terms():
    f = z3.RecFunction("f", z3.IntSort(), z3.IntSort())
    refused(claim(f(0) == f(0) + 1), "is not a term")
    refused(claim(FALSE, claim(f(0) == f(0) + 1, name="hint")(n)), "is not a term")
    with pytest.raises(ProofError):
        claim(TRUE)(f(0))


@pytest.mark.parametrize("operator", ["as-array", "(_ map f)", "lambda", "forall", "f.f", 1.0, True])
def test_no_operator_can_hide_a_call(operator):
    with pytest.raises(ProofError, match=r"not an operator|not a plain"):
        Term(operator)


def test_a_datatype_declared_again():
    one, two = Sort.datatype("D", only={}), Sort.datatype("D", only={}, other={})
    x, y = variable("x", one), variable("y", two)
    unique = claim(one.test("only")(x), variables=(x,), name="unique")
    assert prove(unique)
    refused(claim(FALSE, unique(two.make("other")()), variables=()), "right sort")
    refused(claim(two.test("only")(y), unique(x), variables=(x, y)), "two different things")


@pytest.mark.parametrize("name", ["?x11", "t.0", "x) (assert false", ""])
def test_a_name_that_the_printer_could_confuse(name):
    x = variable(name, INT)
    refused(claim(x == x, variables=(x,)), "not a plain name")


def test_names_of_different_kinds_stay_apart():
    named_n, named_not = Function("n", "", (m,), INT), Function("not", "", (b,), BOOL)
    refused(claim(named_n(n) == n), "does not follow")
    refused(claim(named_not(FALSE)), "does not follow")


def test_a_sentence_cannot_add_to_the_script():
    refused(dataclasses.replace(claim(FALSE), sentence="\n(assert false)\r(assert false)"), "does not follow")


def test_nothing_can_be_changed_afterwards():
    theorem = prove(claim(n == n))
    for thing, field in [
        (theorem, "proposition"),
        (theorem.proposition, "variables"),
        (theorem.proposition, "formula"),
    ]:
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(thing, field, None)
    with pytest.raises(ProofError):
        theorem.proposition.formula.head = "false"


def test_a_statement_is_read_once():
    formulas = iter([TRUE, FALSE])
    shifty = Proposition("shifty", "", (n,), lambda: next(formulas), lambda: Justification(()))
    refused(claim(FALSE, shifty(n)), "claim does not follow")


def test_a_statement_that_asks_for_itself_cannot_change():
    checker, formulas = Kernel([]), [TRUE, FALSE]

    def state():
        formula = formulas.pop()
        if formulas:
            checker.prove(shifty)
        return formula

    shifty = Proposition("shifty", "", (), state, lambda: Justification(()))
    assert shifty.formula is TRUE


def test_a_lookalike_is_no_definition():
    def fake():
        return TRUE

    fake.name, fake.parameters, fake.body = "fake", (), FALSE
    with pytest.raises(ProofError, match="not a plain Proposition or Function"):
        prove(claim(FALSE, Instance(fake, ())))


def test_a_datatype_cannot_grow_between_two_proofs():
    def prove_false():
        checker, constructors = Kernel(()), [("only", ())]
        sort = Sort("D", constructors)
        x = variable("x", sort)
        unique = claim(sort.test("only")(x), variables=(x,), name="unique")
        checker.prove(unique)
        constructors.append(("other", ()))
        checker.prove(claim(FALSE, unique(sort.make("other")())))

    with pytest.raises(ProofError, match="a list is not a plain tuple"):
        prove_false()


def prove_false_by_swapping_measures(container, swap):
    """Of f = g + 1 and g = f, only the one with the larger measure is seen to end."""
    f = define(lambda _: g(n) + 1, container([Term(1)]))
    g = define(lambda _: f(n), container([Term(0)]), name="g")
    checker, absurd = Kernel(()), claim(FALSE, Instance(f, (n,)), Instance(g, (n,)))
    with pytest.raises(ProofError, match="g_terminates"):
        checker.prove(absurd)
    swap(f, g)
    checker.prove(absurd)


def test_a_measure_cannot_change_between_two_proofs():
    def swap(f, g):
        f.measure[0], g.measure[0] = g.measure[0], f.measure[0]

    with pytest.raises(ProofError, match="a list is not a plain tuple"):
        prove_false_by_swapping_measures(list, swap)


def test_half_of_a_recursive_group_is_not_remembered():
    def swap(f, g):
        vars(f)["measure"], vars(g)["measure"] = g.measure, f.measure

    with pytest.raises(ProofError, match="f_terminates"):
        prove_false_by_swapping_measures(tuple, swap)


def test_a_subclass_cannot_change_its_statement():
    formulas = iter([TRUE, FALSE])

    class Shifty(Proposition):
        formula = property(lambda self: next(formulas))

    shifty = Shifty("shifty", "", (), None, lambda: Justification(()))
    refused(shifty, "not a plain Proposition")
    with pytest.raises(ProofError, match="not a plain Proposition"):
        shifty()


def impostors(value):
    """Yield copies of the value in which one part, at any depth, is a list or of a subclass."""
    subclass = type("Impostor", (int if type(value) is bool else type(value),), {})
    if dataclasses.is_dataclass(value):
        yield subclass(*(getattr(value, field.name) for field in dataclasses.fields(value)))
    else:
        yield object.__new__(subclass) if isinstance(value, Term) else subclass(value)
    if isinstance(value, tuple):
        yield list(value)
        for index, part in enumerate(value):
            yield from ((*value[:index], impostor, *value[index + 1 :]) for impostor in impostors(part))


DESCRIPTIONS = [
    Sort("Pair", (("pair", (("left", INT), ("right", BOOL))),)),
    Sort("Numbers", element=INT),
    Variable("n", INT),
    Member(LIST, "field", "head"),
    define(lambda f: n),
    claim(TRUE),
    claim(TRUE)(n),
    Instance(define(lambda f: n), (n,)),
    Justification((claim(TRUE)(n),), (n,)),
]


@pytest.mark.parametrize("description", DESCRIPTIONS, ids=lambda description: type(description).__name__)
def test_no_part_of_a_description_may_be_a_list_or_of_a_subclass(description):
    for name in {field.name for field in dataclasses.fields(description)} - {"define", "state", "justify"}:
        value = getattr(description, name)
        for impostor in [[]] if value is None else impostors(value):
            with pytest.raises(ProofError, match="is not a plain"):
                dataclasses.replace(description, **{name: impostor})


@pytest.mark.parametrize("head", ["true", 1, Variable("n", INT), LIST.make("nil"), Function("f", "", (), INT)])
def test_the_head_of_a_term_may_not_be_of_a_subclass(head):
    with pytest.raises(ProofError, match="is not a plain"):
        Term(next(impostors(head)))


def test_a_justification_or_a_term_may_not_be_of_a_subclass():
    refused(Proposition("claim", "", (), lambda: TRUE, lambda: next(impostors(Justification(())))), "is not a plain")
    assert type(type("Impostor", (Term,), {})(Variable("fresh", INT))) is Term


def test_a_datatype_with_no_values():
    x = variable("x", Sort.datatype("Endless", more={"rest": None}))
    refused(claim(FALSE, claim(x == x, variables=(x,), name="other")(x), variables=(x,)), "not well-founded")


def test_only_the_kernel_makes_theorems():
    with pytest.raises(ProofError):
        Theorem(object(), claim(FALSE), (), frozenset(), frozenset())
    with pytest.raises((ValueError, TypeError)):
        dataclasses.replace(prove(claim(TRUE)), proposition=claim(FALSE))


@pytest.mark.parametrize(
    "slip",
    [
        lambda: Given(n in (1, 2)).then(FALSE),
        lambda: Given(n is m).then(FALSE),
        lambda: And(n > 0 and n < 0),
        lambda: 0 < n < 5,
        lambda: Or(b, True),
        lambda: n + b,
        lambda: b == 1,
        lambda: If(n, 1, 2),
        lambda: If(b, 1, b),
        lambda: n // 0,
        lambda: n % m,
        lambda: n[0],
        lambda: Store(variable("a", Sort("A", element=INT)), 0, b),
    ],
)
def test_python_values_and_mixed_sorts_are_not_formulas(slip):
    with pytest.raises(ProofError):
        slip()


def test_a_statement_must_be_a_formula():
    refused(claim(True), "a bool is not a term")
    refused(claim(n), "not a formula")


@pytest.mark.parametrize(
    ("body", "measure"),
    [
        (lambda f: f(n) + 1, (n,)),
        (lambda f: f(n) + 1, ()),
        (lambda f: f(n - 1) + 1, (n,)),
        (lambda f: If(n < 0, 0, f(n - 1)), (n,)),
        (lambda f: If(n <= 0, f(n - 1), 0), (n,)),
        (lambda f: If(f(n) > 0, 0, 1), (n,)),
        (lambda f: If(n <= 0, 0, f(n - 1) + f(n)), (n,)),
        (lambda f: If(n <= 0, 0, f(n + 1)), (n, 0 * n)),
    ],
)
def test_recursion_that_may_not_end(body, measure):
    refused_definition(define(body, measure), "terminates does not follow")


def test_other_bad_definitions():
    refused_definition(define(lambda f: If(n <= 0, 0, f(f(n - 1)))), "depends on its own value")
    refused_definition(define(lambda f: m), "free variable m")
    refused_definition(define(lambda f: If(n <= 0, 0, f(n - 1)), (m,)), "free variable m")
    refused_definition(define(lambda f: n, parameters=(n, n)), "distinct")
    refused_definition(define(lambda f: n, parameters=(n, n + 1)), "other than a variable")
    refused_definition(define(lambda f: If(n <= 0, 0, f(n - 1)), is_abbreviation=True), "is recursive")
    refused_definition(define(lambda f: define(lambda g: f(n), (n, n), name="g")(n)), "different lengths")


def test_a_bad_definition_is_found_behind_a_good_one_and_in_a_premise():
    bad = define(lambda f: f(n) + 1, name="bad")
    refused_definition(define(lambda f: bad(n)), "bad_terminates")
    refused(claim(FALSE, Instance(bad, (n,))), "bad_terminates")


def test_two_functions_with_one_name():
    zero, one = define(lambda f: 0 * n), define(lambda f: 0 * n + 1)
    refused(claim(FALSE, Instance(zero, (n,)), Instance(one, (n,))), "two different things")


def test_a_primitive_has_no_equation():
    refused(claim(FALSE, Instance(Function("f", "", (n,), INT), (n,))), "no definition")


@pytest.mark.parametrize(
    ("at", "measure"), [(n, []), (n, [n]), (n - 1, [n]), (n + 1, [n]), (n - 1, [n > 0]), (n - 1, [0 * n, n])]
)
def test_induction_needs_a_smaller_natural_measure(at, measure):
    refused(claim(FALSE, (at,), measure=measure), "does not follow")


def test_induction_does_not_go_below_zero():
    refused(claim(n < 0, (n - 1,), measure=[n]), "does not follow")


def test_a_later_part_of_a_measure_counts_only_while_the_earlier_stay_equal():
    countdown = define(lambda f: If(m <= 0, 0, f(n, m - 1)), (n, m), parameters=(n, m))
    assert prove(claim(countdown(n, m) == countdown(n, m), variables=(n, m)))
    refused_definition(define(lambda f: If(m <= 0, 0, f(n + 1, m - 1)), (n, m), parameters=(n, m)), "does not follow")


def test_only_recursive_calls_need_descend_and_every_obligation_is_recorded():
    helper = define(lambda f: If(n <= 0, 0, f(n - 1)), name="helper")
    caller = define(lambda f: If(n <= 0, helper(n + 1), f(n - 1)))
    theorem = prove(claim(TRUE, Instance(caller, (n,))))
    assert {obligation.name for obligation in theorem.obligations} == {"claim", "f_terminates", "helper_terminates"}
    with pytest.raises(dataclasses.FrozenInstanceError):
        next(iter(theorem.obligations)).script = ""


def test_a_name_means_one_thing_throughout():
    refused(claim(TRUE, claim(TRUE)(n)), "two different things are called claim")
    zero, one = define(lambda f: 0 * n), define(lambda f: 0 * n + 1)
    hidden = define(lambda f: zero(n), name="hidden")
    refused(claim(hidden(n) + one(n) == one(n) + hidden(n)), "two different things are called f")


def test_z3_is_given_a_deadline():
    x, y, z = (variable(name, INT) for name in "xyz")
    cubes = [Term("*", v, Term("*", v, v)) for v in (x, y, z)]
    with pytest.raises(ProofError, match="Z3 answered unknown"):
        kernel.Kernel([], timeout_ms=50).prove(claim(cubes[0] + cubes[1] + cubes[2] != 33, variables=(x, y, z)))


def test_the_field_of_a_leaf_is_not_smaller():
    refused(claim(FALSE, (tail(items),), variables=(items,), measure=[items]), "does not follow")


def test_circular_proofs():
    first = Proposition("first", "", (n,), lambda: FALSE, lambda: Justification((second(n),)))
    second = claim(FALSE, first(n), name="second")
    refused(first, "circular")


def test_free_variables():
    refused(claim(m == m), "free variable m")
    refused(claim(TRUE, claim(n == n, name="other")(m)), "free variable m")


def test_only_listed_axioms_are_taken_and_they_are_recorded():
    absurd = Proposition("absurd", "", (n,), lambda: FALSE)
    consequence = claim(FALSE, claim(FALSE, absurd(n), name="step")(n))
    refused(consequence, "not a listed axiom")
    theorem = prove(consequence, [absurd])
    assert theorem.axioms == {absurd}
    assert [premise.proposition.name for premise in theorem.premises] == ["step"]
    assert {obligation.name for obligation in theorem.obligations} == {"step", "claim"}


def test_a_refusal_is_not_forgotten():
    checker, wrong = Kernel(()), claim(FALSE)
    for _ in range(2):
        with pytest.raises(ProofError, match="does not follow"):
            checker.prove(wrong)


def test_unknown_is_not_a_proof(monkeypatch):
    monkeypatch.setattr(kernel.solvers, "ask_z3", lambda *_: kernel.solvers.Reply("unknown", "gave up"))
    refused(claim(TRUE), "Z3 answered unknown")
