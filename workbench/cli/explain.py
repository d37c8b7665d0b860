"""The subcommand that shows why an answer is what it is."""

from dataclasses import replace
from pathlib import Path

import click
from click import option

from grundy.cli.cases import file_argument, naming_the_case, read_cases
from grundy.cli.options import OUTPUT_FILE, PROBLEM_HELP, opened, problem_argument, seconds_option
from grundy.cli.streams import show
from grundy.core.errors import GrundyError
from grundy.explaining import by_search
from grundy.rendering.pages import require_picture_file, save_explanations

MAX_EXPLAINED = 20


@click.command(epilog=PROBLEM_HELP)
@problem_argument
@file_argument
@option("-o", "--output", type=OUTPUT_FILE, metavar="OUT.svg|OUT.html", help="Also write a picture or a page.")
@option("--case", type=click.IntRange(1), metavar="N", help=f"Only this case.  [default: the first {MAX_EXPLAINED}]")
@seconds_option
def explain(name: str, file: str, output: Path | None, case: int | None, seconds: float) -> None:
    """Show why the answer is what it is."""
    if output:
        require_picture_file(output)
    with opened(name, seconds) as problem:
        cases = read_cases(problem, file)
        if case and case > len(cases):
            raise GrundyError(f"there is no case {case}: the last is {len(cases)}")
        explanations = []
        for number in [case] if case else range(1, min(len(cases), MAX_EXPLAINED) + 1):
            with naming_the_case(file, number):
                explanation = by_search.explain(problem, cases[number - 1])
            prefix = f"Case {number} of {len(cases)}. " if len(cases) > 1 else ""
            explanations.append(replace(explanation, headline=prefix + explanation.headline))
        show("\n".join(map(str, explanations)))
        if not case and len(cases) > MAX_EXPLAINED:
            show("\nPick any later case with --case.\n")
        if output:
            title = problem.name if file == "-" else f"{problem.name}: {Path(file).name}"
            save_explanations(explanations, output, title)
