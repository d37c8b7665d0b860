"""Errors that a user can act on. The command line prints them without a traceback, and exits with 2."""


class GrundyError(Exception):
    """Bad usage, or a limit passed."""


class InputError(GrundyError, ValueError):
    """The input is not a position that can be answered."""


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal or hide in a page."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def describe_exception(error: BaseException) -> str:
    """One line that says what was raised and where."""
    import traceback

    last = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} (in {last.name}, {last.filename}:{last.lineno})"
