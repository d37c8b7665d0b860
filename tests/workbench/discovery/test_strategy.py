"""A proved rule gives moves from huge positions. Each is judged here by the textbook's theory, or by search."""

from functools import reduce
from itertools import product
from math import isqrt
from operator import xor

import pytest
from harness import run

import grundy
from grundy import Game, Problem, Sum
from grundy.discovery.strategy import Strategy

HUGE, OTHER = 10**18, 777_777_777_777_777_777


class Nim(Game[tuple[int, int]]):
    def options(self, heaps):
        a, b = heaps
        yield from ((left, b) for left in range(a))
        yield from ((a, left) for left in range(b))


class Wythoff(Game[tuple[int, int]]):
    def options(self, heaps):
        a, b = heaps
        yield from ((left, b) for left in range(a))
        yield from ((a, left) for left in range(b))
        yield from ((a - taken, b - taken) for taken in range(1, min(a, b) + 1))


class MisereNim(Nim):
    misere = True


class Lasker(Problem[int]):
    def options(self, n):
        yield from range(n)
        for left in range(1, n // 2 + 1):
            yield Sum(left, n - left)

    def read(self, reader):
        return Sum(*reader.integers(2, "a heap", 0, HUGE))


class Kayles(Game[int]):
    def options(self, row):
        return [Sum(left, row - taken - left) for taken in (1, 2) for left in range(row - taken + 1)]


class Wrapped(Game[int]):
    def options(self, heap):
        return [Sum(left) for left in range(heap)]


def strategy_of(game, winner=True):
    return grundy.discover(game, winner=winner, seconds=300).strategy


def test_nim_is_won_by_evening_the_heaps():
    strategy = strategy_of(Nim)
    assert strategy.option((HUGE, OTHER)) == (OTHER, OTHER)
    assert strategy.option((HUGE, HUGE)) is None


def test_an_automaton_gives_the_move_in_wythoffs_game():
    strategy = strategy_of(Wythoff)
    for a, b in ((HUGE, OTHER), (HUGE // 7, HUGE), (HUGE, HUGE - 5)):
        x, y = strategy.option((a, b))
        assert min(x, y) == (abs(x - y) + isqrt(5 * (x - y) ** 2)) // 2
        assert len({a - x, b - y} - {0}) == 1
        assert min(a - x, b - y) >= 0


@pytest.mark.parametrize("game", [Nim, Wythoff, MisereNim])
def test_the_proof_alone_finds_just_the_moves_that_search_does(game, monkeypatch):
    strategy = strategy_of(game)
    monkeypatch.setattr(Strategy, "_near_the_ends", lambda *_: ())
    for position in product(range(6), repeat=2):
        lost = [
            each for each in game().options(position) if not grundy.solve(game, "{} {}".format(*each))[0].first_wins
        ]
        assert strategy.option(position) in (lost or [None])


def test_a_candidate_that_is_illegal_or_not_lost_is_never_given(monkeypatch):
    strategy = strategy_of(Nim)
    wrong = [(family, (index,)) for family in strategy._families.values() for index in (-1, 4, HUGE)]
    for source in ("_witnessed", "_near_the_ends", "_by_automata"):
        monkeypatch.setattr(Strategy, source, lambda *_: wrong)
    assert strategy.option((HUGE, OTHER)) is None


@pytest.mark.parametrize("winner", [True, False])
def test_an_octal_game_leaves_each_smaller_value(winner):
    strategy, value = strategy_of(Kayles, winner), grundy.discover("0.77").solve
    for row in (*range(100), *range(HUGE, HUGE + 12)):
        for smaller in range(value(row)):
            left, right = strategy.option(row, smaller)
            assert row - left - right in (1, 2)
            assert min(left, right) >= 0
            assert value(left) ^ value(right) == smaller


def test_an_option_keeps_the_form_that_the_game_gives_it():
    assert strategy_of(Wrapped).option(HUGE) == Sum(0)


def test_a_part_of_a_sum_moves_to_the_value_that_wins():
    def value(n):
        return n + (-1, 0, 0, 1)[n % 4]

    (answer,) = grundy.solve(Lasker, f"{HUGE} {OTHER + 2}")
    left = [int(word) for word in answer.move["move"].split("+")]
    assert answer.move["part"] == 1
    assert sum(left) <= HUGE
    assert reduce(xor, map(value, left)) == value(OTHER + 2)


def test_explain_gives_a_move_beside_the_rule():
    words = run("explain", "0.77", stdin=str(HUGE)).stdout.partition("move to ")[2].splitlines()[0]
    assert HUGE - sum(map(int, words.split("+"))) in (1, 2)


def test_a_rule_says_which_name_is_which_number():
    assert "for a position (a, b)" in str(grundy.discover(Nim, winner=True, seconds=300))
