"""A small process that runs the program under limits, once for each input that it is sent.

Being a process of its own, it can hold the limits that the program inherits, adopt whatever the program leaves
behind, and clear up even if the audit is killed. It is run as a script, as importing grundy would slow its start.

Its arguments are the descriptors of two pipes, for requests and for replies. The first request is the settings,
and its reply says whether the stack limit is set. Each later one is an input with its time limit, which gets a
`Reply` or an error message; or None, which kills the run in progress, if any, and gets no reply of its own.
"""

import contextlib
import ctypes
import os
import resource
import selectors
import shutil
import signal
import subprocess
import sys
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psutil

if TYPE_CHECKING:
    from grundy.judging.programs.process_tree import Meter
else:
    sys.path.append(os.path.dirname(__file__))
    from process_tree import Meter

MEGABYTE = 1 << 20
MAX_OUTPUT, MAX_FILE_SIZE, MAX_ERRORS = 4 * MEGABYTE, 256 * MEGABYTE, 8192
POLL_SECONDS = 0.02
WALL_CAP_FACTOR, WALL_CAP_EXTRA_SECONDS = 30, 10
PR_SET_CHILD_SUBREAPER = 36

# The limit that was passed (a `running.PassedLimit`), exit status, output, errors, wall seconds and CPU seconds.
Reply = tuple[str | None, int, bytes, bytes, float, float]


def serve(requests: Connection, replies: Connection) -> None:
    """Answer requests until their pipe is closed."""
    command, folder, memory, stack = receive(requests)
    set_limit(resource.RLIMIT_FSIZE, MAX_FILE_SIZE)
    set_limit(resource.RLIMIT_CORE, 0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # if it is ignored, exit statuses and CPU times are lost
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.environ.setdefault("ASAN_OPTIONS", "detect_leaks=0")
    replies.send(set_limit(resource.RLIMIT_STACK, stack * MEGABYTE))
    while True:
        if request := receive(requests):
            data, seconds = request
            replies.send(run(command, Path(folder), data, seconds, memory * MEGABYTE, requests))


def receive(requests: Connection) -> Any:
    """Read a request, or raise EOFError if the audit has gone, even in mid-message."""
    try:
        return requests.recv()
    except OSError as error:
        raise EOFError from error


def set_limit(limit: int, size: int) -> bool:
    """Set a resource limit as near to `size` as the system allows, and tell whether it is now `size`."""
    with contextlib.suppress(ValueError, OSError, OverflowError):
        _, hard = resource.getrlimit(limit)
        resource.setrlimit(limit, (size if hard == resource.RLIM_INFINITY else min(size, hard), hard))
    return resource.getrlimit(limit)[0] == size


def run(
    command: list[str], folder: Path, data: bytes, seconds: float, memory: int, requests: Connection
) -> Reply | str:
    """Run the program once in an empty folder, or say why that cannot be done."""
    scratch, input_file, pipe = folder / "scratch", folder / "input", subprocess.PIPE
    try:
        scratch.mkdir(parents=True, exist_ok=True)
        input_file.write_bytes(data)
        stdin = input_file.open("rb")
    except OSError as error:
        return f"cannot write to the temporary folder {folder}: {error.strerror}"
    meter, started = Meter(), time.monotonic()
    with stdin:
        try:
            child = subprocess.Popen(
                command, stdin=stdin, stdout=pipe, stderr=pipe, cwd=scratch, start_new_session=True
            )
        except OSError as error:
            lacks_interpreter = isinstance(error, FileNotFoundError) and os.path.exists(command[0])
            return f"cannot run {command[0]}: {'its interpreter is missing' if lacks_interpreter else error.strerror}"
    with child:
        try:
            passed, output, errors = watch(child, meter, seconds, memory, requests)
            elapsed = time.monotonic() - started
        finally:
            kill_everything(child)
    with contextlib.suppress(OSError):
        if any(scratch.iterdir()):
            shutil.rmtree(scratch, ignore_errors=True)
    cpu_seconds = meter.cpu_seconds
    if cpu_seconds > seconds and passed not in ("memory", "output"):
        passed = "cpu"
    return passed, child.returncode, output, errors, elapsed, cpu_seconds


def watch(
    child: subprocess.Popen[bytes], meter: Meter, seconds: float, memory: int, requests: Connection
) -> tuple[str | None, bytes, bytes]:
    """Collect the program's output until it ends, passes a limit, or is abandoned."""
    assert child.stdout is not None
    assert child.stderr is not None
    output, errors, passed = bytearray(), bytearray(), None
    next_sample = time.monotonic() + POLL_SECONDS
    with selectors.DefaultSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, output)
        selector.register(child.stderr, selectors.EVENT_READ, errors)
        selector.register(requests, selectors.EVENT_READ)
        while not passed:
            has_ended, pipes_are_open = child.poll() is not None, len(selector.get_map()) > 1
            ready = selector.select(0 if has_ended or not pipes_are_open else POLL_SECONDS)
            for key, _ in ready:
                if key.data is None:
                    receive(requests)
                    return None, b"", b""
                if chunk := os.read(key.fd, MEGABYTE):
                    key.data.extend(chunk)
                else:
                    selector.unregister(key.fileobj)
            del errors[MAX_ERRORS // 2 : -MAX_ERRORS // 2]
            if has_ended:
                kill_everything(child)
                if not ready:
                    break
            elif not pipes_are_open:
                time.sleep(0.0001)
            if len(output) > MAX_OUTPUT:
                passed = "output"
            elif time.monotonic() > next_sample and child.poll() is None:
                meter.sample()
                passed = limit_passed(meter, seconds, memory)
                next_sample = time.monotonic() + POLL_SECONDS
    return passed, bytes(output), bytes(errors)


def limit_passed(meter: Meter, seconds: float, memory: int) -> str | None:
    """Name the limit on memory or time that a program that is still running has passed."""
    if meter.memory_exceeds(memory):
        return "memory"
    if meter.cpu_seconds > seconds:
        return "cpu"
    if meter.blocked_seconds > seconds:
        return "blocked"
    if meter.awake_seconds > WALL_CAP_FACTOR * seconds + WALL_CAP_EXTRA_SECONDS:
        return "starved"
    return None


def kill_everything(child: subprocess.Popen[bytes]) -> None:
    """Kill the program's group; and then, on Linux, whatever left that group and has become our own child."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()
    with contextlib.suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for process in psutil.Process().children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        process.kill()


if __name__ == "__main__":
    with contextlib.suppress(EOFError, BrokenPipeError):
        serve(Connection(int(sys.argv[1]), writable=False), Connection(int(sys.argv[2]), readable=False))
