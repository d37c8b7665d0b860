"""The built-in problems, one module each."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

from grundy.errors import GrundyError
from grundy.problem import Problem
from grundy.problems.loading import load_problem

NAMES = ("cf455b", "poj3710", "hackenbush", "agc017d", "hdu3590", "lightoj1355")


def find_problem(name: str) -> Problem[Any]:
    """A built-in name, FILE.py or FILE.py:CLASS."""
    if own := re.fullmatch(r"(.*\.py)(?::(\w+))?", name, re.DOTALL):
        return load_problem(Path(own[1]), own[2] or "")
    if name not in NAMES:
        raise GrundyError(f"no problem is called {name!r}; choose from {', '.join(NAMES)}, or name a .py file")
    problem: Problem[Any] = import_module(f"{__name__}.{name}").PROBLEM
    return problem
