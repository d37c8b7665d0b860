"""Games that give little more than `options`."""

import pytest
from harness import ROOT, run

from grundy import Game, Sum
from grundy.answers.chain import Chain
from grundy.loading.loader import load
from grundy.loading.opening import open_game
from grundy.model.errors import InputError, RulesError


def find_move(game, position, budget=1000):
    return Chain(load(game())).solver.find_move(position, budget)


def search(game, position, budget=100_000):
    return Chain(load(game()), budget).searcher.search(position).answer


class Nim(Game[int]):
    def options(self, heap):
        return range(heap)

    def solve(self, heap):
        return heap


def test_published_values_of_cram():
    boards = {(3, 3): 0, (3, 4): 1, (3, 5): 1, (3, 6): 4, (4, 4): 0}
    with open_game(ROOT / "examples" / "cram.py") as cram:
        for (rows, columns), value in boards.items():
            assert Chain(cram).searcher.value(frozenset((r, c) for r in range(rows) for c in range(columns))) == value


def test_a_move_in_a_long_range_is_found_within_a_small_budget():
    class TakeUpToABillion(Game[int]):
        def options(self, heap):
            return range(max(0, heap - 10**9), heap)

        def solve(self, heap):
            return heap % (10**9 + 1)

    assert find_move(Nim, Sum(10**17, 10**30), budget=10)[0].data == {"part": 2, "move": str(10**17)}
    assert find_move(TakeUpToABillion, 10**18, budget=10)[0].option == 10**18 - 1


def test_a_sum_of_one_part_uses_the_games_own_winning_move():
    class Named(Nim):
        def winning_move(self, heap):
            return "take all"

    assert find_move(Named, Sum(5))[0].data == {"part": 1, "move": "take all"}


def test_a_move_may_not_leave_the_positions():
    class Careless(Game[int]):
        def options(self, heap):
            return [heap - 2]

        def solve(self, heap):
            return heap > 0

    class Even(Nim):
        def is_position(self, heap):
            return heap % 2 == 0

    with pytest.raises(RulesError, match="from 1 leads to -1, which is not a position"):
        search(Careless, 501)
    assert "from 1 leads to -1, which is not a position" in find_move(Careless, 1)[1]
    with pytest.raises(RulesError, match=r"from 4 leads to 1, .* is_position says no"):
        search(Even, Sum(0, 4))
    with pytest.raises(InputError, match="3 is not a position"):
        search(Even, 3)


def test_a_long_game_whose_positions_compare_by_identity():
    class Heap:
        def __init__(self, stones):
            self.stones = stones

    class TakeOne(Game):
        def options(self, heap):
            return [Heap(heap.stones - 1)] if heap.stones else []

        def read(self, reader):
            return Heap(reader.integer())

    assert search(TakeOne, Heap(501), budget=10_000).value == 1


def test_an_answer_says_how_a_sum_was_searched():
    by_parts, whole = (run("solve", "0.77", "--json", *flag, stdin="9").stdout for flag in ([], ["--brute"]))
    assert '"by": "nim-sum"' in by_parts
    assert by_parts.replace("nim-sum", "whole search") == whole
