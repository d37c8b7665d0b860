"""Turn what comes out of a user's code into an error that names their line."""

from typing import NoReturn

from grundy.brute.search import SearchError
from grundy.model.errors import GrundyError, RaisedError, RulesError, describe_exception, place_of


def blame(error: BaseException, doing: str) -> NoReturn:
    """Raise an exception as a fault of the user's game, unless it is one of grundy's own errors."""
    if isinstance(error, GrundyError | SearchError | MemoryError):
        raise error
    if isinstance(error, SystemExit):
        raise RulesError(f"{doing} tried to exit the process{place_of(error)}") from error
    raise RaisedError(f"{doing} raised {describe_exception(error)}") from error
