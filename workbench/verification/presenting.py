"""Format the results of `verify` for a terminal and as JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from grundy.model.errors import printable
from grundy.verification.evidence import ClaimResult, Counterexample, Evidence, Status


class ProofScope(NamedTuple):
    """What the status `proved` covers, what it leaves to checks, and what it rests on."""

    proved: Sequence[str]
    only_checked: Sequence[str]
    trusted: Sequence[str]


def claims_json(results: Sequence[ClaimResult], scope: ProofScope | None = None) -> dict[str, Any]:
    return {
        "claims": [
            {
                "id": result.claim.id,
                "statement": result.claim.statement,
                "status": result.status,
                "evidence": [_evidence_json(evidence) for evidence in result.evidence],
                "counterexample": _counterexample_json(result.counterexample),
            }
            for result in results
        ],
        **(scope._asdict() if scope else {}),
    }


def _evidence_json(evidence: Evidence) -> dict[str, Any]:
    return {
        "method": evidence.check.method,
        "status": evidence.status,
        "bound": evidence.check.bound,
        "cases": evidence.outcome.cases,
        "seconds": round(evidence.outcome.seconds, ndigits=3),
        "note": evidence.remark,
        "counterexample": _counterexample_json(evidence.outcome.counterexample),
    }


def _counterexample_json(counterexample: Counterexample | None) -> dict[str, Any] | None:
    return asdict(counterexample) if counterexample else None


def claims_table(results: Sequence[ClaimResult], is_terminal: bool = False, scope: ProofScope | None = None) -> str:
    console = Console(force_terminal=is_terminal, highlight=False, markup=False, emoji=False)
    with console.capture() as captured:
        for result in results:
            console.print(Text.assemble((result.claim.id, "bold"), ": ", _status(result.status)))
            console.print(_indented(result.claim.statement))
            console.print(_indented(_evidence_table(result)))
            if found := result.counterexample:
                title = "Smallest witness" if result.claim.is_false else "Smallest counterexample found"
                detail = f"{title}, as {found.problem} input ({printable(found.detail)}):"
                console.print(_indented(detail))
                console.print("".join(f"    {line}\n" for line in found.input.splitlines()), end="", soft_wrap=True)
            console.print()
        for heading, sentences in scope._asdict().items() if scope else ():
            console.print(Text(f"{heading.replace('_', ' ').capitalize()}:", "bold"))
            console.print(_indented(_bullets(sentences)), "")
        console.print(summary(results))
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def summary(results: Sequence[ClaimResult]) -> str:
    counts = Counter(result.status for result in results)
    return ", ".join(f"{counts[status]} {status}" for status in Status if counts[status] or not status.is_success)


def _indented(content: str | Table) -> Padding:
    return Padding(content, pad=(0, 0, 0, 2))


def _bullets(sentences: Sequence[str]) -> Table:
    table = Table.grid(padding=(0, 1))
    for sentence in sentences:
        table.add_row("-", sentence)
    return table


def _evidence_table(result: ClaimResult) -> Table:
    columns = (
        Column("method", width=11),
        Column("status", width=7),
        Column("cases", width=11, justify="right"),
        Column("bound", overflow="fold"),
    )
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for evidence in result.evidence:
        bound = evidence.check.bound + (f"; {printable(evidence.remark)}" if evidence.remark else "")
        table.add_row(evidence.check.method, _status(evidence.status), f"{evidence.outcome.cases:,}", bound)
    return table


def _status(status: Status) -> Text:
    return Text(status, "green") if status.is_success else Text(status.upper(), "bold red")
