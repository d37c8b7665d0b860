"""Run all the checks of some claims side by side."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from grundy.verification.evidence import Claim, ClaimResult, Evidence, Tally, Work

Progress = Callable[[float, float], None]
Jobs = Iterable[tuple[int, Work]]
Outcomes = Iterator[tuple[int, Tally]]
Execute = Callable[[Jobs], Outcomes]  # takes jobs only as it needs them, and answers in any order


def run_claims(claims: Sequence[Claim], execute: Execute, progress: Progress) -> list[ClaimResult]:
    """Run every piece of every check. Jobs are numbered the same way each time, which resume files rely on."""
    results = [
        ClaimResult(claim, [Evidence(check, Tally(), claim.is_false) for check in claim.checks]) for claim in claims
    ]
    # The checks take turns, so that a solver that hangs costs each of them one deadline and no more.
    queue = [
        (turn, evidence.outcome, piece)
        for result in results
        for evidence in result.evidence
        for turn, piece in enumerate(evidence.check.pieces)
    ]
    queue.sort(key=lambda entry: entry[0])

    def jobs() -> Jobs:
        for number, (_, so_far, piece) in enumerate(queue):
            is_beaten = so_far.counterexample and so_far.counterexample.size <= piece.size
            if not (so_far.undecided or so_far.fault or is_beaten):
                yield number, piece.run

    done, total = 0.0, sum(piece.weight for _, _, piece in queue)
    for number, outcome in execute(jobs()):
        _, so_far, piece = queue[number]
        so_far.add(outcome)
        done += piece.weight
        progress(done, total)
    return results
