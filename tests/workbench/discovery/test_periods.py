"""The plain and the compiled engine for octal games, against a twin that knows only the rules."""

import math
from array import array
from itertools import count as counting
from itertools import product
from random import Random

import numba
import numpy as np
import pytest

from grundy.model.deadline import Deadline
from grundy.proofs.impartial.octal import require_periodic_for_ever
from grundy.proofs.logic.terms import ProofError
from grundy.proving import octal_values as periods
from grundy.proving import sparse_engine
from grundy.proving.octal_values import find_period, octal_values
from grundy.proving.sparse_engine import SparseEngine, warm_up
from grundy.solver.heap_games import sparse
from grundy.solver.heap_games.octal import extend_values

NEVER = Deadline(math.inf)
WIDE = (0, 7, *[3] * 600)  # its values need more words than the vector loop takes


def code(text):
    return tuple(int(digit) for digit in text.replace(".", ""))


def twin(digits, count):
    values = np.zeros(count, np.int64)
    for heap in range(count):
        options = set()
        for taken, digit in enumerate(digits[: heap + 1]):
            left = heap - taken
            if digit & 1 and left == 0:
                options.add(0)
            if digit & 2 and left > 0:
                options.add(int(values[left]))
            if digit & 4:
                options.update((values[1:left] ^ values[1:left][::-1]).tolist())
        values[heap] = next(value for value in counting() if value not in options)
    return values.tolist()


def plain(digits, count):
    values = array("H")
    extend_values(digits, values, count)
    return values


def compiled(digits, count, switch=0):
    values = plain(digits, switch)
    warm_up()
    engine = SparseEngine(digits, values)
    while len(values) < count:
        engine.step(count)
    return values.tolist()


def random_code(rng):
    return (rng.choice((0, 0, 4)), *(rng.choice((0, 0, *range(8))) for _ in range(rng.randint(1, 6))))


def force_random_masks(monkeypatch, rng):
    def any_mask(tally, may_use_parity):
        return rng.randrange(0, len(tally), 1 if may_use_parity else 2), 0

    monkeypatch.setattr(sparse, "best_mask", any_mask)


def test_both_engines_match_the_twin_on_every_code_of_two_digits():
    for digits in product((0, 4), range(8), range(8)):
        assert compiled(digits, 200) == plain(digits, 200).tolist() == twin(digits, 200), digits


def test_any_mask_and_any_pause_give_the_same_values(monkeypatch):
    rng = Random(2)
    force_random_masks(monkeypatch, rng)
    for _ in range(40):
        monkeypatch.setattr(sparse_engine, "STEP_WORK", rng.choice((300, 5000, 10**6)))
        digits = random_code(rng)
        assert compiled(digits, 600, rng.randrange(200)) == twin(digits, 600), digits


def test_the_switch_may_come_at_any_heap():
    digits = code("4.376")
    expected = twin(digits, 270)
    for switch in (*range(6), *range(62, 70), *range(126, 134)):
        assert compiled(digits, 270, switch) == expected


@pytest.mark.parametrize("text", ["0.007", "0.106", "0.127", "0.354", "0.376", "0.6"])
def test_sparse_games_match_the_twin_past_the_switch(monkeypatch, text):
    monkeypatch.setattr(periods, "PLAIN_WORK", 50_000)
    assert list(octal_values(code(text), 2500, NEVER)) == twin(code(text), 2500)


@pytest.mark.parametrize(
    "digits", [WIDE, (0, *[3] * 300), (0, 3, *[0] * 190, 6, 1, 5)], ids=["wide", "no split", "long"]
)
def test_long_codes_and_wide_values_match_the_twin(monkeypatch, digits):
    expected = twin(digits, 1100)
    assert compiled(digits, 1100) == expected
    force_random_masks(monkeypatch, Random(3))
    assert compiled(digits, 1100) == expected
    assert digits != WIDE or max(expected) >= sparse.MAX_VECTOR_WORDS * sparse.WORD_BITS


def test_the_same_loops_run_as_plain_python(monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    force_random_masks(monkeypatch, Random(4))
    for digits in (code("0.376"), (4, 7, *[3] * 70)):
        assert compiled(digits, 300) == twin(digits, 300)


def test_the_twin_notices_rare_heaps_that_are_not_listed(monkeypatch):
    def common_to_the_list(key, mask, is_common=sparse.is_common):
        return 1 if isinstance(key, int) else is_common(key, mask)

    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    monkeypatch.setattr(sparse, "is_common", common_to_the_list)
    force_random_masks(monkeypatch, Random(4))
    assert compiled(code("0.376"), 700) != twin(code("0.376"), 700)


@pytest.mark.parametrize(
    ("text", "preperiod", "period"),
    [
        ("0.0", 0, 1),
        ("0.333", 0, 4),
        ("0.77", 71, 12),
        ("0.137", 52, 34),
        ("0.07", 53, 34),
        ("0.45", 498, 20),
        ("0.156", 3479, 349),
        ("0.165", 5181, 1550),
        ("0.127", 46578, 4),
        ("0.16", 105351, 149459),
    ],
)
def test_known_periods_are_found_and_pass_the_trusted_check(text, preperiod, period):
    values, found = find_period(code(text), NEVER)
    assert found[1:] == (values, preperiod, period)
    require_periodic_for_ever(code(text), found)
    values[preperiod + period] ^= 1
    with pytest.raises(ProofError):
        require_periodic_for_ever(code(text), found)


def test_small_games_do_not_load_the_compiled_engine(monkeypatch):
    monkeypatch.setattr(periods, "_compiled_engine", lambda: pytest.fail("loaded"))
    assert all(find_period(code(text), NEVER)[1] for text in ("0.77", "0.137", "0.07", "0.45"))


def test_a_run_stops_at_its_deadline():
    looks = counting()
    values, found = find_period(code("0.007"), Deadline(10, clock=lambda: next(looks)))
    assert found is None
    assert 0 < len(values) < 1000
    assert list(values) == twin(code("0.007"), len(values))


def test_a_run_stops_at_the_cap_on_memory(monkeypatch):
    monkeypatch.setattr(periods, "MAX_VALUES", 300)
    values, found = find_period(code("0.007"), NEVER)
    assert (len(values), found) == (300, None)
    assert len(octal_values(code("0.007"), 10**30, NEVER)) == 300


def test_a_run_stops_before_a_value_that_does_not_fit(monkeypatch):
    monkeypatch.setattr(periods, "PLAIN_WORK", 0)
    monkeypatch.setattr(sparse_engine, "MAX_WIDTH", 128)
    assert list(octal_values((0, *[3] * 200), 1000, NEVER)) == list(range(128))
