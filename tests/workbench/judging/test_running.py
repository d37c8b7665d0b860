import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import wait
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

from grundy.judging.programs import building
from grundy.judging.programs.building import RunOptions, build, temporary_folder
from grundy.judging.programs.running import PassedLimit, Runner
from grundy.model.errors import GrundyError

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's view of processes")

PRELUDE = """\
import os, signal, sys, threading, time
def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
def in_child(work):
    if not (pid := os.fork()):
        work()
        os._exit(0)
    return pid
"""
# Each input is the code to run.
INTERPRETER = [sys.executable, "-I", "-S", "-c", PRELUDE + "exec(sys.stdin.read())"]


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start(words=INTERPRETER, **options):
            program = build([str(word) for word in words], RunOptions(**{"time_limit": 600} | options), tmp_path)
            return stack.enter_context(closing(Runner(program, tmp_path)))

        yield start


@pytest.fixture
def customize(tmp_path, monkeypatch):
    def customize(code):
        (tmp_path / "site").mkdir()
        (tmp_path / "site" / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)

    return customize


@pytest.fixture
def crowded_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    rivals = [subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True) for _ in range(5)]
    yield
    for rival in rivals:
        rival.kill()
        rival.wait()
    os.sched_setaffinity(0, cores)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def announce(path):
    return f"print(os.getpid(), file=open({str(path)!r}, 'w'), flush=True)\n"


def announced(path):
    wait_until(lambda: path.exists() and path.read_text().endswith("\n"))
    return psutil.Process(int(path.read_text()))


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_run_reports_what_the_program_did(start):
    run = start().run_alone("burn(0.1); print('out'); print('err', file=sys.stderr); sys.exit(3)")
    assert (run.limit_passed, run.status, run.output, run.errors) == (None, 3, "out\n", "err\n")
    assert run.cpu_seconds >= 0.09
    assert run.seconds >= 0.09


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "threading.Thread(target=burn, args=[600]).start()",
        "os.waitpid(in_child(lambda: burn(600)), 0)",
        "while True: os.waitpid(in_child(lambda: burn(0.005)), 0)",
        pytest.param(
            "while True:\n r, w = os.pipe()\n"
            " in_child(lambda: in_child(lambda: burn(0.05))); os.close(w); os.read(r, 1)",
            marks=linux_only,
        ),
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n"
        "while True:\n r, w = os.pipe(); in_child(lambda: burn(0.1)); os.close(w); os.read(r, 1)",
    ],
    ids=["loop", "thread", "child", "exited children", "orphans", "children that nobody reaps"],
)
def test_cpu_time_is_that_of_the_whole_tree(start, code):
    run = start().run_alone(code, 0.3)
    assert run.limit_passed is PassedLimit.CPU
    assert run.cpu_seconds > 0.3


def test_a_program_that_finishes_over_the_limit_has_passed_it(start):
    assert start(["true"]).run_alone("", 1e-6).limit_passed is PassedLimit.CPU


def test_cpu_time_does_not_carry_over_to_the_next_run(start):
    runner = start()
    runs = [runner.run_alone("burn(0.2)", 0.38) for _ in range(min(runner.lanes, 4) + 1)]
    assert {run.limit_passed for run in runs} == {None}


@pytest.mark.parametrize(
    "code",
    [
        "time.sleep(600)",
        "while True: time.sleep(0.002)",
        "while True: time.sleep(0.02)",
        "lock = threading.Lock(); lock.acquire(); threading.Thread(target=lock.acquire).start()",
        "os.waitpid(in_child(signal.pause), 0)",
        "os.kill(os.getpid(), signal.SIGSTOP)",
    ],
)
def test_a_program_that_wants_no_core_is_blocked(start, code):
    assert start().run_alone(code, 0.3).limit_passed is PassedLimit.BLOCKED


@linux_only
@pytest.mark.usefixtures("crowded_core")
@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("threading.Thread(target=signal.pause, daemon=True).start(); burn(0.15)", None),
        ("for _ in range(15): os.waitpid(in_child(lambda: burn(0.008)), 0)\ntime.sleep(0.05)", None),
        ("while True: time.sleep(0.05)", PassedLimit.BLOCKED),
    ],
    ids=["idle threads", "short-lived children", "asleep"],
)
def test_waiting_for_a_core_is_told_from_being_blocked(start, code, limit):
    assert start().run_alone(code, 0.4).limit_passed is limit


@linux_only
def test_a_program_that_never_gets_a_core_is_starved(start, customize):
    # The supervisor's clock runs fast, and it sees a program that is always runnable yet uses no CPU time.
    customize(
        "import builtins, io, time\n"
        "clock, real_open = time.monotonic, open\n"
        "time.monotonic = lambda: clock() * 100\n"
        "def fake_open(path, *rest, **options):\n"
        "    is_state = '/task/' in str(path) and str(path).endswith('/stat')\n"
        "    return io.BytesIO(b'1 (a) R') if is_state else real_open(path, *rest, **options)\n"
        "builtins.open = fake_open\n"
    )
    assert start(["sleep", "600"]).run_alone("", 0.3).limit_passed is PassedLimit.STARVED


