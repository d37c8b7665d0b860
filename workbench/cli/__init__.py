"""The `grundy` command. Each subcommand imports what it needs when it runs, so that `solve` starts fast."""

import gc
import os
import signal
import sys
import threading
from types import FrameType

from grundy.brute.search import SearchError
from grundy.cli.streams import warn
from grundy.model.errors import CertificateError, GrundyError, describe_exception

EXIT_ON_REJECTION, EXIT_ON_REFUSAL, EXIT_ON_CRASH = 1, 2, 70
TRACEBACK_VARIABLE = "GRUNDY_TRACEBACK"


def main() -> None:
    signal.signal(signal.SIGTERM, _stop)
    signal.signal(signal.SIGINT, _stop)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, _stop)
    sys.unraisablehook = _stop_again
    gc.set_threshold(100_000)  # large inputs make many small objects and next to no cycles
    try:
        from grundy.cli.commands import grundy

        grundy(prog_name="grundy")
    except _Stopped as stopped:
        _leave(128 + stopped.signal_number)
    except Exception as error:
        sys.exit(_report(error))
    finally:
        gc.freeze()  # or the interpreter spends a tenth of a second on its way out


def _report(error: Exception) -> int:
    """Tell the user what went wrong, and give the exit code: a refusal if they can act on it, and else a crash."""
    if os.environ.get(TRACEBACK_VARIABLE):
        from traceback import print_exception

        print_exception(error)
    if isinstance(error, GrundyError | SearchError):
        warn(str(error))
    elif isinstance(error, MemoryError):
        warn("out of memory")
    elif isinstance(error, OSError) and error.strerror:
        warn(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
    else:
        warn(f"internal error: {describe_exception(error)}")
        warn(f"this is a crash of grundy, not a verdict; set {TRACEBACK_VARIABLE}=1 to see the traceback")
        return EXIT_ON_CRASH
    return EXIT_ON_REJECTION if isinstance(error, CertificateError) else EXIT_ON_REFUSAL


class _Stopped(BaseException):
    """Unwinds the stack on a signal, so that child processes are stopped too."""

    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number


def _stop(number: int, _: FrameType | None) -> None:
    """Start to unwind. A closing terminal hangs up twice, so only Ctrl-C may cut short the clearing up."""
    handled = sys.exception()
    while handled and not isinstance(handled, _Stopped):
        handled = handled.__context__
    if not handled or number == signal.SIGINT:
        raise _Stopped(number)


def _stop_again(unraisable: "sys.UnraisableHookArgs") -> None:
    """Send the signal once more if it arrived in a finalizer, from which Python lets no exception out."""
    if isinstance(unraisable.exc_value, _Stopped):
        threading.Timer(0.01, os.kill, (os.getpid(), unraisable.exc_value.signal_number)).start()
    else:
        sys.__unraisablehook__(unraisable)


def _leave(code: int) -> None:
    """Exit without waiting for other threads, as one that is compiling cannot be interrupted."""
    if sum(not thread.daemon for thread in threading.enumerate()) > 1:
        os._exit(code)
    sys.exit(code)
