"""Errors that a user can act on. The command line prints them without a traceback, and exits with 2."""

from collections.abc import Iterator
from types import FrameType

OWN_PROBLEM_MODULE = "grundy_own_problem"  # the name under which a user's file is loaded


class GrundyError(Exception):
    """Bad usage, or a limit passed."""


class InputError(GrundyError, ValueError):
    """The input is not a position that can be answered."""


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal or hide in a page."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def describe_exception(error: BaseException) -> str:
    """One line that says what was raised, and where: in the user's own code if that had a part in it."""
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({error.filename}:{error.lineno})"
    frame, line = (_own_frames(error) or list(_frames(error)))[-1]
    return f"{type(error).__name__}: {error} (in {frame.f_code.co_name}, {frame.f_code.co_filename}:{line})"


def is_from_own_problem(error: BaseException) -> bool:
    return bool(_own_frames(error))


def _own_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    return [(frame, line) for frame, line in _frames(error) if frame.f_globals.get("__name__") == OWN_PROBLEM_MODULE]


def _frames(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    from traceback import walk_tb

    return walk_tb(error.__traceback__)