def test_time_in_which_everything_was_frozen_does_not_count(start, tmp_path):
    go = tmp_path / "go"
    future = start().submit(announce(tmp_path / "pid") + f"while not os.path.exists({str(go)!r}): time.sleep(0.01)", 1)
    program = announced(tmp_path / "pid")
    supervisor = program.parent()
    supervisor.suspend()
    program.suspend()
    time.sleep(1.2)
    supervisor.resume()
    time.sleep(0.05)
    go.touch()
    program.resume()
    assert (future.result().limit_passed, future.result().status) == (None, 0)


@pytest.mark.parametrize(
    ("idle", "code", "limit"),
    [
        ("time.monotonic()", "time.sleep(600)", PassedLimit.BLOCKED),
        ("0", "time.sleep(0.5)", None),
        ("0", "os.waitpid(in_child(lambda: burn(600)), 0)", PassedLimit.CPU),
    ],
)
def test_without_the_files_of_linux_only_an_idle_core_shows_blocking(start, customize, idle, code, limit):
    customize(
        "import os, psutil, time, types\n"
        "exists = os.path.exists\n"
        "os.path.exists = lambda path: 'thread-self' not in str(path) and exists(path)\n"
        f"psutil.cpu_times = lambda: types.SimpleNamespace(idle={idle})\n"
    )
    assert start().run_alone(code, 0.3).limit_passed is limit


@linux_only
@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("hoard = b'x' * 120_000_000; time.sleep(600)", PassedLimit.MEMORY),
        ("os.fork(); os.fork(); hoard = b'x' * 40_000_000; time.sleep(600)", PassedLimit.MEMORY),
        ("hoard = b'x' * 60_000_000; os.fork(); os.fork(); time.sleep(0.3)", None),
        ("hoard = b'x' * 60_000_000\nfor _ in range(300): os.system('')", None),
    ],
    ids=["one process", "private pages", "shared pages", "vfork"],
)
def test_memory_counts_each_page_once(start, code, limit):
    assert start(memory=100).run_alone(code, 30).limit_passed is limit


def test_a_flood_of_output_is_stopped(start):
    assert start().run_alone("while True: print('x' * 9999)").limit_passed is PassedLimit.OUTPUT


def test_running_alone_waits_for_the_other_runs(start, tmp_path):
    runner, done = start(), str(tmp_path / "done")
    other = runner.submit(f"time.sleep(0.3); open({done!r}, 'w')")
    assert runner.run_alone(f"print(os.path.exists({done!r}))").output == "True\n"
    assert (other.done(), runner.runs) == (True, 2)


@pytest.mark.parametrize("drop", [Runner.abandon, lambda _, future: future.cancel()], ids=["abandon", "cancel"])
def test_dropped_runs_are_killed_and_not_waited_for(start, tmp_path, drop):
    runner = start()
    files = [tmp_path / f"pid{number}" for number in range(runner.lanes + 1)]
    futures = [runner.submit(announce(file) + "time.sleep(600)") for file in files]
    programs = [announced(file) for file in files[:-1]]
    for future in reversed(futures):
        drop(runner, future)
    assert runner.run_alone("print(1)").output == "1\n"
    assert not any(map(is_alive, programs))
    assert not files[-1].exists()
    assert all(future.cancelled() for future in wait(futures).done)


def test_abandoning_a_run_never_harms_another(start):
    runner = start(["cat"])
    for number in range(200):
        dropped = runner.submit("dropped")
        time.sleep(number % 20 / 5000)
        runner.abandon(dropped)
        assert runner.submit(str(number)).result().output == str(number)
        assert dropped.cancelled() or dropped.result().output == "dropped"


def test_closing_kills_what_is_running(start, tmp_path):
    runner = start()
    future = runner.submit(announce(tmp_path / "pid") + "time.sleep(600)")
    program = announced(tmp_path / "pid")
    runner.close()
    assert (future.cancelled(), is_alive(program)) == (True, False)


@linux_only
def test_the_stack_limit_reaches_the_program(start):
    runner = start(stack=3)
    run = runner.run_alone("import resource; print(resource.getrlimit(resource.RLIMIT_STACK)[0] >> 20)")
    assert (runner.stack_is_set, run.output) == (True, "3\n")


@pytest.mark.parametrize(
    "code",
    [
        "def refuse(*_): raise ValueError('current limit exceeds maximum limit')\nresource.setrlimit = refuse",
        "resource.setrlimit(resource.RLIMIT_STACK, (4 << 20, 4 << 20))",
    ],
    ids=["refused", "low hard limit"],
)
def test_runs_go_on_where_the_stack_cannot_be_set(start, customize, code):
    customize(f"import resource\n{code}")
    runner = start()
    assert (runner.stack_is_set, runner.run_alone("print(1)").output) == (False, "1\n")


