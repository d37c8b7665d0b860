"""The subcommand that compares a game's solver with exhaustive search."""

import click
from click import option

from grundy.cli.options import PROBLEM_HELP, SECONDS, budget_option, json_option, opened, problem_argument
from grundy.cli.progress import clock_face
from grundy.cli.results import exit_by, show_results
from grundy.cli.streams import show
from grundy.model.deadline import DEFAULT_LONG_JOB_SECONDS
from grundy.verification.check import check_solver


@click.command(epilog=PROBLEM_HELP)
@problem_argument
@option("--count", type=click.IntRange(min=1), default=2000, metavar="N", help="How many positions.")
@option("--seconds", type=SECONDS, default=DEFAULT_LONG_JOB_SECONDS, help="Stop after this long.")
@json_option
@budget_option
def check(name: str, count: int, seconds: float, as_json: bool, budget: int) -> None:
    """Compare a game's solve method with exhaustive search, smallest positions first."""
    with opened(name, seconds) as game, clock_face("checking", seconds):
        checked = check_solver(game, count, seconds, budget)
    show_results([checked.result], as_json)
    if not as_json:
        show(checked.advice)
    exit_by([checked.result])
