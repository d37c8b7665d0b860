"""Arguments and options that several subcommands share."""

from pathlib import Path

import click
from click import argument, option

from grundy.brute.search import DEFAULT_BUDGET
from grundy.problems import NAMES, find_problem

PROBLEM_HELP = f"PROBLEM is one of {', '.join(NAMES)}, or a Python file that defines your own."
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
SECONDS = click.FloatRange(0, 1e6, min_open=True)

problem_argument = argument("problem", callback=lambda context, parameter, name: find_problem(name))
json_option = option("--json", "as_json", is_flag=True, help="Print JSON.")
budget_option = option(
    "--budget",
    type=click.IntRange(1),
    default=DEFAULT_BUDGET,
    metavar="POSITIONS",
    help="Where exhaustive search gives up.",
)
