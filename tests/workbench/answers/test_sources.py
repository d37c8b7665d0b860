"""An answer says truly where it came from, and search never asks the solver."""

import json

import pytest
from games import RIGHT_SOLVE, game_file, take_program
from harness import run

import grundy
from grundy import Problem, Sum

COUNTS_MOVES = "def output(self, answer, case): return len(answer.winning_moves)"
NAMES_A_MOVE = "def output(self, answer, case): return str(answer.move)"
NEVER_SOLVE = "def solve(self, heap): raise SystemExit"


class WrongInMidGame(Problem[tuple[int, int]]):
    """Take one or two stones. The second number is 1 once a move has been made, and there `solve` is wrong."""

    def options(self, position):
        return [(left, 1) for left in range(max(0, position[0] - 2), position[0])]

    def read(self, reader):
        return reader.integer("n", 1, 30), 0

    def solve(self, position):
        heap, has_moved = position
        return heap % 3 == 2 if has_moved else heap % 3 != 0

    def output(self, answer, case):
        return len(answer.winning_moves)


@pytest.mark.parametrize(("output", "printed"), [(COUNTS_MOVES, "1\n"), (NAMES_A_MOVE, "3\n")])
def test_brute_never_calls_solve(tmp_path, output, printed):
    assert run("solve", game_file(tmp_path, NEVER_SOLVE, output), "--brute", stdin="5").stdout == printed


def test_check_compares_what_the_judge_would_print():
    result = grundy.check(WrongInMidGame)
    assert (result.status, result.counterexample) == ("failed", (2, 0))
    assert "the output: by search it is '1', and by the solver '2'" in result.detail
    assert result.result.counterexample.input == "2\n"


def test_a_solver_that_is_wrong_only_through_output_blames_no_program():
    with pytest.raises(grundy.GrundyError, match="solver disagrees with search"):
        grundy.audit(WrongInMidGame, ["awk", "{ print $1 % 3 ? 1 : 0 }"], budget=1)


def test_an_output_may_name_any_winning_move():
    class LastMove(Problem[int]):
        def options(self, heap):
            return [heap - taken for taken in (1, 3) if taken <= heap]

        def solve(self, heap):
            return heap % 2

        def winning_move(self, heap):
            return self.options(heap)[-1]

        def output(self, answer, case):
            return str(answer.move)

    assert grundy.check(LastMove, 30)


def test_each_answer_has_its_source():
    class Winners(Problem[int]):
        def options(self, heap):
            return range(heap)

        def read(self, reader):
            return Sum(*reader.integers(reader.integer()))

        def solve(self, heap):
            return heap > 0

    sources = [grundy.solve(Winners, text)[0].source for text in ("1 5", "2 5 5")]
    assert [*sources, grundy.solve("take:1,2", str(10**18))[0].source] == ["solver", "search", "proved rule"]


def test_a_move_that_the_output_needs_is_found_in_a_long_sum():
    class Nim(Problem[int]):
        def options(self, heap):
            return range(heap)

        def read(self, reader):
            return Sum(*reader.integers(reader.integer()))

        def solve(self, heap):
            return heap

    heaps = [10**9 - 1] * 200_000 + [5]
    (answer,) = grundy.solve(Nim, f"{len(heaps)} {' '.join(map(str, heaps))}")
    assert answer.move == {"part": 1, "move": str((10**9 - 1) ^ 5)}


def test_explain_beyond_search_gives_the_answer_the_rule_and_a_move():
    text = str(grundy.explain("take:1,3,4", 10**18))
    assert text.startswith("The first player wins")
    assert f"move to {10**18 - 1}" in text
    assert "a rule that was found and proved" in text


def test_a_move_in_a_list_is_shown_in_brackets():
    class Lower(grundy.Game[tuple[int, ...]]):
        def options(self, heaps):
            return [(*heaps[:i], heap - 1, *heaps[i + 1 :]) for i, heap in enumerate(heaps) if heap > 1]

    assert [str(move) for move in grundy.winning_moves(Lower, (2, 1))] == ["move to (1, 1)"]


def test_solve_holds_a_file_to_its_total_size(tmp_path):
    game = game_file(tmp_path, RIGHT_SOLVE, "counted_cases = 5", "total_size = 10")
    assert run("solve", game, stdin="2 4 6").stdout == "First\nSecond\n"
    done = run("solve", game, stdin="2 6 6")
    assert (done.returncode, "add up to 12, and the limit is 10" in done.stderr) == (2, True)


def test_seconds_limits_the_whole_table_and_is_named(tmp_path):
    slow = "def options(self, heap): __import__('time').sleep(0.01); return range(max(0, heap - 2), heap)"
    done = run("table", game_file(tmp_path, options=slow), "--count", 10**9, "--seconds", 0.3, "--json")
    assert (done.returncode, "the limit that --seconds sets" in done.stderr) == (2, True)
    assert 0 < len(done.stdout.splitlines()) <= 40


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(3 << 30)
    with (tmp_path / "huge").open("rb") as file:
        with pytest.raises(grundy.InputError, match="larger than the limit"):
            grundy.Reader.from_stream(file, "huge")
        assert file.tell() == 0


def test_a_finding_says_what_gave_its_expected_answer(tmp_path):
    game = game_file(tmp_path, RIGHT_SOLVE, read="def read(self, r): return r.integer('n', 0, 10**9)")
    sources = [
        json.loads(run("audit", game, take_program(tmp_path, wrong), "--json").stdout)["findings"][0]["expected_by"]
        for wrong in ("n == 7", "n == 1000000000")
    ]
    assert sources == ["search", "solver"]
