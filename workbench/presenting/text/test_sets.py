"""Show which test kills which program, as text and as JSON."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from grundy.judging.sets.model import Score, SetReport, Test
from grundy.model.errors import printable

MAX_LISTED = 12


def report_json(report: SetReport) -> dict[str, Any]:
    return {
        "tests": [
            {
                "name": test.name,
                "purpose": test.purpose or None,
                "cases": len(test.file.cases),
                "bytes": len(test.file.text.encode()),
                "winners": test.winners,
                "answered_by": test.answered_by,
                "flaw": test.flaw or None,
                "kills": {each.program: each.kills[test.name] for each in report.scores if test.name in each.kills},
            }
            for test in report.tests
        ],
        "programs": [
            {"program": each.program, "killed_by": list(each.kills), "unjudged": each.unjudged, "audit": each.audit}
            for each in report.scores
        ],
        "notes": report.notes,
    }


def report_text(report: SetReport, path: Path) -> str:
    paragraphs = [
        [_heading(report, path)],
        list(_table(report)),
        [f"{test.name} was not run: {test.flaw}" for test in report.tests if test.flaw],
        [line for score in report.scores for line in _score_lines(score)],
        report.notes,
    ]
    return printable("\n\n".join("\n".join(lines) for lines in paragraphs if lines)) + "\n"


def _heading(report: SetReport, path: Path) -> str:
    tests = f"{len(report.tests)} test{'s' * (len(report.tests) != 1)}"
    if report.is_written:
        return f"Wrote {tests} to {path}."
    sound = [test for test in report.tests if not test.flaw]
    checked = sum(test.answered_by is not None for test in sound)
    counts = {
        "legal with the answer confirmed": checked,
        "legal with the answer taken on trust, as it is out of reach": len(sound) - checked,
        "flawed": len(report.tests) - len(sound),
    }
    return f"Read {tests} from {path}: {'; '.join(f'{n} {words}' for words, n in counts.items() if n)}."


def _table(report: SetReport) -> Iterator[str]:
    rows = [["test", "cases", "bytes", "winner", "answer by", *(each.program for each in report.scores), "purpose"]]
    for test in report.tests:
        is_known = bool(test.file.cases) and all(case.answer is not None for case in test.file.cases)
        winner = (
            ("mixed" if "draw" in test.winners else "both")
            if len(test.winners) > 1
            else test.winners[0]
            if is_known
            else "?"
        )
        source = "flawed" if test.flaw else test.answered_by or "unchecked"
        sizes = [f"{len(test.file.cases):,}" if test.file.cases else "?", f"{len(test.file.text.encode()):,}"]
        rows.append([test.name, *sizes, winner, source, *(_cell(test, each) for each in report.scores), test.purpose])
    rows = rows if report.is_written else [row[:-1] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.rjust(widths[i]) if i in (1, 2) else cell.ljust(widths[i]) for i, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


def _cell(test: Test, score: Score) -> str:
    return "-" if test.flaw else "?" if test.name in score.unjudged else score.kills.get(test.name, ".")


def _score_lines(score: Score) -> Iterator[str]:
    if score.kills:
        yield f"{score.program} is killed by {_listed(list(score.kills))}."
    elif score.audit == "fail":
        yield f"No test killed {score.program}, but it failed its audit: see grundy audit."
    else:
        yield f"No test killed {score.program}. That does not show that it is right."
    for why in dict.fromkeys(score.unjudged.values()):
        names = [name for name, reason in score.unjudged.items() if reason == why]
        yield f"{score.program} was not judged on {_listed(names)}: {why}."


def _listed(names: Sequence[str]) -> str:
    more = len(names) - MAX_LISTED
    return ", ".join(names[:MAX_LISTED]) + (f" and {more} more" if more > 0 else "")
