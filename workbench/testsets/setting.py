"""The two things a setter does: write a test set, and run one that exists."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grundy.auditing.auditor import audit_program, trusted_reference
from grundy.auditing.building import Options, Program, build, takes_flags, temporary_folder
from grundy.auditing.coverage import Audit
from grundy.auditing.preparing import prepared
from grundy.auditing.running import Runner
from grundy.core.errors import GrundyError
from grundy.core.files import prepare_folder
from grundy.core.game import Problem
from grundy.core.searcher import BY_PARTS
from grundy.testsets.choosing import Chooser
from grundy.testsets.examining import Examiner
from grundy.testsets.folders import examined, stored_tests, write_tests
from grundy.testsets.judging import run_tests
from grundy.testsets.model import Outcome, Report, Test


@dataclass(frozen=True)
class Request:
    problem: Problem[Any]
    programs: Sequence[str]  # each is a file or a command line
    options: Options
    budget: float  # seconds for each program's audit
    seed: int = 0
    oracle: str | None = None
    progress: Callable[[float, float], None] = lambda done, total: None


def write_test_set(request: Request, path: Path) -> Report:
    """Choose tests, add a killer for each program that an audit finds wrong, write them, and run the programs."""
    prepare_folder(path)
    with _prepared(request) as (examiner, programs):
        chooser = Chooser(examiner, request.seed)
        tests, notes, verdicts = {test.input: test for test in chooser.tests()}, chooser.notes, {}
        for done, (name, program) in enumerate(programs.items()):
            request.progress(done, 2 * len(programs))
            audit = _audit(request, name, program)
            verdicts[name] = audit.verdict
            notes += [f"The audit of {name} was inconclusive: {cause}." for cause in audit.causes()]
            for killer in _killers(audit, name, examiner):
                if killer.flaw or killer.answer is None:
                    why = killer.flaw or "its answer is not known"
                    notes.append(f"Left out the input on which {name} failed its audit: {why}.")
                elif earlier := tests.get(killer.input):
                    tests[killer.input] = replace(earlier, purpose=f"{earlier.purpose}, {killer.purpose}")
                else:
                    tests[killer.input] = killer
        if not tests:
            raise GrundyError(" ".join(["no legal input with a known answer was found.", *notes]))
        written, held = write_tests(list(tests.values()), path)
        if held:
            notes.append(f"Left alone, unchecked and not run, as they are yours or edited: {', '.join(held)}.")
        outcomes = _outcomes(request, examiner, programs, written)
    return Report(written, [replace(each, audit=verdicts[each.program]) for each in outcomes], notes, is_written=True)


def run_test_set(request: Request, path: Path) -> Report:
    """Check a folder's tests, and run the programs on those that are sound."""
    stored, others = stored_tests(path)
    notes = [f"Not read, as they are no part of a test: {', '.join(others)}."] if others else []
    with _prepared(request) as (examiner, programs):
        tests = [examined(test, examiner) for test in stored]
        return Report(tests, _outcomes(request, examiner, programs, tests), notes, is_written=False)


@contextmanager
def _prepared(request: Request) -> Iterator[tuple[Examiner, dict[str, Program]]]:
    """Build every program before any long work, and hold the accepted solution to search."""
    problem, options = prepared(request.problem, request.budget), request.options
    if options.flags and not any(map(takes_flags, request.programs)):
        raise GrundyError("--flags needs a source file that is compiled")
    with ExitStack() as stack:
        programs, reference = {}, None
        for name in dict.fromkeys(request.programs):
            try:
                programs[name] = build([name], _options_for(name, options), stack.enter_context(temporary_folder()))
            except GrundyError as error:
                raise GrundyError(str(error) if str(error).startswith(name) else f"{name}: {error}") from error
        if request.oracle:
            trusted = trusted_reference(problem, [request.oracle], options, request.budget, lambda: None)
            reference = stack.enter_context(trusted)
        yield Examiner(problem, reference), programs


def _options_for(name: str, options: Options) -> Options:
    return options if takes_flags(name) else replace(options, flags="")


def _audit(request: Request, name: str, program: Program) -> Audit:
    words, options = [name], _options_for(name, request.options)
    if len(program.command) == 1:  # an executable need not be built again
        words, options = program.command, replace(options, flags="", time_limit=program.time_limit)
    oracle = [request.oracle] if request.oracle else []
    return audit_program(request.problem, words, options, request.budget, request.seed, oracle_words=oracle)


def _killers(audit: Audit, name: str, examiner: Examiner) -> Iterator[Test]:
    for finding in (finding for finding in audit.findings if finding.legal):
        test = examiner.read_test(finding.input.encode(), "the killer")
        if test.answer is None and finding.expected is not None:  # the audit searches for longer
            source = finding.expected_by if finding.expected_by != BY_PARTS else "search"
            test = replace(test, answer=finding.expected, answered_by=source)
        yield replace(test, purpose=f"killer of {name}")


def _outcomes(request: Request, examiner: Examiner, programs: dict[str, Program], tests: list[Test]) -> list[Outcome]:
    outcomes = []
    for done, (name, program) in enumerate(programs.items()):
        request.progress(len(programs) + done, 2 * len(programs))
        with temporary_folder() as folder, closing(Runner(program, folder)) as runner:
            outcomes.append(run_tests(examiner.problem, name, runner, tests))
    return outcomes
