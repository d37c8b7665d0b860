"""The built-in problems: a module for each judge, which adds a format and limits to a game and defines PROBLEM."""

from importlib import import_module
from pathlib import Path
from typing import Any

from grundy.model.errors import GrundyError
from grundy.model.game import Problem

NAMES = tuple(sorted(file.stem for file in Path(__file__).parent.glob("[!_]*.py")))


def find_problem(name: str) -> Problem[Any]:
    """Give the built-in problem of this name."""
    if name not in NAMES:
        raise GrundyError(f"no problem is called {name!r}; choose from {', '.join(NAMES)}, or name a .py file")
    problem: Problem[Any] = import_module(f"{__name__}.{name}").PROBLEM
    return problem
