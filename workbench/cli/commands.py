"""The command and its subcommands."""

import click

from grundy.cli.claims import check, report, sweep, verify
from grundy.cli.positions import explain, solve, table
from grundy.cli.programs import audit


@click.group(
    commands=[solve, explain, audit, verify, report, sweep, table, check],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="grundy")
def grundy() -> None:
    """Settle whether an algorithm for an impartial game is right."""
