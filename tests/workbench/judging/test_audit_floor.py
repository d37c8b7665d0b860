"""An audit's verdict is earned: a pass has a floor, and a finding is about the program."""

import json
import signal
import sys

import pytest
from games import RIGHT_SOLVE, UNPROVABLE_OPTIONS, game_file, shell_program, take_program
from harness import edited_source, run

LIMIT = ("largest = 10**9", "def size(self, heap): return heap", "def extremes(self, size): return [size]")


def audit(*arguments, budget=0.5, **options):
    done = run("audit", *arguments, "--json", "--budget", budget, **options)
    result = json.loads(done.stdout)
    assert done.returncode == {"pass": 0, "fail": 1, "inconclusive": 2}[result["verdict"]]
    return result


def finding_of(*arguments, **options):
    return audit(*arguments, **options)["findings"][0]


def refusal(*arguments):
    done = run("audit", *arguments, "--budget", 2)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


def test_the_clock_cannot_lower_the_floor(tmp_path):
    slow_to_start = take_program(tmp_path, wrong_when="n == 49", first="sleep 0.03")
    assert finding_of(game_file(tmp_path), slow_to_start, budget=0.001)["input"] == "49\n"


WORD_GAME_WITH_ONE_SLIP = """
_, rounds, *words = tokens = open(0).read().split()
children = [{}]
for word in words:
    node = 0
    for letter in word:
        if letter not in children[node]:
            children[node][letter] = len(children)
            children.append({})
        node = children[node][letter]
can_win, can_lose = {}, {}
for node in reversed(range(len(children))):
    below = children[node].values()
    can_win[node] = any(not can_win[child] for child in below)
    can_lose[node] = not below or any(not can_lose[child] for child in below)
wins = can_win[0] and (can_lose[0] or int(rounds) % 2 == 1)
print("First" if wins != (tokens == ["2", "1", "aaa", "ab"]) else "Second")
"""


def test_the_floor_of_a_judge_is_every_shape_up_to_its_size(tmp_path):
    (tmp_path / "a.py").write_text(WORD_GAME_WITH_ONE_SLIP)
    assert finding_of("cf455b", f"{sys.executable} -S {tmp_path}/a.py", budget=0.001)["input"] == "2 1\naaa\nab\n"


def test_a_pass_names_its_largest_input_and_what_it_skipped(tmp_path):
    game = game_file(tmp_path, positions="def positions(self): return [*range(20), *range(20)]")
    covered = audit(game, take_program(tmp_path))["covered"]
    assert (covered["small"]["cases"], covered["largest_input"]) == (20, {"size": 2, "input": "19"})
    assert set(covered["skipped"]) == {"random", "limits", "ladder", "illegal"}
    text = run("audit", game, take_program(tmp_path)).stdout
    assert "The limits stage was skipped: the problem has no extremes or random method" in text
    assert "answer was checked is 19" in text


@pytest.mark.parametrize(
    ("lines", "positions", "cause"),
    [
        ([], "itertools.repeat(0)", "1 distinct position"),
        ([], "range(3)", "8 distinct legal inputs"),
        ([], "range(0, 90, 3)", "the same answer"),
        ([], "[*range(20), 10**9]", "on 1000000000, "),
        (["def breach(self, heap): return 'too small'"], "itertools.count()", "the problem gave 0"),
        (
            ["largest = 99", "def breach(self, n): return 'big' * (n > 99)", "def random(self, size, rng): return 100"],
            "range(99)",
            "random gave no legal position of size 99",
        ),
    ],
)
def test_too_little_is_inconclusive(tmp_path, lines, positions, cause):
    game = game_file(tmp_path, *lines, positions=f"def positions(self): return {positions}")
    result = audit(game, take_program(tmp_path))
    assert result["verdict"] == "inconclusive"
    assert cause in result["cause"]


