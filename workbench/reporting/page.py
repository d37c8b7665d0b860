"""Put the report together."""

from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version

from grundy.proofs.theorems import THEOREMS
from grundy.rendering import render
from grundy.reporting import figures
from grundy.reporting.arguments import ARGUMENTS
from grundy.reporting.library import Library, title
from grundy.verification.evidence import Result
from grundy.verification.proved import has_proof
from grundy.verification.table import summary
from grundy.verification.trust import ONLY_CHECKED, TRUSTED


def report_page(results: Sequence[Result]) -> str:
    troubled = [result for result in results if not result.status.is_success]
    homes: dict[str, str] = {}  # a theorem that serves two claims is shown under the first
    for claim, listed in THEOREMS.items():
        homes |= {theorem.name: claim for theorem in listed if theorem.name not in homes}
    return render(
        "report.html",
        title="Proof review" + (": NOT VERIFIED" if troubled else ""),
        results={result.claim.id: result for result in results},
        troubled=troubled,
        summary=summary(results),
        made=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        versions={name: version(name) for name in ("grundy", "z3-solver")},
        trusted=TRUSTED,
        only_checked=ONLY_CHECKED,
        arguments=ARGUMENTS,
        theorems=THEOREMS,
        homes=homes,
        library=Library(result.claim.id for result in results if has_proof(result)),
        figures=figures,
        words=title,
    )
