"""A case is answered under the rules that it was read with, and nothing of a game's is used up by looking at it."""

import pytest
from games import game_file
from harness import run

import grundy

GAME = """
import dataclasses, grundy, helper
{before}
class Take(grundy.Problem[int]):
    counted_cases = 9
    def options(self, heap):
        return range(max(0, heap - {limit}), heap)
    def read(self, reader):
        heap, m = reader.integer("n", 1, 99), reader.integer("m", 1, 9)
        {setting}
        return heap
"""
CLOSURE = (
    "def made():\n    m = 0\n    def put(new):\n        nonlocal m\n        m = new\n"
    "    return put, lambda: m\nput, get = made()"
)
WAYS = {
    "an attribute": ("", "self.m", "self.m = m"),
    "a class attribute": ("", "self.m", "Take.m = m"),
    "a global": ("", "M", "globals()['M'] = m"),
    "a list": ("LIMIT = [1]", "LIMIT[0]", "LIMIT[0] = m"),
    "a dict": ("LIMIT = {}", "LIMIT['m']", "LIMIT['m'] = m"),
    "a buffer": ("LIMIT = bytearray(1)", "LIMIT[0]", "LIMIT[0] = m"),
    "an object": ("class Box: pass\nBOX = Box()", "BOX.m", "BOX.m = m"),
    "another module": ("", "helper.limit()", "helper.M = m"),
    "a closure": (CLOSURE, "get()", "put(m)"),
    "getattr": ("", "getattr(self, 'm')", "self.m = m"),
}


def game_with(folder, way):
    before, limit, setting = WAYS[way]
    (folder / "helper.py").write_text("M = 0\ndef limit(): return M\n")
    (folder / "game.py").write_text(GAME.format(before=before, limit=limit, setting=setting))
    return folder / "game.py"


@pytest.mark.parametrize("way", WAYS)
def test_cases_that_change_the_rules_stop_the_command(tmp_path, way):
    game = game_with(tmp_path, way)
    assert [each.first_wins for each in grundy.solve(game, "1  3 2")] == [False]
    assert [each.first_wins for each in grundy.solve(game, "2  3 2  4 2")] == [False, True]
    with pytest.raises(grundy.GrundyError, match="make it part of the position"):
        grundy.solve(game, "2  3 2  3 3")


def test_a_change_late_in_a_long_file_is_still_seen(tmp_path):
    game = game_with(tmp_path, "an attribute")
    game.write_text(game.read_text().replace("counted_cases = 9", "counted_cases = 10**5"))
    with pytest.raises(grundy.GrundyError, match="changes `m`"):
        grundy.solve(game, f"20001 {'3 2 ' * 20000} 3 3")


def test_no_test_set_is_written_for_rules_that_vary(tmp_path):
    done = run("tests", game_with(tmp_path, "an attribute"), "--out", tmp_path / "set")
    assert (done.returncode, list((tmp_path / "set").iterdir())) == (2, [])


def test_read_file_may_not_change_the_rules_between_cases(tmp_path):
    lines = ["def read_file(self, r):", "    return [(setattr(self, 'm', r.integer()), r.integer())[1] for _ in 'ab']"]
    game = game_file(tmp_path, *lines, options="def options(self, heap): return range(max(0, heap - self.m), heap)")
    with pytest.raises(grundy.GrundyError, match="changes `m`"):
        grundy.solve(game, "2 3  3 3")


def test_data_that_the_rules_do_not_use_may_change(tmp_path):
    read = "def read(self, reader): self.seen += 1; return reader.integer()"
    game = game_file(tmp_path, "seen, most_cases = 0, 9", read=read)
    assert [each.value for each in grundy.solve(game, "3 4 5")] == [0, 1, 2]


@pytest.mark.parametrize("result", ["(heap - k for k in (1, 2) if k <= heap)", "iter(range(max(0, heap - 2), heap))"])
def test_options_that_are_cached_as_an_iterator_are_refused(tmp_path, result):
    options = f"@__import__('functools').cache\n    def options(self, heap): return {result}"
    read = "def read(self, reader): return grundy.Sum(*reader.integers(2))"
    with pytest.raises(grundy.GrundyError, match="can be gone through only once"):
        grundy.solve(game_file(tmp_path, options=options, read=read), "1 2", brute=True)


def test_positions_that_come_as_one_iterator_are_all_checked(tmp_path):
    solve = "def solve(self, heap): return heap == 0 or heap % 3 != 0"
    game = game_file(tmp_path, "ALL = iter(range(31))", solve, positions="def positions(self): return self.ALL")
    result = grundy.check(game)
    assert (result.status, result.counterexample) == ("failed", 0)


def test_read_file_is_held_to_is_position(tmp_path):
    lines = ["def read_file(self, reader): return [reader.integer()]", "def is_position(self, heap): return heap < 9"]
    with pytest.raises(grundy.InputError, match="10 is not a position"):
        grundy.solve(game_file(tmp_path, "def solve(self, heap): return heap % 3", *lines), "10")
