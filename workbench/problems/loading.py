"""Load a problem from a user's Python file."""

import inspect
import sys
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from grundy.errors import OWN_PROBLEM_MODULE, GrundyError
from grundy.problem import Problem


def load_problem(path: Path, class_name: str = "") -> Problem[Any]:
    """The named subclass of Problem; or else the file's PROBLEM, or its only subclass."""
    module = sys.modules[OWN_PROBLEM_MODULE] = ModuleType(OWN_PROBLEM_MODULE)
    module.__file__ = str(path.absolute())
    sys.path.append(str(path.absolute().parent))  # for its own helper modules
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))

    classes = {
        name: thing
        for name, thing in vars(module).items()
        if isinstance(thing, type) and issubclass(thing, Problem) and thing.__module__ == OWN_PROBLEM_MODULE
    }
    if not class_name and isinstance(getattr(module, "PROBLEM", None), Problem):
        problem: Problem[Any] = module.PROBLEM
    elif class_name in classes or (not class_name and len(classes) == 1):
        problem = classes[class_name or next(iter(classes))]()
    elif classes:
        raise GrundyError(f"choose one of the problems in that file: {', '.join(f'{path}:{name}' for name in classes)}")
    else:
        raise GrundyError(f"{path} defines no subclass of grundy.Problem")

    required = ("game" if problem.gives("game") else "options", "read", "write", "positions")
    if missing := [method for method in required if not problem.gives(method)]:
        raise GrundyError(f"{path}: {type(problem).__name__} must define {' and '.join(missing)}")
    _check_methods(problem, path)
    if problem.name == Problem.name:
        problem.name = path.stem
    return problem


def _check_methods(problem: Problem[Any], path: Path) -> None:
    """Or else the slip would be reported from deep inside grundy."""
    for name, method in inspect.getmembers(Problem, inspect.isfunction):
        parameters = list(inspect.signature(method).parameters)
        if not name.startswith("_") and problem.gives(name):
            try:
                inspect.signature(getattr(problem, name)).bind(*parameters[1:])
            except TypeError:
                raise GrundyError(f"{path}: {name} must be a method that takes ({', '.join(parameters)})") from None
    for position in islice(problem.positions(), 1):
        if not isinstance(text := problem.write(position), str):
            raise GrundyError(f"{path}: write must return a string, not {text!r:.80}")
