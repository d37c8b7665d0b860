"""The subcommands that answer positions: solve, explain and table."""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click import argument, option

from grundy.api import answer_position
from grundy.cli import show
from grundy.cli.options import OUTPUT_FILE, PROBLEM_HELP, budget_option, json_option, problem_argument
from grundy.errors import GrundyError, InputError
from grundy.problem import Problem
from grundy.reader import Reader

MOST_EXPLAINED = 20

file_argument = argument("file", default="-")


@click.command(epilog=PROBLEM_HELP)
@problem_argument
@file_argument
@option("--brute", is_flag=True, help="Use exhaustive search, not theory.")
@json_option
@budget_option
def solve(problem: Problem[Any], file: str, brute: bool, as_json: bool, budget: int) -> None:
    """Print what the judge expects for an input file."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # there is nothing to clear up, and compiled code cannot be unwound
    answers = []
    for number, case in enumerate(read_cases(problem, file), start=1):
        with naming_the_case(file, number):
            answers.append(answer_position(problem, case, brute, budget, as_json))
    if as_json:
        records = ({key: getattr(answer, key) for key in problem.json_keys} for answer in answers)
        show("".join(json.dumps(record, default=str) + "\n" for record in records))
    else:
        show(problem.output_file(answers))


@click.command(epilog=PROBLEM_HELP)
@problem_argument
@file_argument
@option("-o", "--output", type=OUTPUT_FILE, metavar="OUT.svg|OUT.html", help="Also write a picture or a page.")
@option("--case", type=click.IntRange(1), metavar="N", help=f"Only this case.  [default: the first {MOST_EXPLAINED}]")
def explain(problem: Problem[Any], file: str, output: Path | None, case: int | None) -> None:
    """Show why the answer is what it is."""
    from grundy.explaining.files import require_known_suffix, save_explanations

    if output:
        require_known_suffix(output)
    cases = read_cases(problem, file)
    if case and case > len(cases):
        raise GrundyError(f"there is no case {case}: the last is {len(cases)}")
    explanations = []
    for number in [case] if case else range(1, min(len(cases), MOST_EXPLAINED) + 1):
        with naming_the_case(file, number):
            explanation = problem.explain(cases[number - 1])
        prefix = f"Case {number} of {len(cases)}. " if len(cases) > 1 else ""
        explanations.append(replace(explanation, headline=prefix + explanation.headline))
    if output:
        save_explanations(explanations, output, problem.name if file == "-" else f"{problem.name}: {Path(file).name}")
    show("\n".join(map(str, explanations)))
    if not case and len(cases) > MOST_EXPLAINED:
        show("\nPick any later case with --case.\n")


@click.command(epilog=PROBLEM_HELP)
@problem_argument
@option("--count", type=click.IntRange(1), default=40, metavar="N", help="How many positions.")
@json_option
@budget_option
def table(problem: Problem[Any], count: int, as_json: bool, budget: int) -> None:
    """List the smallest positions with their values, to look for a pattern in."""
    from grundy.studying import searched_positions, value_table

    rows = list(searched_positions(problem, count, budget))
    if as_json:
        records = ({"position": name, "first_wins": a.first_wins, "value": a.value} for name, a in rows)
        show("".join(json.dumps(record) + "\n" for record in records))
    else:
        show(value_table(rows))


def read_cases(problem: Problem[Any], file: str) -> list[Any]:
    if file == "-":
        return problem.cases_in(Reader.from_stream(sys.stdin.buffer, "<stdin>"))
    with Path(file).open("rb") as stream:
        return problem.cases_in(Reader.from_stream(stream, file))


@contextmanager
def naming_the_case(file: str, number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{'<stdin>' if file == '-' else file}: case {number}: {error}") from error
