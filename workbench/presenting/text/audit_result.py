"""An audit's result as plain data, which outlives the game that was opened for it."""

from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any

from grundy.brute.search import SearchError
from grundy.judging.audits.coverage import Audit
from grundy.judging.audits.findings import Finding
from grundy.model.deadline import Deadline
from grundy.model.errors import GrundyError
from grundy.model.result import Result
from grundy.presenting.pages.explanation import Explanation
from grundy.presenting.text.audits import audit_json, audit_text
from grundy.presenting.text.positions import explain

EXPLAINING_SECONDS, MAX_EXPLAINED_INPUT = 3, 2000  # the second is in characters


@dataclass(frozen=True, repr=False)
class AuditResult(Result):
    """What an audit found. It is true only for the verdict "pass", and prints as `grundy audit` does."""

    verdict: str  # "pass", "fail" or "inconclusive"
    cause: str | None  # why it is inconclusive
    findings: list[Finding]
    covered: dict[str, Any]
    text: str
    explanation: Explanation | None  # of the position in the counterexample

    @classmethod
    def of(cls, audit: Audit) -> "AuditResult":
        """Gather the result while the audit's game is still open."""
        data = audit_json(audit)
        return cls(
            str(audit.verdict), data["cause"], audit.findings, data["covered"], audit_text(audit), _explained(audit)
        )

    @property
    def counterexample(self) -> str | None:
        """Give the text of the smallest legal input on which the program failed, if there is one."""
        return next((finding.input for finding in self.findings if finding.legal), None)

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __str__(self) -> str:
        return self.text

    @property
    def gist(self) -> str:
        return "; ".join([self.verdict, *(f.detail for f in self.findings if f.legal)])

    def _repr_html_(self) -> str:
        picture = self.explanation._repr_svg_() if self.explanation else ""
        return f"<pre>{escape(self.text)}</pre>{picture}"


def _explained(audit: Audit) -> Explanation | None:
    finding = next((finding for finding in audit.findings if finding.legal), None)
    if finding and len(finding.input) <= MAX_EXPLAINED_INPUT:
        with suppress(GrundyError, SearchError, MemoryError):
            return explained_finding(audit, finding)
    return None


def explained_finding(audit: Audit, finding: Finding) -> Explanation:
    if finding.expected_by in (None, "oracle"):
        raise GrundyError("the position's answer is not known")
    with Deadline(EXPLAINING_SECONDS, "explaining the position"):
        return explain(audit.referee.chain, finding.position)
