"""What an audit assumes of every built-in problem."""

from itertools import islice
from random import Random

import pytest

from grundy.problems import NAMES, find_problem
from grundy.reader import Reader


@pytest.fixture(params=NAMES)
def problem(request):
    return find_problem(request.param)


def samples(problem):
    rng = Random(0)
    return [*islice(problem.positions(), 60), *(problem.random(rng.randint(3, 9), rng) for _ in range(30))]


def printed(problem, position):
    return problem.output(problem.solved(position), 1)


def test_positions_are_legal_and_in_order(problem):
    positions = list(islice(problem.positions(), 300))
    sizes = list(map(problem.size, positions))
    assert sizes == sorted(sizes)
    assert len(set(positions)) == 300
    assert not any(map(problem.breach, positions))
    assert all(map(problem.breach, islice(problem.illegal_positions(), 50)))


def test_what_is_written_is_read_back(problem):
    for position in samples(problem):
        assert problem.cases_in(Reader(problem.write_file([position]).encode())) == [position]


def test_a_respelling_has_the_same_answer(problem):
    rng = Random(1)
    for position in samples(problem):
        assert printed(problem, problem.respell(position, rng)) == printed(problem, position)


def test_a_probed_position_is_lost(problem):
    probed = [problem.probe(position, problem.solved(position)) for position in samples(problem)]
    assert not any(problem.solved(position).first_wins for position in probed if position)
    assert any(probed) == (problem.name not in ("cf455b", "hackenbush"))


def test_extremes_are_legal_at_every_size(problem):
    for size in (3, 4, 10, 27, problem.largest):
        extremes = list(problem.extremes(size))
        assert len(extremes) >= 6
        assert not any(map(problem.breach, extremes))


def test_shrinking_offers_single_steps(problem):
    position = problem.random(9, Random(5))
    assert problem.size(position) - 1 in map(problem.size, problem.smaller(position))
