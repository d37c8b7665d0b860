"""What an audit covered and found, and the verdict that this earns."""

from dataclasses import dataclass, field
from enum import StrEnum

from grundy.answers.output import case_output
from grundy.answers.referee import Referee
from grundy.inputs.cases import Case
from grundy.judging.audits.findings import Finding
from grundy.judging.limits import OWN_SIZE, LimitsReached, Shortfall
from grundy.judging.programs.building import Program
from grundy.judging.setting import Setting
from grundy.judging.stage import Entry, Stage
from grundy.judging.stages import ALL_UP_TO, FLOOR_POSITIONS, Stages
from grundy.model.positions import Each

MIN_DISTINCT_INPUTS = 8
MAX_QUOTED = 60  # characters of the largest input


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"


@dataclass
class Audit:
    """The record of one audit."""

    setting: Setting
    referee: Referee
    program: Program
    stages: dict[str, Stage]
    maker: Stages
    findings: list[Finding] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # each rules out a pass
    unconfirmed_timeouts: int = 0
    needs_large_stack: bool = False
    stack_is_set: bool = True
    runs: int = 0
    seconds: float = 0
    _passed: set[tuple[bool, int]] = field(default_factory=set)
    _outputs: set[str] = field(default_factory=set)
    _largest: dict[bool, tuple[int, str]] = field(default_factory=dict)  # by whether it had an expected answer

    def __post_init__(self) -> None:
        self.statement, self.game = self.referee.statement, self.referee.chain.game
        self.has_oracle = self.referee.oracle is not None
        self.reached = LimitsReached(self.setting.supply, self.has_oracle, self.referee.chain.solver is not None)

    def record_pass(self, stage: Stage, entry: Entry) -> None:
        case, answer = entry.answered.case, entry.answered.answer
        key, size = (answer is None, hash(case.text)), self.statement.size(case)
        stage.record(entry, entry.size if entry.size or self.statement.format.size else size, key not in self._passed)
        self._passed.add(key)
        if stage is self.stages["illegal"]:
            return
        self.reached.record(entry.answered, entry.size)
        if answer is not None and len(self._outputs) < 2:
            self._outputs.add(case_output(self.statement.format, answer, 1))
        text = " ".join(case.text.split()) if self.game.own and len(case.text) <= MAX_QUOTED else ""
        self._largest[answer is not None] = max(self._largest.get(answer is not None, (0, "")), (size, text))

    def has_passed(self, case: Case) -> bool:
        return (False, hash(case.text)) in self._passed

    def largest(self, judged: bool) -> tuple[int, str] | None:
        """Give the size of the largest legal input that passed, with or without an answer, and its text if short."""
        return self._largest.get(judged)

    @property
    def legal_stages(self) -> list[Stage]:
        return [stage for name, stage in self.stages.items() if name != "illegal"]

    @property
    def is_constant(self) -> bool:
        """Tell whether every input so far has had the same answer."""
        return len(self._outputs) < 2

    @property
    def has_failed(self) -> bool:
        return any(finding.legal for finding in self.findings)

    @property
    def verdict(self) -> Verdict:
        return Verdict.FAIL if self.has_failed else Verdict.INCONCLUSIVE if self.causes() else Verdict.PASS

    @property
    def floor(self) -> str:
        """Say which small inputs a pass requires."""
        if (floor_size := self.game.generators.floor_size) is None:
            return f"the first {FLOOR_POSITIONS} legal positions, or all if there are at most {ALL_UP_TO:,}"
        return f"every legal shape of up to {floor_size} {self.statement.format.unit}"

    @property
    def complete_up_to(self) -> int | None:
        """Give the game's own size up to which every one of its `positions` has passed."""
        return self.stages["small"].complete_up_to if self.statement.format.size else None

    @property
    def ran_every_input(self) -> bool:
        """Tell whether `read` allows no input that has not been run."""
        return self.maker.lists_all and self.setting.supply.invented is not None and not self.stages["small"].put_back

    @property
    def wholly_searched(self) -> str:
        """Describe the inputs that have all been run, or give "" if no such bound can be stated."""
        if self.ran_every_input:
            return "every legal input"
        if self.complete_up_to:
            return f"every input of up to {self.complete_up_to} {self.statement.format.unit}"
        if most := self.maker.searched_up_to:
            return f"every input whose numbers and letters are, in all, at most {most} above the least allowed"
        return ""

    def causes(self) -> list[str]:
        """List the reasons why an audit that found no fault is no pass."""
        if self.has_failed or self.doubts:
            return [] if self.has_failed else self.doubts
        causes, least = [], 1 if self.ran_every_input else MIN_DISTINCT_INPUTS
        if why := self.stages["small"].floor_ending:
            causes.append(f"a pass needs {self.floor}, but {why}")
        elif (judged := sum(stage.passed - stage.unjudged for stage in self.legal_stages)) < least:
            causes.append(f"a pass needs {least} distinct legal inputs, and the problem gave {judged}")
        elif (searched := sum(stage.searched for stage in self.legal_stages)) < min(least, judged):
            causes.append(f"search answered only {searched} of the inputs, too few to trust the problem's solver")
        elif self.is_constant and not self.wholly_searched:
            causes.append("every input had the same answer, so a program that ignores its input would pass")
        if why := self.stages["limits"].floor_ending:
            causes.append(f"a pass needs the limits, but {why}")
        elif not self.ran_every_input:
            causes += self._unreached()
        return causes

    def _unreached(self) -> list[str]:
        """Say which limits no judged input came near, how far the program was found right, and what to add."""
        if not (shortfalls := self.reached.shortfalls()):
            return []
        causes = [f"a pass needs answers near the limits: {'; '.join(map(self._described, shortfalls))}"]
        if any(each.tried > each.reached for each in shortfalls):
            method, oracle = (
                self.referee.chain.solver,
                "" if self.statement.format.accepts else ", or an accepted program with --oracle",
            )
            causes.append(f"beyond that, {self.referee.why_unanswered or 'no answer was in reach'}")
            causes.append(f"give {'a faster' if method and self.game.solver else 'a'} solve method{oracle}")
            invented = self.setting.supply.invented
            if invented and any(type(each.position) is Each for each in invented.survey.small):
                causes.append("solve is called for each start of an Each, so cache what the starts share")
        if any(each.tried <= each.reached for each in shortfalls):
            causes.append("no larger legal input was found; put the conditions in the bounds of read, or give random")
            if self.statement.format.size and self.game.generators.largest:
                causes.append("an input whose size is above largest counts as illegal")
        return causes

    def _described(self, gap: Shortfall) -> str:
        name = "the size" if gap.limit == OWN_SIZE else str(gap.limit)
        where = f" where {gap.winner}" if gap.winner else ""
        return f"{name} goes up to {gap.bound:,}, and the program was found right{where} only up to {gap.reached:,}"

    def skipped(self) -> dict[str, str]:
        """Give each stage that ran no case, or ended early for more than the clock, with the reason."""
        reasons = {}
        for name, stage in self.stages.items():
            if stage.why_it_ended:
                reasons[name] = stage.why_it_ended
            elif not stage.sizes and not any(f.legal == (name != "illegal") for f in self.findings):
                reasons[name] = "no time was left for it" if stage.rest_ending is None else "it had no input to give"
        return reasons