def test_a_system_without_resource_limits_is_refused_in_one_line(tmp_path, monkeypatch):
    program = build(["cat"], RunOptions(), tmp_path)
    monkeypatch.setitem(sys.modules, "resource", None)
    for attempt in (lambda: build(["cat"], RunOptions(), tmp_path), lambda: Runner(program, tmp_path)):
        with pytest.raises(GrundyError, match=r"\A.*POSIX.*\Z"):
            attempt()


@pytest.fixture
def stuck_source(tmp_path, monkeypatch):
    """A source file whose compiler starts a child that ignores signals, and waits for it."""
    compiler = tmp_path / "compiler"
    compiler.write_text(f"#!/bin/sh\ntrap '' INT TERM\nsleep 600 &\necho $! > '{tmp_path}/pid'\nwait\n")
    compiler.chmod(0o755)
    monkeypatch.setenv("CXX", str(compiler))
    (tmp_path / "a.cpp").touch()
    return tmp_path / "a.cpp"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_compiler_outlives_an_interrupted_build(tmp_path, stuck_source, stop):
    code = (
        "import pathlib, signal, sys\n"
        "from grundy.judging.programs.building import RunOptions, build\n"
        "for stop in signal.SIGINT, signal.SIGTERM: signal.signal(stop, lambda *_: sys.exit(1))\n"
        "build([sys.argv[1]], RunOptions(), pathlib.Path(sys.argv[1]).parent)"
    )
    with subprocess.Popen([sys.executable, "-c", code, stuck_source]) as builder:
        child = announced(tmp_path / "pid")
        builder.send_signal(stop)
    if stop == signal.SIGKILL:
        wait_until(lambda: not is_alive(child))
    assert not is_alive(child)


def test_no_compiler_outlives_a_build_that_takes_too_long(tmp_path, stuck_source, monkeypatch):
    monkeypatch.setattr(building, "MAX_BUILD_SECONDS", 1)
    with pytest.raises(GrundyError, match="the build took more than 1 s"):
        build([str(stuck_source)], RunOptions(), tmp_path)
    with suppress(psutil.NoSuchProcess):
        assert not is_alive(announced(tmp_path / "pid"))


@pytest.mark.parametrize(
    ("words", "source"),
    [
        (["a.py"], "a.py"),
        pytest.param(["a.c"], "a.c", marks=pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")),
        (["cat -u notes.txt a.py a.c"], "a.py"),
        (["cat", "a.jar"], None),
        (["cat"], None),
        (["sh", "-ec", "cat elsewhere.py"], None),
        ([sys.executable, "-m", "package.go"], None),
        (["cat", "--log=new.py", "lib/*.jar", "a.jar:b.jar"], None),
    ],
)
def test_a_program_knows_its_source(tmp_path, monkeypatch, words, source):
    monkeypatch.chdir(tmp_path)
    for name in ("a.py", "a.jar", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "a.c").write_text("int main(void) { return 0; }")
    assert build(words, RunOptions(), tmp_path).source == (source and tmp_path / source)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([sys.executable, "nope.py"], "nope.py: no such file"),
        (["cat -jar nope.jar"], "nope.jar: no such file"),
        (["cat", "-cp", "nope.jar", "Main"], "nope.jar: no such file"),
        (["cat", "-u", "my folder/Nope.JS"], "Nope.JS: no such file"),
        (["./notes.txt", "1"], "not executable"),
        (["."], "is a folder"),
    ],
)
def test_a_command_that_cannot_work_is_refused(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").touch()
    with pytest.raises(GrundyError, match=message):
        build(words, RunOptions(), tmp_path)


@pytest.mark.parametrize(("text", "cause"), [("\0\1", "Exec format error"), ("#!/no/such/shell\n", "its interpreter")])
def test_what_cannot_be_executed_is_an_error_and_no_crash(start, tmp_path, monkeypatch, text, cause):
    executable = tmp_path / "executable"
    executable.write_text(text)
    executable.chmod(0o755)
    with pytest.raises(GrundyError, match=f"cannot run .*executable: {cause}"):
        start([executable]).run_alone("")
    monkeypatch.setenv("CC", str(executable))
    (tmp_path / "a.c").touch()
    with pytest.raises(GrundyError, match=r"cannot be built: .*executable"):
        start([tmp_path / "a.c"])


def test_an_unusable_temporary_folder_is_named(start, tmp_path, monkeypatch):
    runner = start(["cat"])
    (tmp_path / "lane0").touch()
    with pytest.raises(GrundyError, match=r"temporary folder .*lane0"):
        runner.run_alone("")
    with pytest.raises(GrundyError, match=r"temporary folder .*missing"):
        build(["cat"], RunOptions(), tmp_path / "missing")
    with pytest.raises(GrundyError, match=r"temporary folder .*missing"):
        Runner(runner.program, tmp_path / "missing")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(GrundyError, match="set TMPDIR"), temporary_folder():
        pass
