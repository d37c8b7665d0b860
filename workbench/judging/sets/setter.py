"""The two things a setter does: write a test set, and run one that exists."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grundy.answers.referee import Referee, file_with
from grundy.inputs.layout import Layout
from grundy.judging.audits.auditor import audited, with_oracle
from grundy.judging.judge import Judge
from grundy.judging.layouts import HOW_TO_STATE, LayoutFit
from grundy.judging.outputs import FaultKind
from grundy.judging.programs.building import Program, RunOptions, takes_flags
from grundy.judging.sets.choosing import Chooser
from grundy.judging.sets.examining import answered_test
from grundy.judging.sets.folders import examined, stored_tests, write_tests
from grundy.judging.sets.model import Score, SetReport, Test
from grundy.judging.setting import Setting, built, running, setting_for
from grundy.model.deadline import CountedDeadline, Deadline
from grundy.model.errors import GrundyError
from grundy.model.parts import LoadedGame
from grundy.system.files import prepare_folder

OTHER_LAYOUT = f"it reads lines that end elsewhere, and {HOW_TO_STATE}"


@dataclass(frozen=True)
class SetRequest:
    """What `grundy tests` is asked for."""

    programs: Sequence[str]  # each is a file or a command line
    options: RunOptions
    budget: float  # seconds for each program's audit
    seed: int = 0
    oracle: str | None = None


def write_test_set(game: LoadedGame, request: SetRequest, path: Path) -> SetReport:
    """Choose tests, add a killer for each program that an audit finds wrong, write them, and run the programs."""
    prepare_folder(path)
    with _prepared(game, request) as (setting, programs):
        referee = setting.referee()
        layout, misfits, notes = _common_layout(setting, programs)
        chooser = Chooser(setting.supply, referee, request.seed, layout)
        tests, verdicts = {test.file.text: test for test in chooser.tests()}, {}
        notes = chooser.notes + notes
        for name in (name for name in programs if name not in misfits):
            audit = audited(setting, programs[name], Deadline(request.budget, clock=time.monotonic))
            verdicts[name] = audit.verdict
            notes += [f"The audit of {name} was inconclusive: {'; '.join(audit.causes())}."] * bool(audit.causes())
            for finding in (finding for finding in audit.findings if finding.legal):
                killer = answered_test(
                    referee, file_with(referee.statement, finding.file.cases, layout), f"killer of {name}"
                )
                if killer.answer is None:
                    notes.append(f"Left out the input on which {name} failed its audit: its answer is not known.")
                elif earlier := tests.get(killer.file.text):
                    tests[killer.file.text] = replace(earlier, purpose=f"{earlier.purpose}, {killer.purpose}")
                else:
                    tests[killer.file.text] = killer
        if not tests:
            raise GrundyError(" ".join(["no legal input with a known answer was found.", *notes]))
        written, held = write_tests(list(tests.values()), path)
        if held:
            notes.append(f"Left alone, unchecked and not run, as they are yours or edited: {', '.join(held)}.")
        scores = [
            Score(name, unjudged={test.name: OTHER_LAYOUT for test in written})
            if name in misfits
            else replace(_score(referee, name, program, written), audit=verdicts[name])
            for name, program in programs.items()
        ]
    return SetReport(written, scores, notes, is_written=True)


def run_test_set(game: LoadedGame, request: SetRequest, path: Path) -> SetReport:
    """Check a folder's tests, and run the programs on those that are sound."""
    stored, others = stored_tests(path)
    notes = [f"Not read, as they are no part of a test: {', '.join(others)}."] if others else []
    with _prepared(game, request) as (setting, programs):
        referee = setting.referee()
        tests = [examined(test, referee) for test in stored]
        scores = [_score(referee, name, program, tests) for name, program in programs.items()]
    return SetReport(tests, scores, notes, is_written=False)


@contextmanager
def _prepared(game: LoadedGame, request: SetRequest) -> Iterator[tuple[Setting, dict[str, Program]]]:
    """Build every program before any long work, and hold the accepted solution to search."""
    options = request.options
    if options.flags and not any(map(takes_flags, request.programs)):
        raise GrundyError("--flags needs a source file that is compiled")
    with ExitStack() as stack:
        programs = {}
        for name in dict.fromkeys(request.programs):
            try:
                programs[name] = stack.enter_context(
                    built([name], options if takes_flags(name) else replace(options, flags=""))
                )
            except GrundyError as error:
                raise GrundyError(str(error) if str(error).startswith(name) else f"{name}: {error}") from error
        setting = setting_for(game, request.budget, request.seed, allow=CountedDeadline)
        yield (
            stack.enter_context(with_oracle(setting, [request.oracle], options)) if request.oracle else setting,
            programs,
        )


def _common_layout(setting: Setting, programs: dict[str, Program]) -> tuple[Layout | None, set[str], list[str]]:
    """Choose the layout that the oracle or a program needs. Give it, the programs that need another, and a note."""
    invented = setting.supply.invented
    if not invented or not invented.with_guessed_lines:
        return None, set(), []
    with ExitStack() as stack:
        fits = {
            name: LayoutFit(invented, setting.referee(), stack.enter_context(running(program)))
            for name, program in programs.items()
        }
        layout = setting.oracle_layout or next(filter(None, (fit.layout for fit in fits.values())), None)
        misfits = {name for name, fit in fits.items() if not fit.reads(layout) or not fit.reads_any}
    return layout, misfits, [f"The lines are a guess ({(layout or invented.layout).guess}), as {HOW_TO_STATE}."]


def _score(referee: Referee, name: str, program: Program, tests: Sequence[Test]) -> Score:
    """Judge a program on each test that has no flaw. A time-out counts only if it comes again alone."""
    score, sound = Score(name), [test for test in tests if not test.flaw]
    with running(program) as runner:
        judge = Judge(referee, runner)
        for test, first in zip(sound, list(judge.trials(test.file for test in sound)), strict=True):
            trial = judge.alone(test.file) if first.kind is FaultKind.TIMEOUT else first
            if trial.is_starved:
                score.unjudged[test.name] = "the machine was too busy to run it"
            elif trial.kind:
                score.kills[test.name] = trial.kind
            elif test.file.answers is None and trial.run.output.split() != (test.answer or "").split():
                if referee.format.accepts:
                    score.unjudged[test.name] = "its output differs, and accepts needs an answer that is out of reach"
                else:
                    score.kills[test.name] = FaultKind.WRONG_ANSWER
    return score