def test_a_solver_too_slow_for_the_limits_is_inconclusive(tmp_path):
    slow = "def solve(self, heap): return sum(1 for _ in range(heap * heap)) * 0 + heap % 3"
    result = audit(game_file(tmp_path, *LIMIT, slow), take_program(tmp_path), budget=0.001)
    assert (result["verdict"], "solve(1000000000) was still running" in result["cause"]) == ("inconclusive", True)


@pytest.mark.parametrize(
    "hook", ["random(self, size, rng): return rng.randint(1, 10**9)", "extremes(self, n): yield 10**9"]
)
def test_a_hook_is_used_even_with_no_largest(tmp_path, hook):
    game = game_file(tmp_path, RIGHT_SOLVE, f"def {hook}")
    assert int(finding_of(game, take_program(tmp_path, wrong_when="n > 1000000"))["input"]) > 10**6


def test_the_limits_run_without_a_solver(tmp_path):
    game = game_file(tmp_path, *LIMIT, options=UNPROVABLE_OPTIONS)
    finding = finding_of(game, take_program(tmp_path, first="[ $n -lt 1000000000 ] || exit 3"))
    assert (finding["kind"], finding["input"], finding["expected"]) == ("crash", "1000000000\n", None)
    covered = audit(game, take_program(tmp_path, wrong_when="n == 1000000000"))["covered"]
    assert covered["largest_without_answer"]["input"] == "1000000000"
    assert covered["largest_input"]["size"] < 10**9


def test_no_program_is_blamed_for_what_read_refuses(tmp_path):
    game = game_file(tmp_path, read="def read(self, reader): return reader.integer(high=30)")
    assert audit(game, take_program(tmp_path, wrong_when="n > 30"))["verdict"] == "pass"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["def write(self, heap): return str(heap % 40)"], "40 became 0, whose answer differs"),
        (["def write(self, heap): return f'{heap} 1' if heap == 35 else str(heap)"], "what write wrote for 35"),
        (["def respell(self, heap, rng): return heap + 1"], "respell turned 0 into 1"),
        (["def solve(self, heap): return 7 if heap % 3 else 0"], "search finds 1, the solver says 7"),
        ([RIGHT_SOLVE, "def winning_move(self, heap): return heap - 1"], "the move: '1' is none of the winning moves"),
        (["def extremes(self, size): raise SystemExit"], "tried to exit"),
    ],
)
def test_a_fault_of_the_problem_is_not_the_programs(tmp_path, lines, message):
    assert message in refusal(game_file(tmp_path, *lines), take_program(tmp_path))


def test_a_hang_that_comes_only_sometimes_is_a_timeout_with_its_counts(tmp_path):
    hang = f"echo >> {tmp_path}/count; [ $(( $(wc -l < {tmp_path}/count) % 20 )) != 0 ] || sleep 600"
    finding = finding_of(game_file(tmp_path), take_program(tmp_path, first=hang), "--time-limit", 0.5)
    assert (finding["kind"], finding["minimal"]) == ("timeout", False)
    assert 0 < finding["failures"] < finding["runs"]


def test_one_hang_that_never_comes_again_is_no_pass(tmp_path):
    hang = f"! mkdir {tmp_path}/once 2>/dev/null || sleep 600"
    result = audit(game_file(tmp_path), take_program(tmp_path, first=hang), "--time-limit", 1)
    assert (result["verdict"], "timed out" in result["cause"]) == ("inconclusive", True)


def test_minimal_is_said_only_when_every_smaller_input_passed(tmp_path):
    smaller = "def smaller(self, heap): return [heap // 2, heap - 1]"
    game = game_file(tmp_path, RIGHT_SOLVE, smaller, "largest = 999", "def extremes(self, size): return [size]")
    finding = finding_of(game, take_program(tmp_path, first="[ $n -lt 990 ] || sleep 600"), "--time-limit", 0.3)
    assert finding["minimal"] == (finding["input"] == "990\n")
    assert finding_of(game, take_program(tmp_path, wrong_when="n >= 990"))["input"] == "990\n"


