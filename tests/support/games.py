"""Write small games of a user's own, and programs for them, into a test's folder."""

from grundy.inputs.files import positions_in
from grundy.inputs.reader import Reader
from grundy.judges import find_problem
from grundy.loading.loader import load

TAKE_ONE_OR_TWO = {
    "options": "def options(self, heap): return range(max(0, heap - 2), heap)",
    "read": "def read(self, reader): return reader.integer()",
    "write": "def write(self, heap): return str(heap)",
    "positions": "def positions(self): return itertools.count()",
}
UNPROVABLE_OPTIONS = "def options(self, heap): return range(max(0, heap - int(2.0)), heap)"  # no float is translated
RIGHT_SOLVE = "def solve(self, heap): return heap % 3"


def game_file(folder, *more, name="game.py", **changes):
    """A game in which one or two stones are taken, with some methods added, changed or left out."""
    lines = [f"    {line}\n" for line in (*(TAKE_ONE_OR_TWO | changes).values(), *more) if line]
    (folder / name).write_text("import itertools, grundy\nclass Mine(grundy.Problem):\n" + "".join(lines))
    return folder / name


def shell_program(folder, code, name="program"):
    """A program that starts in a millisecond or two."""
    (folder / name).write_text(f"#!/bin/sh\n{code}\n")
    (folder / name).chmod(0o755)
    return folder / name


def take_program(folder, wrong_when="0", first=""):
    """A program for that game, which runs `first` and then gives the wrong winner where `wrong_when` holds of n."""
    answer = f"if [ $(( (n % 3 != 0) != ({wrong_when}) )) = 1 ]; then echo First; else echo Second; fi"
    return shell_program(folder, f"while read n; do {first or ':'}; {answer}; done")


def built_in(name):
    return load(find_problem(name))


def cases_in(name, data):
    """The positions of a built-in problem's file."""
    return positions_in(built_in(name).format, Reader(data))
