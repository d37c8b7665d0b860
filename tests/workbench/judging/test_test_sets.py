"""`grundy tests` writes sound tests, checks those of a setter, and says what each kills."""

import json
import shutil
import subprocess

import pytest
from games import RIGHT_SOLVE, game_file, shell_program, take_program
from harness import COMMAND, ROOT, run

BOUNDED = {"read": "def read(self, reader): return reader.integer('n', 0, 10**12)", "write": "", "positions": ""}
OUT_OF_REACH = (
    "def options(self, heap):\n"
    "        if heap > 5000: raise grundy.brute.search.OutOfBudgetError(1)\n"
    "        return range(max(0, heap - 2), heap)"
)


def report_of(*arguments, status=0):
    done = run("tests", *arguments, "--json")
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def folder_of(folder, files):
    (folder / "set").mkdir()
    for name, text in files.items():
        (folder / "set" / name).write_text(text)
    return folder / "set"


def heaps_with_right_answers(folder):
    heaps = [int(file.read_text()) for file in sorted(folder.glob("*.in"))]
    answers = [file.read_text() for file in sorted(folder.glob("*.ans"))]
    assert answers == ["First\n" if heap % 3 else "Second\n" for heap in heaps]
    return heaps


def test_a_set_has_the_limits_both_winners_and_a_killer(tmp_path):
    game, wrong = game_file(tmp_path, RIGHT_SOLVE, **BOUNDED), take_program(tmp_path, "n == 37")
    report = report_of(game, wrong, "--out", tmp_path / "set")
    heaps = heaps_with_right_answers(tmp_path / "set")
    assert {0, 1, 10**12} <= set(heaps)
    assert any(heap > 10**11 and heap % 3 == 0 for heap in heaps)
    assert 10 < len(heaps) == len(set(heaps)) < 50
    assert report["programs"][0]["killed_by"] == [f"{heaps.index(37) + 1:02}"]


def test_files_keep_within_the_caps_and_a_seed_repeats(tmp_path):
    read = "def read(self, reader): return grundy.Sum(*reader.integers(reader.integer('n', 1, 30), 'a', 1, 10**9))"
    game = game_file(tmp_path, RIGHT_SOLVE, "counted_cases = 20", "total_size = 50", **BOUNDED | {"read": read})
    report = report_of(game, "--out", tmp_path / "a")
    report_of(game, "--out", tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert max(test["cases"] for test in report["tests"]) == 20
    assert all(sum(map(int, file.read_text().splitlines()[1::2])) <= 50 for file in (tmp_path / "a").glob("*.in"))
    assert all(test["answered_by"] for test in report_of(game, "--run", tmp_path / "a")["tests"])


def test_stale_tests_go_and_the_users_stay(tmp_path):
    folder = folder_of(tmp_path, {"02.in": "mine", "notes.txt": "mine"})
    before = report_of(game_file(tmp_path, RIGHT_SOLVE, **BOUNDED), "--out", folder)
    (folder / "03.ans").write_text("edited")
    after = report_of("take:1,2", "--out", folder)
    names = {test["name"] + suffix for test in after["tests"] for suffix in (".in", ".ans")}
    kept = {name: text for name, text in contents(folder).items() if name not in {*names, "03.in", ".grundy-files"}}
    assert kept == {"02.in": "mine", "notes.txt": "mine", "03.ans": "edited"}
    assert len(after["tests"]) < len(before["tests"])
    assert (folder / "03.in").exists()


def test_what_has_no_answer_is_left_out_unless_an_oracle_gives_one(tmp_path):
    game = game_file(tmp_path, **BOUNDED, options=OUT_OF_REACH)
    assert any("no known answer" in note for note in report_of(game, "--out", tmp_path / "a")["notes"])
    assert max(heaps_with_right_answers(tmp_path / "a")) <= 5000
    report = report_of(game, "--out", tmp_path / "b", "--oracle", take_program(tmp_path), "--budget", 1)
    assert 10**12 in heaps_with_right_answers(tmp_path / "b")
    assert "oracle" in {test["answered_by"] for test in report["tests"]}
    wrong = run("tests", game, "--out", tmp_path / "c", "--oracle", take_program(tmp_path, "n == 4"))
    assert (wrong.returncode, "cannot be trusted" in wrong.stderr, contents(tmp_path / "c")) == (2, True, {})


def test_a_folder_is_checked_and_no_program_is_held_to_a_flawed_test(tmp_path):
    files = {"1.in": "3\n", "1.out": "Second", "2.in": "4\n", "2.ans": "Second", "3.in": "-1", "3.ans": "First"}
    folder = folder_of(tmp_path, files := files | {"4.in": "5\n", "10.in": "9000\n", "10.ans": "Second"})
    game, first = game_file(tmp_path, **BOUNDED, options=OUT_OF_REACH), shell_program(tmp_path, "echo First", "first")
    report = report_of(game, first, "--run", folder, status=1)
    flaws = [(test["flaw"] or "").partition(":")[0] for test in report["tests"]]
    assert flaws == ["", "wrong answer file", "illegal input", "no .ans or .out file", ""]
    assert (report["programs"][0]["killed_by"], report["tests"][-1]["answered_by"]) == (["1", "10"], None)
    assert "does not show that it is right" in run("tests", game, take_program(tmp_path), "--run", folder).stdout
    assert contents(folder) == files


def test_each_file_is_run_or_named(tmp_path):
    files = {"a.in": "1", "a.ans": "First", "a.out": "?", "B.IN": "3", "B.ANS": "Second", "orphan.ans": "First"}
    folder = folder_of(tmp_path, files | {"._a.in": "\0\5", "notes.txt": ""})
    (folder / "sub").mkdir()
    (folder / "sub" / "a.in").write_text("6")
    (folder / "sub" / "a.out").write_text("Second")
    (folder / "dangling.in").symlink_to("nowhere")
    (folder / "loop").symlink_to(".")
    report = report_of("take:1,2", "echo First", "--run", folder, status=1)
    flaws = {test["name"]: test["flaw"] for test in report["tests"]}
    assert flaws == {"a": None, "B": None, "sub/a": None, "orphan": "no .in file", "dangling": "no .in file"}
    assert report["programs"][0]["killed_by"] == ["B", "sub/a"]
    assert report["notes"] == ["Not read, as they are no part of a test: a.out, loop, notes.txt."]


def test_a_set_that_has_lost_a_test_does_not_pass(tmp_path):
    report_of("take:1,2", "--out", tmp_path)
    for file in tmp_path.glob("03.*"):
        file.unlink()
    report = report_of("take:1,2", "--run", tmp_path, status=1)
    assert [test["name"] for test in report["tests"] if test["flaw"]] == ["03"]


def test_a_set_with_a_record_of_format_1_opens_whole_and_is_replaced(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "stored" / "set-format-1", tmp_path / "set")
    assert [test["flaw"] for test in report_of("take:1,2", "--run", folder)["tests"]] == [None] * 11
    report_of("take:1", "--out", folder)
    report_of("take:1", "--out", tmp_path / "fresh")
    assert contents(folder) == contents(tmp_path / "fresh")


def test_a_full_disk_leaves_the_old_set(tmp_path):
    report_of("take:1,2", "--out", tmp_path)
    before = contents(tmp_path)
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", COMMAND, "tests", "take:1", "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, f"grundy: {tmp_path}: File too large\n")
    assert contents(tmp_path) == before


