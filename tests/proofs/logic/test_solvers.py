"""A solver that passes its time or its memory, or dies, gives `unknown`; and a signal stops it with its command."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from harness import COMMAND

from grundy.proofs import recheck
from grundy.proofs.logic import solvers

LONG = 3_600_000  # milliseconds, which no test waits for
DECLARED = "(set-logic ALL)(declare-const x Int)(declare-const y Int)(declare-const z Int)"
HARD = DECLARED + "(assert (= (+ (* x x x) (* y y y) (* z z z)) 33))(check-sat)"
HUGE = (
    "(set-logic ALL)(declare-const a (_ BitVec 9999))(declare-const b (_ BitVec 9999))"
    "(assert (= (bvmul a b b) (bvadd (bvudiv a b) (_ bv7 9999))))(assert (bvugt (bvmul a a) b))(check-sat)"
)
ASKING = [solvers.ask_z3, *[solvers.ask_cvc5] * recheck.cvc5_is_installed()]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines the process")

# Fermat's theorem for cubes keeps Z3 busy.
BUSY_GAME = """\
import grundy
class G(grundy.Game[tuple[int, int, int]]):
    def options(self, p):
        a, b, c = p
        return [(-1, 0, 0)] if a and b and a * a * a + b * b * b == c * c * c else []
    def solve(self, p):
        return 0
"""


def easy(number):
    return f"{DECLARED}(assert (= x {number}))(assert (< x 0))(check-sat)"


def test_values_come_back():
    assert solvers.ask_z3(f"{DECLARED}(assert (= (* 2 x) (- {10**30})))", LONG, ["x"]) == ("sat", "", [-(10**30) // 2])


@pytest.mark.parametrize("ask", ASKING)
def test_time_that_runs_out_is_unknown(ask):
    assert ask(HARD, 50)[:2] == ("unknown", "ran out of time")
    assert ask(easy(1), LONG).answer == "unsat"


@pytest.mark.parametrize("ask", ASKING)
def test_a_solver_that_overstays_is_killed(ask, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(solvers, "GRACE_SECONDS", 0.1 - LONG / 1000)
        assert ask(HUGE, LONG)[:2] == ("unknown", "ran out of time")
    assert ask(easy(2), LONG).answer == "unsat"


@on_linux
@pytest.mark.parametrize("ask", ASKING)
def test_memory_that_runs_out_is_unknown(ask, monkeypatch):
    monkeypatch.setattr(solvers, "MAX_MEGABYTES", 400)
    reply = ask(HUGE, LONG)
    assert (reply.answer, "out of memory" in reply.reason) == ("unknown", True)
    assert ask(easy(3), LONG).answer == "unsat"


@pytest.mark.parametrize("ask", ASKING)
def test_a_script_that_cannot_be_read_is_unknown(ask):
    assert ask("(assert false)(assert (nonsense))(check-sat)", LONG).answer == "unknown"


def busy_solver(command):
    """Wait until the command's solver has worked for a second, and give its process."""
    while command.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            for child in psutil.Process(command.pid).children():
                if child.cpu_times().user > 1:
                    return child
        time.sleep(0.05)
    pytest.fail("the command ended before its solver was busy")


@on_linux
@pytest.mark.parametrize(
    ("name", "number", "code"), [("prove", signal.SIGINT, 130), ("discover", signal.SIGINT, 130), ("prove", 9, -9)]
)
def test_a_signal_stops_a_proof_and_its_solver(name, number, code, tmp_path):
    (tmp_path / "game.py").write_text(BUSY_GAME)
    arguments = [COMMAND, name, tmp_path / "game.py", "--seconds", "3600"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as command:
        try:
            solver = busy_solver(command)
            os.killpg(command.pid, number)
            assert (command.communicate(timeout=60), command.returncode) == ((b"", b""), code)
        finally:
            command.kill()
    with contextlib.suppress(psutil.NoSuchProcess):
        while solver.status() != psutil.STATUS_ZOMBIE:
            assert solver.cpu_times().user < 20
            time.sleep(0.05)