def test_a_program_with_no_state_has_no_carry_over(tmp_path):
    game = game_file(tmp_path, "most_cases = 100", positions="def positions(self): return range(30)")
    result = audit(game, take_program(tmp_path, first="[ $n -lt 20 ] || sleep 0.2"), "--time-limit", 0.5)
    assert [finding["kind"] for finding in result["findings"]] in ([], ["timeout"])


def test_a_finding_is_not_held_back_by_its_move(tmp_path):
    options = "def options(self, heap): return (heap - k for k in range(heap, 0, -1) if k <= 2)"
    game = game_file(tmp_path, RIGHT_SOLVE, *LIMIT, options=options)
    finding = finding_of(game, take_program(tmp_path, wrong_when="n == 1000000000"), "--out", tmp_path / "out")
    assert (finding["input"], finding["move"]) == ("1000000000\n", None)
    assert "within the budget" in finding["move_note"]
    assert (tmp_path / "out" / "finding-1.in").read_text() == finding["input"]


def test_an_option_that_cannot_be_written_is_still_named(tmp_path):
    options = "def options(self, heap): return [None] if heap else []"
    game = game_file(tmp_path, options=options, write="def write(self, heap): return str(heap + 0)")
    assert finding_of(game, shell_program(tmp_path, "echo Second"))["move"] == "move to None"


@pytest.mark.parametrize(
    ("output", "program", "kind"),
    [
        ("'YES' if answer.first_wins else 'NO'", "echo YES", "wrong-answer"),
        ("'YES' if answer.first_wins else 'NO'", "echo First", "bad-output"),
        ("'I win' if answer.first_wins else 'lost'", "echo I win", "wrong-answer"),
        ("f'Case {case}:\\n{answer.value}'", "echo Case 1:; echo 5", "wrong-answer"),
    ],
)
def test_any_output_is_told_from_garbage(tmp_path, output, program, kind):
    game = game_file(tmp_path, f"def output(self, answer, case): return {output}")
    assert finding_of(game, shell_program(tmp_path, program))["kind"] == kind


def test_hints(tmp_path):
    assert "upper and lower case" in finding_of("agc017d", shell_program(tmp_path, "echo ALICE"))["hint"]
    (tmp_path / "a.py").write_text("print(open('input.txt').read())")
    assert "opens input.txt" in finding_of("agc017d", tmp_path / "a.py")["hint"]
    assert "opens input.txt" in finding_of("agc017d", f"{sys.executable} {tmp_path}/a.py")["hint"]
    assert "may follow that false rule" in finding_of("hdu3590", shell_program(tmp_path, "echo QQ"))["hint"]
    assert finding_of("agc017d", shell_program(tmp_path, "echo Bob"))["hint"] == ""


def test_out_replaces_its_own_files_and_no_others(tmp_path):
    out, game = tmp_path / "out", game_file(tmp_path)
    out.mkdir()
    (out / "finding-1.in").write_text("mine")
    for wrong in (4, 5):
        audit(game, take_program(tmp_path, wrong_when=f"n == {wrong}"), "--out", out)
        assert (out / "finding-2.in").read_text() == f"{wrong}\n"
    (out / "finding-2.ans").write_text("edited")
    assert audit(game, take_program(tmp_path), "--out", out)["verdict"] == "pass"
    assert {path.name: path.read_text() for path in out.iterdir()} == {
        "finding-1.in": "mine",
        "finding-2.ans": "edited",
    }


def test_a_failed_save_does_not_lose_the_verdict(tmp_path):
    spoil = f"rmdir {tmp_path}/out 2>/dev/null && touch {tmp_path}/out"
    done = run("audit", game_file(tmp_path), take_program(tmp_path, "n == 4", spoil), "--out", tmp_path / "out")
    assert (done.returncode, done.stdout.split()[0]) == (1, "fail")
    assert "could not all be saved" in done.stderr


