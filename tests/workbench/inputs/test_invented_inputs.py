"""Inputs made from `read`: the inventing reader, enumeration, large inputs, shrinking and aiming."""

from itertools import islice, pairwise, product
from random import Random

import pytest

import grundy
from grundy.inputs.inventing import CannotInventError, recorded, replaying
from grundy.inputs.large import LargeInputs
from grundy.inputs.layout import usual_text
from grundy.inputs.listing import smallest_inputs
from grundy.inputs.order import special_numbers
from grundy.inputs.shrinking import smaller_inputs
from grundy.inputs.survey import Survey
from grundy.judging.setting import setting_for
from grundy.judging.stages import Stages
from grundy.loading.loader import load


def number(reader):
    return reader.integer("n", 1, 10**18)


def dependent(reader):
    heap = reader.integer("n", 1, 10**18)
    return heap, reader.integer("k", 1, heap)


def heaps(reader):
    return reader.integers(reader.integer("n", 1, 300), "a heap", 1, 10**12)


def rows(reader):
    return tuple((reader.integer("a", -99, 99), reader.integer("b", 0, 99)) for _ in range(reader.integer("n", 1, 50)))


def rising(reader):
    listed = heaps(reader)
    if any(low >= high for low, high in pairwise(listed)):
        reader.fail("the heaps must rise")
    return listed


def falling(reader):
    listed = heaps(reader)
    if list(listed) != sorted(listed, reverse=True):
        reader.fail("the heaps must not rise")
    return listed


def large_inputs(read):
    small = list(islice(filter(None, smallest_inputs(read, short_first=True)), 300))
    return LargeInputs(Survey(read, small), is_legal=lambda sample: True)


def positions(samples):
    return [sample.position for sample in samples if sample]


def sample_of(read, text):
    return recorded(read, grundy.Reader(text.encode()))


def test_a_run_of_integers_is_a_line_and_so_is_each_list():
    def read(reader):
        return reader.integer(), reader.integer(), reader.integers(2), reader.integers(1), reader.integer()

    assert usual_text(sample_of(read, "1 2 3 4 5 6")) == "1 2\n3 4\n5\n6\n"


def test_a_number_outside_its_bounds_is_moved_in():
    assert replaying({"integer n": [5], "integer k": [9]}).run(dependent).position == (5, 5)
    assert replaying({"integer n": [-5]}).run(dependent).position == (1, 1)


def test_bounds_that_nothing_fits_reject_the_input():
    assert replaying({}).run(lambda reader: reader.integer("n", 2, 1)) is None


@pytest.mark.parametrize("method", ["word", "at_end"])
def test_a_call_that_says_nothing_of_what_may_be_there_is_not_invented(method):
    with pytest.raises(CannotInventError):
        replaying({}).run(lambda reader: getattr(reader, method)())


def test_a_call_in_a_loop_has_one_label():
    assert list(sample_of(rows, "2 -1 2 3 4").entries.values()) == [[2], [-1, 3], [2, 4]]


@pytest.mark.parametrize("short_first", [False, True])
def test_enumeration_gives_every_input_once(short_first):
    def read(reader):
        return reader.integers(reader.integer("n", 0, 3), "a", -1, 2)

    every = [listed for length in range(4) for listed in product(range(-1, 3), repeat=length)]
    assert sorted(positions(smallest_inputs(read, short_first))) == sorted(every)


def test_enumeration_starts_nearest_zero():
    assert positions(smallest_inputs(lambda reader: reader.integer("n", -3, 1))) == [0, 1, -1, -2, -3]


def test_short_lists_come_before_long_lists_of_ones_and_sorted_ones_before_their_reorderings():
    found = positions(islice(smallest_inputs(heaps, short_first=True), 3000))
    assert found.index((2, 3, 4, 5)) < found.index((1,) * 7)
    assert all(found.index(tuple(sorted(each))) <= place for place, each in enumerate(found[:500]))
    assert (2, 1) in found[:30]


