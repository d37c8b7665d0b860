"""Open the problem that a command names."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grundy.core.errors import arose_in_users_code
from grundy.core.game import Game, Problem
from grundy.core.time_limits import watching
from grundy.games.heap_games.codes import heap_game
from grundy.judges import find_problem
from grundy.loading.calls import blame
from grundy.loading.game_files import open_file, open_instance

DEFAULT_SECONDS = 60  # for one call of a user's code, or one search of a user's game

ProblemLike = str | os.PathLike[str] | Game[Any] | type[Game[Any]]


def own_file(name: str) -> tuple[Path, str] | None:
    """Split FILE.py or FILE.py:CLASS into the path and the class's name, which may be empty."""
    match = re.fullmatch(r"(.*\.py)(?::(\w+))?", name, re.DOTALL | re.IGNORECASE)
    return match and (Path(match[1]), match[2] or "")


@contextmanager
def open_problem(
    problem: ProblemLike, seconds: float = DEFAULT_SECONDS, on_tick: Callable[[], object] | None = None
) -> Iterator[Problem[Any]]:
    """Give a built-in problem by name, or a user's own under guard, in which no call may outlast `seconds`."""
    if isinstance(problem, type) and issubclass(problem, Game):
        problem = problem()
    if isinstance(problem, str):
        problem = heap_game(problem) or problem
    own = None if isinstance(problem, Game) else own_file(os.fspath(problem))
    try:
        if isinstance(problem, Game):
            with watching(on_tick):
                yield open_instance(problem, seconds, default_name=type(problem).__name__)
        elif own:
            with watching(on_tick), open_file(*own, seconds) as opened:
                yield opened
        else:
            yield find_problem(os.fspath(problem))
    except Exception as error:
        if (own or isinstance(problem, Game)) and arose_in_users_code(error):  # as from a position's __eq__
            blame(error, "the game's own code")
        raise