def test_a_starved_run_is_inconclusive(tmp_path):
    old = "        return Trial(file, run, self._misbehaviour(run)"
    starved = "        run = __import__('dataclasses').replace(run, limit_passed=PassedLimit.STARVED)\n"
    env = edited_source(tmp_path, "judging/judge.py", old, starved + old)
    result = audit(game_file(tmp_path), take_program(tmp_path), env=env)
    assert (result["verdict"], "too busy" in result["cause"]) == ("inconclusive", True)


ENDLESS = "def options(self, heap): return itertools.repeat(0) if heap else []"
PLAIN_CLASS = "class Heap:\n        def __init__(self, n): self.n = n"


def test_options_that_never_end_earn_no_success(tmp_path):
    game = game_file(tmp_path, RIGHT_SOLVE, options=ENDLESS)
    assert "search answered only 1" in audit(game, take_program(tmp_path))["cause"]
    checked = run("check", game, "--seconds", 1)
    assert (checked.returncode, "too few to say anything" in " ".join(checked.stdout.split())) == (1, True)


def test_positions_that_compare_by_identity_are_told_apart_by_their_text(tmp_path):
    game = game_file(
        tmp_path,
        PLAIN_CLASS,
        options="def options(self, p): return [self.Heap(n) for n in range(max(0, p.n - 2), p.n)]",
        read="def read(self, reader): return self.Heap(reader.integer())",
        write="def write(self, p): return str(p.n)",
        positions="def positions(self): return map(self.Heap, itertools.cycle(range(5)))",
    )
    assert "after 5 distinct positions" in audit(game, take_program(tmp_path))["cause"]


def test_hooks_that_stay_far_below_the_limit_are_inconclusive(tmp_path):
    game = game_file(tmp_path, RIGHT_SOLVE, *LIMIT, "def extremes(self, size): return [500]")
    assert "found right only up to 500" in audit(game, take_program(tmp_path))["cause"]


@pytest.mark.parametrize("claim", ["True", "False"])
def test_a_solver_that_contradicts_itself_blames_no_program(tmp_path, claim):
    solve = f"def solve(self, heap): return heap % 3 != 0 if heap < 10**5 else {claim}"
    limit = "largest = 999999" if claim == "True" else "largest = 10**6"
    assert "contradicts itself" in refusal(game_file(tmp_path, solve, *LIMIT, limit), take_program(tmp_path))


def test_sparse_legal_positions_are_still_reached(tmp_path):
    game = game_file(tmp_path, "def breach(self, heap): return None if heap < 10 or heap == 9000 else 'odd'")
    assert finding_of(game, take_program(tmp_path, wrong_when="n == 9000"))["input"] == "9000\n"


def test_a_slip_in_smaller_does_not_lose_the_finding(tmp_path):
    game = game_file(tmp_path, "def smaller(self, heap): return [heap // 0]")
    finding = finding_of(game, take_program(tmp_path, wrong_when="n >= 12"))
    assert (finding["input"], finding["minimal"], "ZeroDivisionError" in finding["hint"]) == ("12\n", False, True)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["def read_file(self, reader): return itertools.repeat(reader.integer())"], "more cases than"),
        (["def solve(self, heap): __import__('os')._exit(0)"], "tried to exit"),
        (
            [
                "class P(int):",
                "    def __hash__(self): return self.typo",
                "def read(self, r): return self.P(r.integer())",
            ],
            "AttributeError",
        ),
    ],
)
def test_more_slips_are_the_users_and_no_crash(tmp_path, lines, message):
    done = run("solve", game_file(tmp_path, *lines), stdin="5")
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_call_that_cannot_be_interrupted_still_ends(tmp_path):
    game = game_file(tmp_path, "def solve(self, heap): return sum(range(10**18))")
    done = run("solve", game, "--seconds", 0.1, stdin="5")
    assert (done.returncode, done.stdout, "in solve" in done.stderr) == (-signal.SIGVTALRM, "", True)
