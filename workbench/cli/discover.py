"""The subcommand that finds a game's rule from its moves, and proves it."""

import json
import sys
from pathlib import Path

import click
from click import option

from grundy.cli.options import OUTPUT_FILE, PROBLEM_HELP, SECONDS, json_option, opened, problem_argument
from grundy.cli.progress import progress_bar
from grundy.cli.streams import show, warn
from grundy.core.files import PYTHON, require_writable, write_whole
from grundy.discovery.discover import DEFAULT_DISCOVERY_SECONDS, discover_rule
from grundy.loading.opening import DEFAULT_SECONDS


@click.command(epilog=PROBLEM_HELP)
@problem_argument
@option("--winner", is_flag=True, help="Look only for who wins, and not for the Grundy value.")
@json_option
@option("-o", "--output", type=OUTPUT_FILE, metavar="SOLVED.py", help="Write the proved rule as a solve function.")
@option("--draw", type=OUTPUT_FILE, metavar="OUT.svg|OUT.html", help="Write the outcome as a picture or a page.")
@option("--seconds", type=SECONDS, default=DEFAULT_DISCOVERY_SECONDS, help="Give up after about this long.")
def discover(name: str, winner: bool, as_json: bool, output: Path | None, draw: Path | None, seconds: float) -> None:
    """Find the rule for a game's values or its winner, and prove it for every position."""
    if draw:
        from grundy.rendering.pages import require_picture_file

        require_picture_file(draw)
    if output:
        require_writable(output, PYTHON)
    with opened(name, max(seconds, DEFAULT_SECONDS)) as problem, progress_bar("looking for a rule") as progress:
        found = discover_rule(problem, winner, seconds, progress)
    show(json.dumps(found.as_json()) + "\n" if as_json else str(found))
    if draw:
        found.explanation().save(draw)
    if output and found:
        write_whole(output, found.source, PYTHON)
    elif output:
        warn(f"{output} was not written, as no rule was proved for every position")
    sys.exit(0 if found else 1)
