"""A pass needs answers near the limits and all of a few inputs; a failure needs a layout that the game stated."""

import json

import pytest
from games import RIGHT_SOLVE, UNPROVABLE_OPTIONS, game_file, shell_program, take_program
from harness import run

PAIRS = (
    "def read(self, r): return sum(r.integer('a', 0, 9) + r.integer('b', 0, 9) for _ in range(r.integer('n', 1, 9)))"
)
ANSWER = "[ $((t % 3)) = 0 ] && echo Second || echo First"
ONE_NUMBER = 'case "$n" in *" "*) exit 3;; esac'
BY_LINES = f"read n; {ONE_NUMBER}; t=0; while read a b; do t=$((t + a + b)); done; {ANSWER}"


def bounded(folder, *lines, high="10**9", read=""):
    read = read or f"def read(self, reader): return reader.integer('n', 1, {high})"
    return game_file(folder, *lines, read=read, write="", positions="")


def audit(*arguments, budget=0.3):
    done = run("audit", *arguments, "--json", "--budget", budget)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def test_no_answer_near_the_limits_is_inconclusive_and_says_what_to_add(tmp_path):
    result = audit(bounded(tmp_path, UNPROVABLE_OPTIONS), take_program(tmp_path, "n > 100000000"))
    assert result["verdict"] == "inconclusive"
    for words in ("n goes up to 1,000,000,000", "found right only up to", "a solve method", "--oracle"):
        assert words in result["cause"]


def test_answers_near_the_limits_that_are_all_trivial_earn_no_pass(tmp_path):
    options = "def options(self, heap): return range(max(0, heap - int(2.0)), heap) if heap % 10**9 else []"
    program = take_program(tmp_path, "n == 1000000000")
    assert "where the first player wins" in audit(bounded(tmp_path, options), program)["cause"]


def test_inputs_that_stay_small_for_being_refused_earn_no_pass(tmp_path):
    read = "def read(self, r): n = r.integer('n', 1, 10**6); return n if n < 99 else r.fail('too rare')"
    result = audit(bounded(tmp_path, RIGHT_SOLVE, read=read), take_program(tmp_path))
    assert (result["verdict"], "no larger legal input was found" in result["cause"]) == ("inconclusive", True)


def test_a_thousand_legal_inputs_are_all_in_the_floor(tmp_path):
    game = bounded(tmp_path, UNPROVABLE_OPTIONS, high=1000)
    (finding,) = audit(game, take_program(tmp_path, "n == 992"), budget=0.001)["findings"]
    assert (finding["input"], finding["expected_by"]) == ("992\n", "search")
    assert "Every legal input was run." in audit(game, take_program(tmp_path), budget=0.001)["covered"]["remarks"]


def test_an_answer_that_never_varies_passes_and_says_so(tmp_path):
    read = "def read(self, reader): return 3 * reader.integer('n', 1, 10**6) + 1"
    result = audit(bounded(tmp_path, RIGHT_SOLVE, read=read), shell_program(tmp_path, "echo First"))
    assert result["verdict"] == "pass"
    assert "never varied" in result["covered"]["remarks"][0]
    assert "at most 299 above the least" in result["covered"]["remarks"][0]


def test_a_finding_in_a_list_is_the_least(tmp_path):
    read = "def read(self, r): return sum(r.integers(r.integer('n', 1, 10), 'a', 1, 100))"
    differ = "[ $a != $b ] && [ $a != $c ] && [ $a != $d ]"
    wrong = f"read n; read a b c d more; [ $n = 4 ] && [ $((a ^ b ^ c ^ d)) = 0 ] && {differ} && exit 1"
    program = shell_program(tmp_path, f"{wrong}; t=0; for x in $a $b $c $d $more; do t=$((t + x)); done; {ANSWER}")
    assert (
        audit(bounded(tmp_path, RIGHT_SOLVE, read=read), program, budget=300)["findings"][0]["input"] == "4\n2 3 4 5\n"
    )


def test_a_program_that_reads_by_lines_is_not_blamed_for_a_guessed_layout(tmp_path):
    result = audit(bounded(tmp_path, RIGHT_SOLVE, read=PAIRS), shell_program(tmp_path, BY_LINES))
    assert (result["verdict"], "leaves the lines open" in result["covered"]["remarks"][-1]) == ("pass", True)


def test_its_faults_are_still_found_and_shown_in_its_own_layout(tmp_path):
    program = shell_program(tmp_path, BY_LINES.replace("a + b", "a + b + (a == 2) + (b == 2)"))
    assert audit(bounded(tmp_path, RIGHT_SOLVE, read=PAIRS), program, budget=60)["findings"][0]["input"] == "1\n0 2\n"


def test_a_program_that_reads_no_guessed_layout_is_inconclusive(tmp_path):
    result = audit(bounded(tmp_path, RIGHT_SOLVE, read=PAIRS), shell_program(tmp_path, "exit 3"))
    assert (result["verdict"], "does not say where its lines end" in result["cause"]) == ("inconclusive", True)


