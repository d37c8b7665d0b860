"""Compare a game's `solve` with exhaustive search, smallest positions first."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from grundy.answers.chain import Chain
from grundy.answers.comparison import Comparison
from grundy.answers.moves import as_text
from grundy.inputs.positions import SmallPositions
from grundy.model.deadline import OVERRUN_SECONDS, Deadline
from grundy.model.errors import GrundyError, OutOfTimeError, shown
from grundy.model.game import file_of
from grundy.model.parts import LoadedGame
from grundy.model.result import Result
from grundy.verification.evidence import Check, CheckMethod, Claim, ClaimResult, Counterexample, Evidence, Tally

ADVICE = "A check is no proof. If the positions are numbers, grundy prove can try them all.\n"
MIN_CHECKED = 8  # positions; if search gives out sooner, the rules are probably at fault


@dataclass(frozen=True, repr=False)
class CheckResult(Result):
    """How a solver compares with search. It is true only for the status "checked", and prints as the command does."""

    status: str  # "checked", "failed" or "unknown"
    cases: int
    bound: str
    counterexample: Any  # the first position on which the solver is wrong, or None
    detail: str  # how it is wrong there, or else why the check stopped early
    result: ClaimResult
    advice: str = ""  # what to try next

    def __bool__(self) -> bool:
        return self.result.status.is_success

    def __str__(self) -> str:
        from grundy.verification.presenting import claims_table

        return claims_table([self.result]) + self.advice

    @property
    def gist(self) -> str:
        where = shown(self.counterexample) if self.result.counterexample else self.bound
        return f"{self.status} on {where}{'; ' * bool(self.detail)}{self.detail}"


def check_solver(game: LoadedGame, count: int, seconds: float, budget: int) -> CheckResult:
    """Compare the solver with search. Positions come smallest first, so the first counterexample is a smallest one."""
    if not game.solver:
        raise GrundyError(f"{game.name} has no solve method to check")
    deadline = Deadline(seconds, option="--seconds")
    comparison, outcome = Comparison(Chain(game, budget), deadline), Tally()
    text = None
    try:
        with Deadline(seconds + OVERRUN_SECONDS, "listing the positions"):
            positions = _compare(game, comparison, count)
            outcome.undecided, text = positions.fault, positions.last_text
    except OutOfTimeError as error:
        outcome.undecided = str(deadline.error(str(error).partition(" was still")[0]))
    outcome.cases, outcome.note, outcome.seconds = comparison.cases, comparison.stop, deadline.spent
    if comparison.fault:
        outcome.counterexample = _counterexample(game, comparison.position, text, comparison.fault)
    elif comparison.doubt or not comparison.cases:
        outcome.undecided = comparison.doubt or outcome.undecided or comparison.stop or "positions() gave none"
    elif comparison.stop and comparison.cases < MIN_CHECKED:
        outcome.undecided = f"too few to say anything: {comparison.stop}"
    bound = f"the first {outcome.cases:,} of its positions" + ", with parts combined by XOR" * comparison.used_xor
    evidence = Evidence(check := Check(CheckMethod.EXHAUSTIVE, bound, []), outcome)
    result = ClaimResult(
        Claim(game.name, "The claim: that the solver agrees with exhaustive search.", [check]), [evidence]
    )
    advice = ADVICE if game.own and result.status.is_success else ""
    detail = comparison.fault or evidence.remark
    return CheckResult(str(evidence.status), outcome.cases, bound, comparison.position, detail, result, advice)


def _compare(game: LoadedGame, comparison: Comparison, count: int) -> SmallPositions:
    """Run the comparison, and give the list of positions at which it ended."""
    positions = SmallPositions(game, short_first=True)
    if (
        comparison.run(islice(positions, count), positions.are_inputs)
        and not positions.are_inputs
        and game.format.output
    ):
        cases = comparison.cases  # the output is for whole inputs, so some of those are compared too
        comparison.run(islice(positions := SmallPositions(game, game.format.read, short_first=True), count))
        comparison.cases = cases
    return positions


def _counterexample(game: LoadedGame, position: Any, read_from: str | None, detail: str) -> Counterexample:
    form = game.format
    try:
        text = form.write(position) if form.write else (read_from or as_text(game.rules, position)).rstrip()
        file = form.write_file([position]) if form.write_file else file_of([text], bool(form.counted_cases))
    except GrundyError:  # the user's `write` may expect a whole Sum
        file = text = f"{as_text(game.rules, position)}\n"
    return Counterexample(form.size(position) if form.size else len(text), game.name, file, detail)
