"""The subcommands and their options."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click
from click import argument, option

from grundy.api import answer_position
from grundy.brute.search import DEFAULT_BUDGET
from grundy.cli import show
from grundy.errors import GrundyError, InputError
from grundy.problem import Problem
from grundy.problems import NAMES, find_problem
from grundy.reader import Reader

if TYPE_CHECKING:
    from grundy.verification.evidence import Result

PROBLEM_HELP = f"PROBLEM is one of {', '.join(NAMES)}, or a Python file that defines your own."
MOST_EXPLAINED = 20
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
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
    answers = []
    for number, case in enumerate(read_cases(problem, file), start=1):
        with naming_the_case(file, number):
            answers.append(answer_position(problem, case, brute, budget, as_json))
    if as_json:
        records = ({key: getattr(answer, key) for key in problem.json_keys} for answer in answers)
        show("".join(json.dumps(record, default=str) + "\n" for record in records))
    else:
        show(problem.output_file(answers))


@grundy.command()
@argument("claim_ids", metavar="[CLAIM]...", nargs=-1)
@option("--deep", is_flag=True, help="Sweep further. This takes minutes.")
@json_option
@option("--timeout", type=SECONDS, default=45, metavar="SECONDS", help="Deadline for each piece of a check.")
@option("--export", type=FOLDER, metavar="DIR", help="Write each obligation of the proofs as an SMT-LIB file.")
def verify(claim_ids: tuple[str, ...], deep: bool, as_json: bool, timeout: float, export: Path | None) -> None:
    """Run the evidence for each claim, and print what it establishes."""
    from grundy.cli.progress import progress_bar
    from grundy.verification.claims import select_claims
    from grundy.verification.proved import export_obligations
    from grundy.verification.runner import run_claims
    from grundy.verification.workers import run_in_workers

    claims = select_claims(claim_ids, deep)
    if export:
        export.mkdir(parents=True, exist_ok=True)
    with progress_bar("verifying") as progress:
        results = run_claims(claims, partial(run_in_workers, deadline=timeout), progress)
    if export:
        export_obligations(results, export)
    finish(results, as_json)


@grundy.command()
@argument("family")
@option(
    "--max", "most", type=click.IntRange(0, 26), required=True, metavar="N", help="Edges; for simple-graphs, vertices."
)
@option("--resume", type=OUTPUT_FILE, metavar="FILE", help="Keep finished shards here, and skip those it has.")
@option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@json_option
def sweep(family: str, most: int, resume: Path | None, scheduler: str | None, as_json: bool) -> None:
    """Hold the solver to exhaustive search on a whole family.

    FAMILY is one of tries, trees, christmas-trees, cacti, simple-cacti, misere-trees, multigraphs, simple-graphs.
    """
    from grundy.cli.progress import progress_bar
    from grundy.verification.sweeping import run_sweep

    with progress_bar("sweeping") as progress:
        result = run_sweep(family, most, resume, scheduler, progress)
    finish([result], as_json)


@grundy.command(epilog=PROBLEM_HELP)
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


@grundy.command(epilog=PROBLEM_HELP)
@problem_argument
@argument("program", nargs=-1, required=True)
@json_option
@option("--out", type=FOLDER, metavar="DIR", help="Save each finding's .in, .ans and picture.")
@option("--budget", type=SECONDS, default=30, metavar="SECONDS", help="About how long a pass takes.")
@option("--seed", type=int, default=0, help="For the spellings and the random inputs.")
@option("--sanitize", is_flag=True, help="Build C or C++ with the address and undefined-behaviour sanitizers.")
@option("--flags", default="", metavar="TEXT", help="More arguments for the compiler.")
@option("--time-limit", type=SECONDS, metavar="SECONDS", help="For one run.  [default: 2 for C and C++, else 4]")
@option("--memory", type=click.IntRange(1), default=1024, metavar="MB", help="For one run.")
@option("--stack", type=click.IntRange(1, 1024), default=256, metavar="MB", help="For one run.")
def audit(
    problem: Problem[Any],
    program: tuple[str, ...],
    as_json: bool,
    out: Path | None,
    budget: float,
    seed: int,
    **options: Any,
) -> None:
    """Find the smallest input on which a program is wrong.

    PROGRAM is a C, C++, Python or Java source file, an executable, or a command line: quoted, or after --.
    It runs with your privileges. This is no sandbox.
    """
    from grundy.auditing.auditor import audit_program
    from grundy.auditing.building import Options
    from grundy.auditing.presenting import audit_json, audit_text, save_findings
    from grundy.cli.progress import progress_bar

    if out:
        out.mkdir(parents=True, exist_ok=True)
    with progress_bar("auditing") as progress:
        result = audit_program(problem, program, Options(**options), budget, seed, progress)
    if out:
        save_findings(problem, result, out)
    show(json.dumps(audit_json(problem, result), default=str) + "\n" if as_json else audit_text(problem, result))
    sys.exit(0 if result.passed else 1)


@grundy.command(epilog=PROBLEM_HELP)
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


@grundy.command(epilog=PROBLEM_HELP)
@problem_argument
@option("--count", type=click.IntRange(1), default=2000, metavar="N", help="How many positions.")
@option("--seconds", type=SECONDS, default=30, help="Take no new position after this long.")
@json_option
@budget_option
def check(problem: Problem[Any], count: int, seconds: float, as_json: bool, budget: int) -> None:
    """Hold a problem's fast solver to its rules, smallest positions first."""
    from grundy.studying import check_solver

    finish([check_solver(problem, count, seconds, budget)], as_json)


@contextmanager
def naming_the_case(file: str, number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{'<stdin>' if file == '-' else file}: case {number}: {error}") from error


def finish(results: Sequence["Result"], as_json: bool) -> NoReturn:
    from grundy.verification.table import claims_json, claims_table

    show(json.dumps(claims_json(results)) + "\n" if as_json else claims_table(results))
    sys.exit(0 if all(result.status.is_success for result in results) else 1)


def read_cases(problem: Problem[Any], file: str) -> list[Any]:
    if file == "-":
        return problem.cases_in(Reader.from_stream(sys.stdin.buffer, "<stdin>"))
    with Path(file).open("rb") as stream:
        return problem.cases_in(Reader.from_stream(stream, file))