def test_accepts_judges_both_the_answer_file_and_the_program(tmp_path):
    accepts = "def accepts(self, answer, case, output): return (output.word().lower() == 'first') == answer.first_wins"
    folder = folder_of(tmp_path, {"a.in": "1", "a.ans": "FIRST", "b.in": "3", "b.ans": "second"})
    report = report_of(game_file(tmp_path, accepts), shell_program(tmp_path, "echo fIrst"), "--run", folder)
    assert report["programs"][0]["killed_by"] == ["b"]


def test_only_a_time_out_that_comes_again_kills(tmp_path):
    folder = folder_of(tmp_path, {"a.in": "2 2\na ba\n", "a.ans": "First"})
    once = shell_program(tmp_path, f"mkdir {tmp_path}/ran && sleep 9; echo First", "once")
    report = report_of("cf455b", once, "sleep 9", "--run", folder, "--time-limit", 0.3)
    assert report["tests"][0]["kills"] == {"sleep 9": "timeout"}


def test_the_cap_on_a_file_is_checked_with_the_users_own_read_file(tmp_path):
    read_file = "def read_file(self, reader): return [self.read(reader) for _ in range(reader.integer('t', 1, 5))]"
    game = game_file(tmp_path, RIGHT_SOLVE, read_file, "total_size = 10", **BOUNDED)
    folder = folder_of(tmp_path, {"a.in": "2 4 6", "a.ans": "First Second", "b.in": "2 6 6", "b.ans": "Second Second"})
    flaws = [test["flaw"] for test in report_of(game, "--run", folder, status=1)["tests"]]
    assert flaws == [None, "illegal input: its sizes add up to 12, and the limit is 10"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "either --out"), (["--run", "."], "no .in file"), (["absent.cpp", "--out", "set"], "absent.cpp")],
)
def test_bad_usage_is_exit_2(tmp_path, arguments, cause):
    done = run("tests", "take:1,2", *arguments, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)
