"""The subcommands and their options."""

import json
import sys
from pathlib import Path
from typing import Any

import click
from click import argument, option

from grundy.api import answer_position
from grundy.brute.search import DEFAULT_BUDGET
from grundy.cli import show
from grundy.problem import Problem
from grundy.problems import NAMES, find_problem
from grundy.reader import Reader

PROBLEM_HELP = f"PROBLEM is one of {', '.join(NAMES)}."
FOLDER = click.Path(file_okay=False, path_type=Path)
SECONDS = click.FloatRange(0, 1e6, min_open=True)

problem_argument = argument("problem", callback=lambda context, parameter, name: find_problem(name))
file_argument = argument("file", default="-")
json_option = option("--json", "as_json", is_flag=True, help="Print JSON.")
budget_option = option(
    "--budget",
    type=click.IntRange(1),
    default=DEFAULT_BUDGET,
    metavar="POSITIONS",
    help="Where exhaustive search gives up.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="grundy")
def grundy() -> None:
    """Settle whether an algorithm for an impartial game is right."""


@grundy.command(epilog=PROBLEM_HELP)
@problem_argument
@file_argument
@option("--brute", is_flag=True, help="Use exhaustive search, not theory.")
@json_option
@budget_option
def solve(problem: Problem[Any], file: str, brute: bool, as_json: bool, budget: int) -> None:
    """Print what the judge expects for an input file."""
    answers = [answer_position(problem, case, brute, budget, as_json) for case in read_cases(problem, file)]
    if as_json:
        records = ({key: getattr(answer, key) for key in problem.json_keys} for answer in answers)
        show("".join(json.dumps(record) + "\n" for record in records))
    else:
        show(problem.output_file(answers))


@grundy.command()
@argument("claim_ids", metavar="[CLAIM]...", nargs=-1)
@json_option
@option("--timeout", type=SECONDS, default=45, metavar="SECONDS", help="Deadline for each piece of a check.")
@option("--export", type=FOLDER, metavar="DIR", help="Write each obligation of the proofs as an SMT-LIB file.")
def verify(claim_ids: tuple[str, ...], as_json: bool, timeout: float, export: Path | None) -> None:
    """Run the evidence for each claim, and print what it establishes."""
    from grundy.cli.progress import progress_bar
    from grundy.verification.claims import select_claims
    from grundy.verification.proved import export_obligations
    from grundy.verification.runner import run_claims
    from grundy.verification.table import claims_json, claims_table

    claims = select_claims(claim_ids)
    if export:
        export.mkdir(parents=True, exist_ok=True)
    with progress_bar("verifying") as progress:
        results = run_claims(claims, timeout, progress)
    if export:
        export_obligations(results, export)
    show(json.dumps(claims_json(results)) + "\n" if as_json else claims_table(results))
    sys.exit(0 if all(result.status.is_success for result in results) else 1)


def read_cases(problem: Problem[Any], file: str) -> list[Any]:
    if file == "-":
        return problem.read_file(Reader.from_stream(sys.stdin.buffer, "<stdin>"))
    with Path(file).open("rb") as stream:
        return problem.read_file(Reader.from_stream(stream, file))
