"""The command's standard streams, which a user's game must not be able to spoil."""

import os
import sys
from functools import cache
from typing import BinaryIO

from grundy.model.errors import printable

EXIT_ON_CLOSED_PIPE = 141


@cache
def own_streams() -> tuple[BinaryIO, BinaryIO]:
    """Take standard input and output for grundy alone. Any other code then reads nothing and prints to stderr."""
    sys.stdout.flush()
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


def show(text: str) -> None:
    """Write results to standard output."""
    _, results = own_streams()
    try:
        results.write(text.encode(sys.stderr.encoding, "backslashreplace"))
        results.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), results.fileno())
        sys.exit(EXIT_ON_CLOSED_PIPE)


def warn(text: str) -> None:
    print(f"grundy: {printable(text)}", file=sys.stderr)
