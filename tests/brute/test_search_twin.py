"""Search agrees with a naive recursion on random games."""

from functools import cache
from itertools import count
from random import Random

import pytest

from grundy import Game, Sum
from grundy.answers.chain import Chain
from grundy.brute.search import OutOfBudgetError, RepetitionError, Search
from grundy.loading.opening import open_game
from grundy.model.answer import Wanted
from grundy.solver.sums import values_by_parts

SIZE = 9


def random_sum(rng, total):
    """Give a Sum, perhaps empty or nested, whose numbers add up to at most `total`."""
    parts = []
    for _ in range(rng.randrange(4)):
        total -= (size := rng.randint(0, total))
        parts.append(random_sum(rng, size) if rng.random() < 0.2 else size)
    return Sum(*parts)


def flat(position):
    return [leaf for part in position for leaf in flat(part)] if isinstance(position, Sum | tuple) else [position]


class Twin:
    """A random game, and its answers by plain recursion over tuples of parts."""

    def __init__(self, rng):
        self.table = [
            [random_sum(rng, n - 1) if rng.random() < 0.5 else rng.randrange(n) for _ in range(n and rng.randrange(4))]
            for n in range(SIZE)
        ]
        self.options, self.value, self.wins = self.table.__getitem__, cache(self._value), cache(self._wins)

    def moves(self, position):
        parts = flat(position)
        return [
            (index + 1, option, tuple(sorted(filter(None, parts[:index] + flat(option) + parts[index + 1 :]))))
            for index, part in enumerate(parts)
            for option in self.table[part]
        ]

    def _value(self, position):
        values = {self.value(after) for *_, after in self.moves(position)}
        return next(value for value in count() if value not in values)

    def _wins(self, position, misere):
        moves = self.moves(position)
        return any(not self.wins(after, misere) for *_, after in moves) if moves else misere


@pytest.mark.parametrize("depth", [2, 3, 100])
@pytest.mark.parametrize("by_parts", [None, values_by_parts])
def test_any_order_of_questions_and_budgets(depth, by_parts, monkeypatch):
    monkeypatch.setattr("grundy.brute.search.MAX_DEPTH", depth)
    monkeypatch.setattr("grundy.brute.search.DEFAULT_BUDGET", 5)
    ran_out = 0
    for rng in map(Random, range(100)):
        twin = Twin(rng)
        search = Search(twin.options, by_parts=by_parts)
        for _ in range(12):
            position = rng.choice([rng.randrange(SIZE), random_sum(rng, SIZE - 1)])
            misere, search.budget = rng.choice([None, False, True]), rng.choice([1, 3, 10_000])
            try:
                found = search.value(position) if misere is None else search.wins(position, misere)
            except OutOfBudgetError:
                assert search.budget < 10_000
                ran_out += 1
            else:
                assert found == (twin.value(position) if misere is None else twin.wins(position, misere))
    assert ran_out


@pytest.mark.parametrize("solver", ["none", "value", "winner", "misere", "misere search"])
def test_answers_and_winning_moves(solver):
    for rng in map(Random, range(30)):
        twin = Twin(rng)

        class Mine(Game[int]):
            misere, options = solver.startswith("misere"), twin.options

        if solver in ("value", "winner", "misere"):
            Mine.solve = lambda game, n, t=twin: t.value(n) if solver == "value" else t.wins(n, game.misere)
        with open_game(Mine) as loaded:
            chain, game = Chain(loaded), loaded.rules
            for position in (*range(SIZE), *(random_sum(rng, SIZE - 1) for _ in range(10))):
                wins, is_sum = twin.wins(position, game.misere), isinstance(position, Sum)
                good = {
                    (part if is_sum else None, option)
                    for part, option, after in twin.moves(position)
                    if not twin.wins(after, game.misere)
                }
                moves = chain.method_for(position).winning_moves(position)
                assert {(move.part, move.option) for move in moves} == good
                assert len(moves) == len(good)
                assert chain.answer(position, Wanted(move=False)).first_wins == wins
                brute = Chain(loaded, 10_000, brute=True).answer(position, Wanted())
                assert (brute.first_wins, brute.value) == (wins, None if game.misere else twin.value(position))
                assert brute.move in ([move.data for move in moves] or [None])
                assert chain.answer(position, Wanted()).move in ([move.data for move in moves] or [None])


@pytest.mark.parametrize("length", [1, 2, 39, 40, 41, 350])
@pytest.mark.parametrize("wrap", [int, Sum])
def test_a_cycle_of_any_length_is_named(length, wrap):
    for by_parts in (None, values_by_parts):
        search = Search(lambda n: [wrap(n + 1 if n < 0 else (n + 1) % length)], by_parts=by_parts)
        for ask in (search.value, search.wins, search.value):
            with pytest.raises(RepetitionError):
                ask(-150)


def test_deep_lines_through_nested_sums():
    search = Search(lambda n: [Sum(Sum(n - 1), Sum())] if n else [], by_parts=values_by_parts)
    assert (search.value(3001), search.wins(Sum(5000, 7001)), search.wins(1001, misere=True)) == (1, True, False)


def test_a_sum_of_deep_parts_is_not_started_again_for_each():
    calls = []

    def by_parts(options, *others):
        return values_by_parts([calls.append(option) or option for option in options], *others)

    position = Sum(*range(1, 3000, 150))
    assert Search(lambda n: [n - 1] if n else [], by_parts=by_parts).value(position) == 0
    assert calls.count(position) == 1


def test_a_position_that_doubles_uses_up_the_budget_early():
    lengths = []
    with pytest.raises(OutOfBudgetError):
        Search(lambda word: lengths.append(len(word)) or [word * 2] * (len(word) < 10**7), budget=1000).value("a")
    assert max(lengths) < 10**6
