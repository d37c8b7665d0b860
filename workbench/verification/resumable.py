"""Run one long sweep, on this machine or a cluster, and resume it from a file if one is given."""

from contextlib import closing
from functools import partial
from pathlib import Path

from grundy.system.fingerprint import source_hash
from grundy.verification.cluster import run_on_cluster
from grundy.verification.evidence import Check, Claim, ClaimResult
from grundy.verification.journal import Journal
from grundy.verification.scheduling import Execute, Progress, run_claims
from grundy.verification.workers import run_in_workers


def run_sweep(
    family: str, check: Check, most: int, resume: Path | None, scheduler: str | None, progress: Progress
) -> ClaimResult:
    claim = Claim(family, "The claim: that the solver agrees with exhaustive search.", [check])
    execute: Execute = partial(run_in_workers, deadline=None)
    if scheduler:
        execute = partial(run_on_cluster, address=scheduler)
    if resume is None:
        return run_claims([claim], execute, progress)[0]

    with closing(Journal(resume, f"{family} {most} {source_hash()}")) as journal:
        if len(journal.finished) < len(check.pieces):
            journal.require_writable()
        (result,) = run_claims([claim], partial(journal.resume, execute=execute), progress)
    note = f"{len(journal.finished)} of {len(check.pieces)} shards came from the resume file"
    if journal.of_other_runs:
        note += f", and {journal.of_other_runs} there from other code or bounds were not counted"
    if journal.unrecorded:
        note += f"; {len(journal.unrecorded)} could not be recorded in {resume}: {journal.unrecorded[0]}"
    result.evidence[0].outcome.note = note
    return result
