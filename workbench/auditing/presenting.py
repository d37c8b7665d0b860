"""An audit's result as text, as JSON and as files."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import groupby
from pathlib import Path
from typing import Any

from grundy.auditing.auditor import Audit
from grundy.auditing.findings import Finding
from grundy.errors import printable
from grundy.problem import Problem

MOST_LINES, MOST_COLUMNS = 40, 200


def audit_json(problem: Problem[Any], audit: Audit) -> dict[str, Any]:
    keys = [field.name for field in fields(Finding) if field.name != "position"]
    return {
        "verdict": "pass" if audit.passed else "fail",
        "findings": [{key: getattr(finding, key) for key in keys} for finding in audit.findings],
        "covered": _covered(problem, audit),
    }


def _covered(problem: Problem[Any], audit: Audit) -> dict[str, Any]:
    stages, program = audit.stages, audit.program
    covered: dict[str, Any] = {
        name: {"cases": stage.passed, "searched": stage.searched, "probed": stage.probes, "largest": stage.largest}
        for name, stage in stages.items()
    }
    covered["small"]["complete_up_to"] = stages["small"].complete_up_to if problem.gives("size") else None
    for name in ("limits", "ladder"):
        covered[name]["complete"] = stages[name].is_complete
    covered["ladder"]["sizes"] = sorted(stages["ladder"].sizes)
    return covered | {
        "most_cases_in_a_file": problem.most_cases,
        "unconfirmed_timeouts": audit.unconfirmed_timeouts,
        "needs_large_stack": audit.needs_large_stack,
        "runs": audit.runs,
        "seconds": round(audit.seconds, 2),
        "seed": audit.seed,
        "time_limit": program.time_limit,
        "memory_mb": program.memory,
        "stack_mb": program.stack,
    }


def audit_text(problem: Problem[Any], audit: Audit) -> str:
    lines = ["pass: no fault was found on legal input. That is evidence, not proof." if audit.passed else "fail"]
    for finding in audit.findings:
        lines += ["", *_finding_lines(problem, finding)]
    if audit.passed:
        lines += ["", *_coverage_lines(problem, audit)]
    return "".join(printable(line) + "\n" for line in lines)


def _finding_lines(problem: Problem[Any], finding: Finding) -> Iterator[str]:
    where = "on legal input" if finding.legal else f"outside the statement, with {finding.breach} (no bug)"
    yield f"{finding.kind} {where}: {finding.detail}"
    if finding.failures < finding.runs:
        yield f"  It fails only sometimes: in {finding.failures} of {finding.runs} runs of this input."
    shrunk = "nothing can be taken out" if finding.minimal else "a smaller one may fail too"
    if not problem.gives("smaller"):
        shrunk = "not shrunk"
    yield from _block(f"input (size {finding.size:,} in {problem.unit}; {shrunk})", finding.input)
    yield from _block(
        f"expected (by {'exhaustive search' if finding.expected_by == 'search' else 'the solver'})", finding.expected
    )
    yield from _block("got", finding.got or "(nothing)")
    if finding.move:
        yield f"  winning move: {finding.move}"
    if finding.stderr and finding.kind == "crash":
        yield from _block("its error output", finding.stderr, most=12)


def _block(title: str, text: str, most: int = MOST_LINES) -> Iterator[str]:
    lines = [
        line if len(line) <= MOST_COLUMNS else f"{line[:MOST_COLUMNS]}..." for line in text.expandtabs().splitlines()
    ]
    if len(lines) > most:
        lines[most // 2 : -most // 2] = [f"... ({len(lines) - most:,} more lines; see --json or --out)"]
    yield from [f"  {title}: {lines[0]}"] if len(lines) == 1 else [f"  {title}:", *(f"    {line}" for line in lines)]


def _coverage_lines(problem: Problem[Any], audit: Audit) -> Iterator[str]:
    covered, program = _covered(problem, audit), audit.program
    complete = covered["small"]["complete_up_to"]
    reach = {
        "small": "smallest first" + (f", with every shape of up to {complete} {problem.unit}" if complete else ""),
        "random": f"random, of sizes up to {covered['random']['largest']:,}",
        "limits": f"extreme shapes at size {covered['limits']['largest']:,}",
        "ladder": f"extreme shapes at sizes {_ranges(covered['ladder']['sizes'])}",
        "illegal": "outside the statement",
    }
    yield f"Passed in {audit.runs:,} runs and {audit.seconds:.0f} s, with seed {audit.seed}:"
    for name, what in reach.items():
        if cases := covered[name]["cases"]:
            partly = "" if covered[name].get("complete", True) else " (cut short)"
            yield f"  {cases:>9,} cases {what}{partly}"
    legal = [stage for name, stage in audit.stages.items() if name != "illegal"]
    searched, probes = sum(stage.searched for stage in legal), sum(stage.probes for stage in legal)
    yield f"Search answered {searched:,} of the legal cases and the solver the rest; {probes:,} had a probe."
    yield f"Limits: {program.time_limit:g} s, {program.memory} MB of memory, {program.stack} MB of stack."
    if problem.most_cases == 1:
        yield "Each file held one case."
    if audit.needs_large_stack:
        yield "On the JVM's default stack it overflows. If your judge does not raise that, audit with --stack 1."
    if audit.unconfirmed_timeouts:
        yield f"{audit.unconfirmed_timeouts} runs timed out but did not again alone; their cases are not counted."


def _ranges(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), key=lambda entry: entry[1] - entry[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def save_findings(problem: Problem[Any], audit: Audit, folder: Path) -> None:
    for number, finding in enumerate(audit.findings, start=1):
        stem = folder / f"{'finding' if finding.legal else 'illegal'}-{number}"
        stem.with_suffix(".in").write_text(finding.input, encoding="utf-8")
        stem.with_suffix(".ans").write_text(finding.expected, encoding="utf-8")
        problem.explain(finding.position).save(stem.with_suffix(".svg"))
