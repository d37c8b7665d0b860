import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from harness import COMMAND, run

ALWAYS_FIRST = 'print("First")'


def script(folder, code, name="program.py"):
    (folder / name).write_text(code)
    return folder / name


def first_finding(*arguments, **options):
    done = run("audit", "cf455b", "--json", *arguments, **options)
    assert done.returncode == 1, done.stderr
    return json.loads(done.stdout)["findings"][0]


def survivors(marker):
    return [p for p in psutil.process_iter(["cmdline"]) if str(marker) in " ".join(p.info["cmdline"] or ())]


@pytest.mark.parametrize(
    ("code", "kind", "detail"),
    [
        ("while True: pass", "timeout", "still running"),
        ("import os, time; os.close(1); os.close(2); time.sleep(600)", "timeout", "still running"),
        ("import sys\nwhile True: sys.stderr.write('x' * 9999)", "timeout", "still running"),
        ("while True: print('x' * 9999)", "bad-output", "floods"),
        ("import time; hoard = b'x' * 10**8; time.sleep(600)", "crash", "more than 50 MB"),
        ("print('First'); raise SystemExit(3)", "crash", "status 3"),
        ("import os; os.abort()", "crash", "killed"),
        ("pass", "bad-output", "too little"),
        ("print('first')", "bad-output", "no possible answer"),
        ("import sys; sys.stdout.buffer.write(b'\\xff')", "bad-output", "no possible answer"),
    ],
)
def test_misbehaviour_is_told_apart(tmp_path, code, kind, detail):
    limit = 0.5 if kind == "timeout" else 30
    finding = first_finding(script(tmp_path, code), "--time-limit", limit, "--memory", 50)
    assert (finding["kind"], finding["input"]) == (kind, "1 1\na\n")
    assert detail in finding["detail"]
    assert not survivors(tmp_path)


def test_a_finding_shows_the_input_both_answers_and_the_move(tmp_path):
    done = run("audit", "cf455b", script(tmp_path, 'print("Second")'), "--out", tmp_path / "out")
    for line in ("    1 1\n    a\n", "expected (by exhaustive search): First", "got: Second", "winning move: play a"):
        assert line in done.stdout
    assert sorted(path.name for path in (tmp_path / "out").glob("finding*")) == [
        f"finding-1.{s}" for s in ("ans", "in", "svg")
    ]


def test_a_programs_output_cannot_steer_the_terminal(tmp_path):
    done = run("audit", "cf455b", script(tmp_path, r'print("\x1b[2J[bold]")'))
    assert r"\x1b[2J[bold]" in done.stdout


def test_a_program_that_fails_only_sometimes(tmp_path):
    counter = tmp_path / "count"
    code = (
        f"import os, sys, grundy\nlog = os.open({str(counter)!r}, os.O_APPEND | os.O_CREAT | os.O_WRONLY)\n"
        "os.write(log, b'x')\nwins = grundy.solve('cf455b', sys.stdin.read())[0].first_wins\n"
        "print('First' if wins != (os.lseek(log, 0, os.SEEK_CUR) % 3 == 0) else 'Second')"
    )
    finding = first_finding(script(tmp_path, code))
    assert 0 < finding["failures"] < finding["runs"]
    assert not finding["minimal"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt its descendants")
def test_children_do_not_outlive_the_audit(tmp_path):
    code = f"import os, time\nif not os.fork():\n    os.setsid()\n    time.sleep(600)\n{ALWAYS_FIRST}"
    assert first_finding(script(tmp_path, code))["kind"] == "wrong-answer"
    assert not survivors(tmp_path)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_nothing_outlives_an_interrupted_audit(tmp_path, stop):
    started = tmp_path / "started"
    program = script(tmp_path, f"open({str(started)!r}, 'w').close()\nwhile True: pass")
    command, pipe = [COMMAND, "audit", "cf455b", program, "--time-limit", "600"], subprocess.PIPE
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, start_new_session=True, env=env) as audit:
        while not started.exists():
            assert audit.poll() is None
            time.sleep(0.05)
        os.killpg(audit.pid, stop)
        assert audit.communicate() == (b"", b"")
    assert not survivors(tmp_path)
    assert stop == signal.SIGKILL or not list(tmp_path.glob("grundy-*"))


def test_a_hang_up_under_nohup_is_ignored(tmp_path):
    code = f"import psutil\npsutil.Process().parent().parent().send_signal({signal.SIGHUP:d})\n{ALWAYS_FIRST}"
    command = ["nohup", COMMAND, "audit", "cf455b", script(tmp_path, code)]
    assert subprocess.run(command, capture_output=True, text=True).stdout.startswith("fail")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_signals_do_not_cut_short_the_removal_of_the_scratch_folder(tmp_path, stop):
    hook = f"lambda event, _: event == 'shutil.rmtree' and signal.raise_signal({stop:d})"
    code = f"import signal, sys; from grundy.cli import main; sys.addaudithook({hook}); main()"
    command = [sys.executable, "-c", code, "audit", "cf455b", script(tmp_path, ALWAYS_FIRST)]
    assert subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)}).returncode == 128 + stop
    assert not list(tmp_path.glob("grundy-*"))


def test_the_program_runs_in_a_scratch_folder(tmp_path):
    program = script(tmp_path, f"open('litter', 'x').close()\n{ALWAYS_FIRST}")
    assert first_finding(program.name, cwd=tmp_path)["kind"] == "wrong-answer"
    assert list(tmp_path.iterdir()) == [program]


def test_every_way_to_name_a_program(tmp_path):
    name = 'it\'s a "$(touch x)"; file.py'
    script(tmp_path, ALWAYS_FIRST, name)
    script(tmp_path, f"#!{sys.executable}\n{ALWAYS_FIRST}", "an executable").chmod(0o755)
    for words in ([name], [shlex.join([sys.executable, name])], ["--", sys.executable, "-B", name], ["an executable"]):
        assert first_finding(*words, cwd=tmp_path)["input"] == "1 2\na\n"
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize(
    ("name", "code", "flags", "cause"),
    [
        ("broken.py", "print(", [], "SyntaxError"),
        ("broken.cpp", "int main() { missing(); }", [], "missing"),
        ("Broken.java", "class Broken {}", [], "no main method"),
        ("notes.txt", "", [], "neither an executable nor"),
        ("fine.py", ALWAYS_FIRST, ["--sanitize"], "needs a C or C++"),
    ],
)
def test_what_does_not_build_is_exit_2_with_the_cause(tmp_path, name, code, flags, cause):
    tool = {"broken.cpp": "g++", "Broken.java": "javac"}.get(name)
    if tool and not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    done = run("audit", "cf455b", script(tmp_path, code, name), *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_missing_compiler_or_program_is_named(tmp_path):
    no_compiler = run("audit", "cf455b", script(tmp_path, "", "a.cpp"), env={"PATH": str(tmp_path), "CXX": ""})
    assert (no_compiler.returncode, "g++" in no_compiler.stderr) == (2, True)
    no_program = run("audit", "cf455b", "absent.cpp")
    assert (no_program.returncode, "no such file or command" in no_program.stderr) == (2, True)
