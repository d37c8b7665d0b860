import runpy
from itertools import product

import pytest
from evaluation import Model
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from grundy.proofs.hackenbush import vocabulary as hackenbush_vocabulary
from grundy.proofs.impartial import vocabulary as impartial_vocabulary
from grundy.proofs.logic.terms import BOOL, INT, ProofError
from grundy.proofs.programs.operators import xor
from grundy.proofs.programs.tracer import traced
from grundy.proofs.word_match import vocabulary as word_match_vocabulary
from grundy.solver import sums
from grundy.solver.hackenbush import steps as hackenbush_steps
from grundy.solver.word_match import steps as word_match_steps

VOCABULARY_OF = {
    sums: impartial_vocabulary,
    hackenbush_steps: hackenbush_vocabulary,
    word_match_steps: word_match_vocabulary,
}
STEPS = {
    name: steps for steps in VOCABULARY_OF if steps is not sums for name in vars(steps) if not name.startswith("_")
}
STEPS["add_game"] = sums


@pytest.fixture
def step_from(tmp_path):
    def load(body, header="def step(n, b):"):
        (tmp_path / "step.py").write_text(f"LIMIT = 3\n{header}\n    {body}\n")
        return runpy.run_path(str(tmp_path / "step.py"))["step"]

    return load


def test_every_step_is_traced():
    assert [name for name, steps in STEPS.items() if not hasattr(VOCABULARY_OF[steps], name)] == []


@pytest.mark.parametrize("name", STEPS)
@seed(1)
@settings(database=None, deadline=None, max_examples=60)
@given(data=st.data())
def test_the_traced_term_is_the_function(name, data):
    steps = STEPS[name]
    function = getattr(VOCABULARY_OF[steps], name)
    numbers = st.integers(-(2**50), 2**50)
    values = [data.draw(st.booleans() if p.sort is BOOL else numbers) for p in function.parameters]
    assert Model({}).call(function, *values) == getattr(steps, name)(*values)


def test_xor_is_pythons_on_negative_numbers_too():
    model = Model({})
    assert all(model.call(xor, a, b) == a ^ b for a, b in product(range(-20, 20), repeat=2))


@pytest.mark.parametrize(
    "body",
    [
        "if b and not n >= 4 or n != 7:\n        if n < -2: return n // 3\n    return -n % 5 if n <= 3 else n - 1 ^ 6",
        "return 1 if n == '1' else 0",
        "n += 1\n    return n",
        "return n + LIMIT",
        "return 1 if n in (1, 2) else 0",
        "return 1 if 0 < n < 3 else 0",
        "return n + b",
        "return n or 1",
        "return 1 if n else 0",
        "return 1 if b == 1 else 0",
        "return n % -2",
        "return n & 1",
    ],
)
def test_a_step_is_traced_exactly(step_from, body):
    step = step_from(body)
    function = traced(step, [INT, BOOL], INT)
    assert all(Model({}).call(function, n, b) == step(n, b) for n, b in product(range(-30, 30), (False, True)))


@pytest.mark.parametrize(
    "body",
    [
        "return 1 if b is True else 0",
        "return 1 if isinstance(n, int) else 0",
        "match n:\n        case 1: return 1\n    return 0",
        "return len(str(n))",
        "return 1 if n == 1.0 else 0",
        "try: return n\n    except Exception: return 0",
        "while b: pass\n    return n",
        "return n // n",
        "return n / 2",
        "if b: return 1",
        "return n\n    yield",
    ],
)
def test_what_cannot_be_translated_exactly_is_refused(step_from, body):
    with pytest.raises(ProofError):
        assert traced(step_from(body), [INT, BOOL], INT).body


def test_a_decorated_step_is_what_the_decorator_returns(step_from):
    step = step_from("return n", header="def other(n, b): return n + 1\n@lambda f: other\ndef step(n, b):")
    assert Model({}).call(traced(step, [INT, BOOL], INT), 1, True) == 2


def test_source_that_is_not_the_running_code_is_refused(step_from):
    step = step_from("return n + 1 if n == 123456 else n")
    step_from("return n + 0 if n == 123456 else n")
    with pytest.raises(ProofError, match="not the code that runs"):
        assert traced(step, [INT, BOOL], INT).body
