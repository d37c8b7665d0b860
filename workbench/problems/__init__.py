"""The built-in problems, one module each."""

from importlib import import_module
from typing import Any

from grundy.errors import GrundyError
from grundy.problem import Problem

NAMES = ("cf455b", "poj3710", "hackenbush")


def find_problem(name: str) -> Problem[Any]:
    if name not in NAMES:
        raise GrundyError(f"no problem is called {name!r}; choose from {', '.join(NAMES)}")
    problem: Problem[Any] = import_module(f"{__name__}.{name}").PROBLEM
    return problem
