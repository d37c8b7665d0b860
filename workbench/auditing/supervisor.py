"""A small process that runs the program under limits, once for each input that it is sent.

It is run as a script, and imports nothing of grundy's. Being a process of its own, it can hold the limits
that the program inherits, adopt whatever the program leaves behind, and clear up even if the audit is killed.
"""

import contextlib
import ctypes
import os
import pickle
import resource
import selectors
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

MEGABYTE = 1 << 20
MOST_OUTPUT, MOST_FILE_SIZE, KEPT_OF_ERRORS = 4 * MEGABYTE, 256 * MEGABYTE, 8192
POLL_SECONDS = 0.02
PR_SET_CHILD_SUBREAPER = 36

Reply = tuple[str, int, bytes, bytes, float]  # the limit that was passed, exit status, output, errors, seconds


def serve() -> None:
    command, folder, memory, stack = pickle.load(sys.stdin.buffer)
    for limit, size in (
        (resource.RLIMIT_STACK, stack * MEGABYTE),
        (resource.RLIMIT_FSIZE, MOST_FILE_SIZE),
        (resource.RLIMIT_CORE, 0),
    ):
        _, hard = resource.getrlimit(limit)
        resource.setrlimit(limit, (size if hard == resource.RLIM_INFINITY else min(size, hard), hard))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.environ.setdefault("ASAN_OPTIONS", "detect_leaks=0")
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            data, seconds = pickle.load(sys.stdin.buffer)
            reply: Reply | OSError
            try:
                reply = run(command, Path(folder), data, seconds, memory * MEGABYTE)
            except OSError as error:
                reply = error
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.flush()


def run(command: list[str], folder: Path, data: bytes, seconds: float, memory: int) -> Reply:
    scratch, input_file, pipe = folder / "scratch", folder / "input", subprocess.PIPE
    scratch.mkdir(parents=True, exist_ok=True)
    input_file.write_bytes(data)
    started = time.monotonic()
    with (
        input_file.open("rb") as stdin,
        subprocess.Popen(command, stdin=stdin, stdout=pipe, stderr=pipe, cwd=scratch, start_new_session=True) as child,
    ):
        try:
            passed, output, errors = watch(child, started + seconds, memory)
            elapsed = time.monotonic() - started
        finally:
            kill_everything(child)
    if any(scratch.iterdir()):
        shutil.rmtree(scratch, ignore_errors=True)
    return passed, child.returncode, output, errors, elapsed


def watch(child: subprocess.Popen[bytes], deadline: float, memory: int) -> tuple[str, bytes, bytes]:
    assert child.stdout is not None
    assert child.stderr is not None
    output, errors, passed = bytearray(), bytearray(), ""
    next_look = time.monotonic() + POLL_SECONDS
    with selectors.DefaultSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ, output)
        selector.register(child.stderr, selectors.EVENT_READ, errors)
        selector.register(sys.stdin, selectors.EVENT_READ)
        while not passed:
            has_ended, pipes_are_open = child.poll() is not None, len(selector.get_map()) > 1
            ready = selector.select(0 if has_ended or not pipes_are_open else POLL_SECONDS)
            for key, _ in ready:
                if key.data is None:
                    raise EOFError  # the audit has gone
                if chunk := os.read(key.fd, MEGABYTE):
                    key.data.extend(chunk)
                else:
                    selector.unregister(key.fileobj)
            del errors[KEPT_OF_ERRORS // 2 : -KEPT_OF_ERRORS // 2]
            if has_ended:
                kill_everything(child)
                if not ready:
                    break
            elif not pipes_are_open:
                time.sleep(0.0001)
            now = time.monotonic()
            if len(output) > MOST_OUTPUT:
                passed = "output"
            elif now > deadline and child.poll() is None:
                passed = "time"
            elif now > next_look:
                next_look = now + POLL_SECONDS
                passed = "memory" if resident_bytes() > memory else ""
    return passed, bytes(output), bytes(errors)


def resident_bytes() -> int:
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def kill_everything(child: subprocess.Popen[bytes]) -> None:
    """The program's group; and then, on Linux, whatever left that group and has become our own child."""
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
    serve()
