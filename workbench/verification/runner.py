"""Run all the checks of some claims side by side."""

from collections.abc import Callable, Iterator, Sequence

from grundy.verification.evidence import Claim, Evidence, Outcome, Result
from grundy.verification.workers import Work, run_in_workers

Progress = Callable[[float, float], None]


def run_claims(claims: Sequence[Claim], deadline: float, progress: Progress | None = None) -> list[Result]:
    results = [
        Result(claim, [Evidence(check, Outcome(), claim.is_false) for check in claim.checks]) for claim in claims
    ]
    # The checks take turns, so that a solver that hangs costs each of them one deadline and no more.
    queue = sorted(
        (
            (turn, evidence, piece)
            for result in results
            for evidence in result.evidence
            for turn, piece in enumerate(evidence.check.pieces)
        ),
        key=lambda entry: entry[0],
    )

    def jobs() -> Iterator[tuple[Outcome, Work]]:
        for taken, (_, evidence, piece) in enumerate(queue):
            so_far = evidence.outcome
            if progress:
                progress(taken, len(queue))
            if not so_far.undecided and not (so_far.counterexample and so_far.counterexample.size < piece.size):
                yield so_far, piece.run

    for so_far, outcome in run_in_workers(jobs(), deadline):
        so_far.add(outcome)
    return results