@pytest.mark.parametrize(("gap", "verdict"), [(r"\n", "pass"), (" ", "fail")])
def test_a_layout_that_write_states_is_held_to(tmp_path, gap, verdict):
    game = game_file(
        tmp_path,
        options="def options(self, p): return [] if p[0] == (0, 0) else [((0, 0),)]",
        read="def read(self, r): return tuple((r.integer('a', 0, 9), r.integer('b', 0, 9)) for _ in range(r.integer('n', 1, 9)))",  # noqa: E501
        write=f"def write(self, p): return '{gap}'.join([str(len(p)), *('%d %d' % row for row in p)])",
        positions="",
    )
    program = shell_program(tmp_path, f'read n; {ONE_NUMBER}; read a; [ "$a" = "0 0" ] && echo Second || echo First')
    assert audit(game, program)["verdict"] == verdict


def test_a_test_set_is_written_in_the_layout_that_its_programs_read(tmp_path):
    game, program = bounded(tmp_path, RIGHT_SOLVE, read=PAIRS), shell_program(tmp_path, BY_LINES)
    report = json.loads(run("tests", game, program, "--out", tmp_path / "set", "--json", "--budget", 0.3).stdout)
    assert report["programs"][0]["killed_by"] == []
    assert any("The lines are a guess" in note for note in report["notes"])


def test_a_seed_gives_one_test_set_however_slow_search_is(tmp_path):
    """The game dawdles in one run and not in the other, on the same lines of code."""
    wait = "heap % 5000 or __import__('time').sleep(float(__import__('os').environ['WAIT']))"
    game = bounded(
        tmp_path, f"def options(self, heap): {wait}; return range(max(0, heap - int(2.0)), heap)", high=30_000
    )
    sets = []
    for wait in ("0", "0.02"):
        assert run("tests", game, "--out", tmp_path / wait, env={"WAIT": wait}).returncode == 0
        sets.append({file.name: file.read_text() for file in (tmp_path / wait).iterdir()})
    assert sets[0] == sets[1]
    assert max(int(text) for name, text in sets[0].items() if name.endswith(".in")) > 10**4


def test_large_numbers_that_make_small_positions_earn_no_pass(tmp_path):
    read = "def read(self, r): a = r.integer('a', 0, 10**9); return r.integer('b', a, 10**9) - a"
    program = shell_program(tmp_path, f"read a b; t=$((b - a)); {ANSWER}")
    assert audit(bounded(tmp_path, UNPROVABLE_OPTIONS, read=read), program)["verdict"] == "inconclusive"


def test_largest_does_not_switch_off_the_limits_of_read(tmp_path):
    game = bounded(tmp_path, RIGHT_SOLVE, "largest = 1000", "def size(self, heap): return heap")
    assert "above largest" in audit(game, take_program(tmp_path, "n > 100000"))["cause"]


def test_an_audit_ends_where_few_inputs_are_legal(tmp_path):
    game = bounded(tmp_path, RIGHT_SOLVE, "def breach(self, n): return 'no power of 2' if n & (n - 1) else None")
    assert audit(game, take_program(tmp_path))["findings"] == []


def test_a_limit_is_no_higher_than_the_cap_on_a_file(tmp_path):
    read = "def read(self, r): return sum(r.integers(r.integer('n', 1, 10**5), 'a', 1, 9))"
    game = bounded(tmp_path, RIGHT_SOLVE, "total_size = 100", read=read)
    program = shell_program(tmp_path, f"read n; read all; t=0; for a in $all; do t=$((t + a)); done; {ANSWER}")
    assert audit(game, program)["verdict"] == "pass"


def test_random_needs_no_write_for_a_counted_list(tmp_path):
    read = "def read(self, r): return grundy.Sum(*r.integers(r.integer('n', 1, 100), 'a', 1, 999))"
    random = "def random(self, size, rng): return grundy.Sum(*[rng.randint(500, 999) for _ in range(size)])"
    code = "read n; read all; t=0; for a in $all; do t=$((t ^ a % 3)); done; [ $t = 0 ] && echo Second || echo First"
    assert audit(bounded(tmp_path, RIGHT_SOLVE, random, read=read), shell_program(tmp_path, code))["verdict"] == "pass"


def test_the_program_is_run_on_the_samples(tmp_path):
    game = bounded(tmp_path, RIGHT_SOLVE, "samples = [('123456', 'Second')]")
    assert audit(game, take_program(tmp_path, "n == 123456"))["findings"][0]["input"] == "123456\n"


def test_a_loop_of_words_may_stand_on_one_line(tmp_path):
    read = "def read(self, r): return sum(len(r.string('s', 'a', 1, 3)) for _ in range(r.integer('n', 1, 4)))"
    program = shell_program(tmp_path, f"read n; read all; t=$((${{#all}} - n + 1)); {ANSWER}")
    assert audit(bounded(tmp_path, RIGHT_SOLVE, read=read), program)["verdict"] == "pass"


def test_a_fault_that_shows_first_on_a_huge_tree_is_reported_on_a_small_one(tmp_path):
    read = "def read(self, r): return len(r.tree(r.integer('n', 1, 20000)))"
    program = shell_program(tmp_path, f"read n; t=$((n - 1 + (n > 40))); {ANSWER}")
    (finding,) = audit(bounded(tmp_path, RIGHT_SOLVE, read=read), program)["findings"]
    assert int(finding["input"].split()[0]) < 45
