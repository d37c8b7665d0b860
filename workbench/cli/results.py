"""Print the statuses of claims, and exit by them."""

import json
import sys
from collections.abc import Sequence
from typing import NoReturn

from grundy.cli.streams import own_streams, show
from grundy.verification.evidence import ClaimResult
from grundy.verification.presenting import ProofScope, claims_json, claims_table


def finish(results: Sequence[ClaimResult], as_json: bool) -> NoReturn:
    show_results(results, as_json)
    exit_by(results)


def show_results(results: Sequence[ClaimResult], as_json: bool, scope: ProofScope | None = None) -> None:
    show(
        json.dumps(claims_json(results, scope)) + "\n"
        if as_json
        else claims_table(results, is_terminal=own_streams()[1].isatty(), scope=scope)
    )


def exit_by(results: Sequence[ClaimResult]) -> NoReturn:
    sys.exit(0 if all(result.status.is_success for result in results) else 1)
