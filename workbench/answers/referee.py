"""Give the answers that a program is held to: by search where it reaches, then by the solver, then by an oracle."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count
from typing import Any

from grundy.answers.chain import Chain
from grundy.answers.comparison import fault_at
from grundy.answers.method import CaseAnswer
from grundy.answers.output import case_output, file_output, is_right
from grundy.answers.reach import Reach
from grundy.brute.search import OutOfBudgetError, SearchError
from grundy.inputs.aiming import AnswerOf
from grundy.inputs.cases import Case, Statement
from grundy.inputs.layout import Layout
from grundy.model.answer import BY_PARTS, WINNER_ONLY, Answer, Source, Wanted
from grundy.model.deadline import Deadline
from grundy.model.errors import GrundyError, InputError, OutOfTimeError, RaisedError, RulesError, shown
from grundy.model.positions import magnitude

QUICK_BUDGET, THOROUGH_BUDGET, BUDGET_WITHOUT_SOLVER, AIMING_BUDGET = 400, 5000, 1_200_000, 3000  # positions
BUDGET_PER_SECOND = 600_000  # so that a search which no deadline can interrupt still ends in about its time
POSITIONS_PER_SECOND = 2000  # a search beside a solver that goes slower than this is given up
THOROUGH_REACH = 3  # times the size that search is usually tried up to
MAX_QUICK_CHARACTERS, MAX_SEARCHED_MAGNITUDE = 500, 100_000  # of a user's input; any more is left to the solver
MIN_SEARCH_SECONDS, AIMING_SECONDS, SECONDS_PER_AIM, SECONDS_PER_CHARACTER = 0.2, 0.05, 50e-6, 1e-6
MEASURED_ONE_IN = 16  # calls of a solver, in aiming
LAST_RESORT = 8  # times the patience


class Effort(Enum):
    """How hard to try for an answer."""

    BRIEF = auto()  # what the solver can answer is not searched
    USUAL = auto()
    AT_THE_LIMITS = auto()  # search gets longer
    INSISTENT = auto()  # search is tried, whatever it has failed on
    THOROUGH = auto()  # search is always tried, and beside a solver it gets a larger budget


@dataclass(frozen=True, eq=False)
class Answered:
    """A case with its expected answer, or with None if only an oracle could tell."""

    case: Case
    answer: CaseAnswer | None
    core: Case | None = None  # what a probe was added to

    @property
    def is_searched(self) -> bool:
        return self.answer is not None and self.answer.plain.source is Source.SEARCH


@dataclass(frozen=True, eq=False)
class InputFile:
    """The text that a program is given, and the cases in it."""

    cases: tuple[Answered, ...]
    text: str

    @property
    def answers(self) -> list[CaseAnswer] | None:
        """List the answers, if all of them are known."""
        answers = [each.answer for each in self.cases if each.answer is not None]
        return answers if len(answers) == len(self.cases) else None

    @property
    def source(self) -> str:
        """Name the least certain of the sources that the answers came from."""
        if (answers := self.answers) is None:
            return Source.ORACLE
        source = max((each.plain.source for each in answers), key=list(Source).index)
        return BY_PARTS if source is Source.SEARCH and any(each.plain.by == BY_PARTS for each in answers) else source


class Referee:
    """Answers cases, and on the way holds the solver to search, and a user's hooks to each other.

    `allow` makes the deadline for each search. No one answer is given longer than `patience` seconds. Where
    deadlines count work, the clock is only a last resort, and waits far longer.
    """

    def __init__(
        self,
        chain: Chain,
        statement: Statement,
        patience: float,
        allow: type[Deadline] = Deadline,
        oracle: Callable[[InputFile], str] | None = None,
    ) -> None:
        self.chain, self.statement, self.format = chain, statement, statement.format
        self._longest_search, self.patience = patience / 2, patience * (1 if allow is Deadline else LAST_RESORT)
        self.oracle = None if self.format.accepts else oracle  # where several outputs are right, its own shows nothing
        self.search_seconds: float = math.inf  # what is left for insistent searches
        self.why_unanswered = ""  # about the last case that got no answer
        self.was_cut_by_the_clock = False
        self._allow, self._wanted = allow, Wanted(value=chain.game.generators.probe is not None, move=False)
        self._reach = {Effort.USUAL: Reach(0.5, 0.03), Effort.AT_THE_LIMITS: Reach(1.5, 0.5)}
        self._beyond_solver = self._beyond_aiming = math.inf  # the least magnitudes that these failed on
        self._beyond_quick_search: float = MAX_SEARCHED_MAGNITUDE
        self._quick_size = MAX_QUICK_CHARACTERS if chain.game.own else chain.searcher.quick_size
        self._searched: dict[tuple[str, int], CaseAnswer | None] = {}

    def answered(self, case: Case, effort: Effort = Effort.USUAL, core: Case | None = None) -> Answered:
        """Work out a case's answer, and make sure that its text has the same one."""
        answer = self._answer(case, effort)
        if answer is not None and self.statement.needs_reading_back(case) and self.statement.breach(case) is None:
            for position in self.statement.read_back(case):
                if position != case.position:
                    self._require_same_answer(case, answer, position)
        return Answered(case, answer, core)

    def answered_as_read(self, case: Case, effort: Effort) -> Answered:
        """Work out the answer to a case whose position was read from its text."""
        return Answered(case, self._answer(case, effort))

    def expected(self, file: InputFile) -> str | None:
        """Give the output for a file, or None if nothing establishes it."""
        if (answers := file.answers) is not None:
            return file_output(self.format, answers)
        return self.oracle(file) if self.oracle else None

    def is_legal_file(self, file: InputFile) -> bool:
        """Read a file's text back and answer it afresh. False means that the statement forbids it as a whole."""
        positions = self.statement.positions_of(file.text, [each.case for each in file.cases])
        for each, position in dict(zip(file.cases, positions, strict=False)).items():
            if each.answer is not None:
                self._require_same_answer(each.case, each.answer, position)
        return bool(positions)

    def quick_answers(self, seconds: float) -> AnswerOf:
        """Give a way to answer positions that gives None where that is not quick, or once the seconds are spent."""

        calls, cost = count(), 0.0

        def answer_of(position: Any) -> Answer | None:
            nonlocal seconds, cost
            method, answer = self.chain.method_for(position), None
            is_searched = method is self.chain.searcher
            limit = self._beyond_aiming if is_searched else self._beyond_solver
            if seconds <= 0 or (limit < math.inf and magnitude(position) >= limit):
                return None
            is_measured = is_searched or next(calls) % MEASURED_ONE_IN == 0
            # A solver is not interrupted, as that could spoil a table that it is filling.
            allowance = (self._allow if is_measured else Deadline)(AIMING_SECONDS, interrupts=is_searched)
            with suppress(InputError, RaisedError, OutOfTimeError, SearchError), Deadline(self.patience), allowance:
                if is_searched:
                    answer = self.chain.searcher.answer(position, Wanted(move=False), AIMING_BUDGET)
                else:
                    answer = method.answer(position, WINNER_ONLY)
            cost = allowance.spent if is_measured else cost
            seconds -= cost + SECONDS_PER_AIM
            if answer is None and is_searched:
                self._beyond_aiming = magnitude(position)
            if answer is not None and self.chain.solver and self.chain.solver.solver.starts_only:
                return replace(answer, value=None)  # or the aimer would go on to ask about other parts
            return answer

        return answer_of

    def _require_same_answer(self, case: Case, answer: CaseAnswer, read: Any) -> None:
        other = self._answer(Case(read, lambda: f"{case.text} "), Effort.INSISTENT)
        if other is not None and not answer.plain.agrees_with(other.plain):
            if read == case.position:
                raise RulesError(f"the problem gives {shown(read)} one answer and then another")
            cause = f"{shown(case.position)} became {shown(read)}, whose answer differs"
            raise RulesError(f"read does not give back what write wrote: {cause}")

    def _answer(self, case: Case, effort: Effort) -> CaseAnswer | None:
        method = self.chain.method_for(case.position)
        if method is not self.chain.searcher and (searched := self._search_beside_solver(case, effort)) is not None:
            return searched
        clock = Deadline(self.patience)
        try:
            with clock:
                return self._by_search(case, effort) if method is self.chain.searcher else self._by_solver(case, effort)
        except (OutOfBudgetError, OutOfTimeError) as error:
            self.was_cut_by_the_clock |= clock.has_passed
            self.why_unanswered = f"on {shown(case.position)}, {error}"
            if method is not self.chain.searcher:
                self._beyond_solver, self.why_unanswered = (
                    min(self._beyond_solver, magnitude(case.position)),
                    str(error),
                )
            return None

    def _by_solver(self, case: Case, effort: Effort) -> CaseAnswer | None:
        if self._beyond_solver < math.inf and magnitude(case.position) >= self._beyond_solver / 2:
            return None
        return self._complete(self.chain.method_for(case.position).answer(case.position, WINNER_ONLY), case)

    def _by_search(self, case: Case, effort: Effort) -> CaseAnswer | None:
        size = (not case.transcript and self.statement.own_size(case)) or magnitude(case.position)
        reach = self._reach.get(effort)
        seconds = (
            reach.seconds_for(size)
            if reach
            else min(max(self.search_seconds, MIN_SEARCH_SECONDS), self._longest_search)
        )
        if not seconds:
            return None
        allowance, answer = self._allow(seconds + SECONDS_PER_CHARACTER * len(case.text)), None
        try:
            with allowance:
                answer = self._complete(
                    self.chain.searcher.answer(
                        case.position,
                        self._wanted,
                        min(int(allowance.seconds * BUDGET_PER_SECOND), BUDGET_WITHOUT_SOLVER),
                    ),
                    case,
                )
        finally:
            self._beyond_aiming = max(self._beyond_aiming, 0 if answer is None else size + 1)
            self.search_seconds -= 0 if reach else allowance.spent
            for each in self._reach.values() if answer is not None else [reach] if reach else ():
                each.record(size, was_answered=answer is not None)
        return answer

    def _complete(self, answer: Answer, case: Case) -> CaseAnswer:
        """Make sure that a user's `output` can be had for an answer, and that the user's `accepts` takes it."""
        detailed = self.chain.detailed(answer, case.position)
        if self.chain.game.own and (self.format.output or self.format.accepts):
            text = case_output(self.format, detailed, 1)
            if self.format.accepts and not is_right(self.format, [detailed], text):
                raise RulesError(f"accepts rejects {shown(text)}, which output gives for {shown(case.position)}")
        return detailed

    def _search_beside_solver(self, case: Case, effort: Effort) -> CaseAnswer | None:
        """Search a case that the solver could answer, unless it looks too large for that to end soon."""
        is_thorough, is_own = effort is Effort.THOROUGH, self.chain.game.own is not None
        size = len(case.text) if is_own else self.statement.size(case)
        if (effort is Effort.BRIEF and is_own) or size > self._quick_size * (THOROUGH_REACH if is_thorough else 1):
            return None
        weight = magnitude(case.position) if is_own else 0
        if weight > (MAX_SEARCHED_MAGNITUDE if is_thorough else self._beyond_quick_search):
            return None
        key = case.text, THOROUGH_BUDGET if is_thorough else QUICK_BUDGET
        if key not in self._searched:
            if len(self._searched) > 10 * THOROUGH_BUDGET:
                self._searched.clear()
            self._searched[key] = self._compared(case, key[1], size)
        if self._searched[key] is None and weight:
            self._beyond_quick_search = min(self._beyond_quick_search, max(weight // 2, QUICK_BUDGET))
        return self._searched[key]

    def _compared(self, case: Case, budget: int, size: int) -> CaseAnswer | None:
        """Search within a small budget, and hold the solver to what is found."""
        try:
            with self._allow(min(budget / POSITIONS_PER_SECOND, 1)):
                searched = self.chain.searcher.search(case.position, budget)
        except OutOfBudgetError:
            return None
        except OutOfTimeError:
            self._quick_size = min(self._quick_size, size - 1)
            return None
        try:
            with Deadline(self.patience):
                fault = fault_at(self.chain, case.position, searched)
        except OutOfTimeError as error:
            raise GrundyError(f"{error}, on:\n{case.text}".rstrip()) from error
        if fault:
            raise RulesError(f"the problem's own solver disagrees with search ({fault}) on:\n{case.text}".rstrip())
        return self._complete(searched.answer, case)


def file_with(statement: Statement, cases: Sequence[Answered], layout: Layout | None = None) -> InputFile:
    return InputFile(tuple(cases), statement.file_text([each.case for each in cases], layout))