def test_special_numbers_are_the_ends_and_those_around_powers():
    found = special_numbers(-200, 10**10)
    assert {-200, -129, 0, 2**31 - 1, 2**31, 2**32 + 1, 10**9 + 1, 10**10} <= set(found)
    assert (min(found), max(found)) == (-200, 10**10)


@pytest.mark.parametrize("read", [number, dependent, heaps, rows, rising, falling])
def test_large_inputs_follow_the_seed_and_are_read_back(read):
    def draw():
        inputs, rng = large_inputs(read), Random(0)
        return [*inputs.limits(rng), *islice(inputs.ladder(rng), 30), *(inputs.random(rng, 9) for _ in range(30))]

    samples = list(filter(None, draw()))
    assert len(samples) > 60
    assert positions(samples) == positions(draw())
    assert [read(grundy.Reader(usual_text(sample).encode())) for sample in samples] == positions(samples)


def test_the_limits_meet_each_bound():
    assert {(1, 1), (10**18, 1), (10**18, 10**18)} <= set(positions(large_inputs(dependent).limits(Random(0))))
    assert {(1,), (1,) * 300, (10**12,) * 300} <= set(positions(large_inputs(heaps).limits(Random(0))))
    assert tuple(range(1, 301)) in positions(large_inputs(rising).limits(Random(0)))


def test_a_number_with_no_high_stays_among_those_shown():
    inputs = large_inputs(lambda reader: (reader.integer(), reader.integer("k", 0, 10**9)))
    found = positions([*inputs.limits(Random(0)), *inputs.ladder(Random(0))])
    assert tuple(map(max, zip(*found, strict=True))) == (inputs.survey.largest_unbounded, 10**9)
    assert inputs.survey.largest_unbounded < 300


def test_scaling_leaves_counts_alone_and_stops_at_the_bound():
    inputs, sample = large_inputs(heaps), sample_of(heaps, "2 5 1000")
    assert [inputs.scaled(sample, factor).position for factor in (7, 10**11)] == [(5, 7000), (5, 10**12)]


@pytest.mark.parametrize(
    ("read", "text", "fails", "shrunk"),
    [
        (number, "999999999999", lambda n: n > 777_777, 777_778),
        (dependent, "99999 5000", lambda pair: pair[1] > 70, (71, 71)),
        (heaps, "5 9 8 4000000000 7 6", lambda listed: max(listed) >= 2**31, (2**31,)),
        (rows, "3 5 5 -80 7 9 9", lambda listed: min(listed)[0] < -40, ((-41, 0),)),
        (heaps, "2 4095 7", lambda listed: any(n % 4 == 3 for n in listed), (3,)),
        (heaps, "3 9 1000 1000", lambda listed: len(set(listed)) < len(listed), (1, 1)),
        (rising, "4 10 20 30 40", lambda listed: len(listed) > 2, (1, 2, 3)),
    ],
)
def test_shrinking_ends_at_the_least_input_that_fails(read, text, fails, shrunk):
    sample, survey = sample_of(read, text), large_inputs(read).survey
    while smaller := next(
        (each for each in smaller_inputs(survey, sample) if fails(each.position) and each.size < sample.size), None
    ):
        sample = smaller
    assert sample.position == shrunk


class Nim(grundy.Problem):
    def options(self, heap):
        return range(heap)

    def read(self, reader):
        return grundy.Sum(*heaps(reader))

    def solve(self, heap):
        return heap


class TakeUpToK(grundy.Problem):
    def options(self, position):
        heap, most = position
        return [(heap - taken, most) for taken in range(1, min(position) + 1)]

    def read(self, reader):
        return dependent(reader)

    def solve(self, position):
        return position[0] % (position[1] + 1)


@pytest.mark.parametrize("game", [Nim, TakeUpToK])
def test_aiming_finds_lost_positions_of_large_unequal_numbers(game):
    setting = setting_for(load(game()), budget=30, seed=0)
    entries = filter(None, Stages(setting.supply, setting.referee(), seed=0).random().entries())
    lost = [entry.answered.case.position for entry in islice(entries, 400) if not entry.answered.answer.first_wins]
    assert any(min(each) > 10**4 and len(set(each)) == len(tuple(each)) for each in lost)
