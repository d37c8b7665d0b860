"""Save an audit's findings in a folder: each one's input, expected answer and picture."""

from itertools import count
from pathlib import Path

from grundy.brute.search import SearchError
from grundy.judging.audits.coverage import Audit
from grundy.model.errors import GrundyError
from grundy.presenting.pages.saving import picture_of
from grundy.presenting.text.audit_result import explained_finding
from grundy.system.files import open_folder

SUFFIXES = (".in", ".ans", ".svg")
PATTERNS = [f"{kind}-*{suffix}" for kind in ("finding", "illegal") for suffix in SUFFIXES]


def save_findings(audit: Audit, path: Path) -> list[str]:
    """Replace the findings of an earlier audit with these, and give a line for each thing the user should know."""
    with open_folder(path) as folder:
        old = sorted(file.name for pattern in PATTERNS for file in path.glob(pattern))
        foreign = ", ".join(name for name in old if not folder.is_free(name))
        remarks = [f"{path} holds {foreign}, which this audit did not write and has left alone"] if foreign else []
        numbers, texts = count(1), {}
        for finding in audit.findings:
            stems = (f"{'finding' if finding.legal else 'illegal'}-{number}" for number in numbers)
            stem = next(stem for stem in stems if all(folder.is_free(stem + suffix) for suffix in SUFFIXES))
            texts[f"{stem}.in"] = finding.input
            if finding.expected is not None:
                texts[f"{stem}.ans"] = finding.expected
            if foreign:
                remarks.append(f"a finding was saved as {path / stem}.in")
            try:
                texts[f"{stem}.svg"] = picture_of([explained_finding(audit, finding)])
            except (GrundyError, SearchError, MemoryError) as error:
                remarks.append(f"{path / stem}.svg was not drawn: {error}")
        folder.replace(old, texts)
    return remarks
