"""The `grundy` command. Each subcommand imports what it needs when it runs, so that `solve` starts fast."""

import gc
import os
import signal
import sys
from types import FrameType

from grundy.brute.search import SearchError
from grundy.errors import GrundyError, describe_exception, is_from_own_problem, printable

EXIT_ON_CLOSED_PIPE = 141


def main() -> None:
    signal.signal(signal.SIGTERM, _stop)
    signal.signal(signal.SIGINT, _stop)
    gc.set_threshold(100_000)  # large inputs make many small objects and next to no cycles
    try:
        from grundy.cli.commands import grundy

        grundy(prog_name="grundy")
    except (GrundyError, SearchError) as error:
        sys.exit(_refuse(str(error)))
    except MemoryError:
        sys.exit(_refuse("out of memory"))
    except Exception as error:
        if isinstance(error, OSError) and not is_from_own_problem(error):
            sys.exit(_refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error)))
        sys.exit(_refuse(describe_exception(error)))
    finally:
        gc.freeze()  # or the interpreter spends a tenth of a second on its way out


def show(text: str) -> None:
    """Write results to standard output."""
    try:
        sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "backslashreplace"))
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(EXIT_ON_CLOSED_PIPE)


def _refuse(cause: str) -> int:
    print(f"grundy: {printable(cause)}", file=sys.stderr)
    return 2


def _stop(number: int, _: FrameType | None) -> None:
    """Unwind, so that child processes are stopped too."""
    sys.exit(128 + number)
