"""Hold a test's text to the statement, and its answer to the rules."""

from dataclasses import replace

from grundy.answers.output import case_output
from grundy.answers.referee import Answered, Effort, InputFile, Referee
from grundy.inputs.cases import Case
from grundy.inputs.files import cases_in, require_total_size
from grundy.inputs.reader import Reader
from grundy.judging.outputs import OutputChecker
from grundy.judging.sets.model import Test, flawed_test
from grundy.model.answer import BY_PARTS, Source
from grundy.model.errors import InputError

SEARCH_SECONDS = 2  # for each file that is read


def answered_test(referee: Referee, file: InputFile, purpose: str = "") -> Test:
    """Give a legal file its answer, if anything establishes that."""
    answer = referee.expected(file)
    return Test(file, answer, None if answer is None else _source_of(file), purpose)


def _source_of(file: InputFile) -> str:
    return str(Source.SEARCH if file.source == BY_PARTS else file.source)


def read_test(referee: Referee, data: bytes, name: str) -> Test:
    """Check an input file for legality, and work out its answer if that can be done."""
    statement, form, text = referee.statement, referee.format, data.decode(errors="replace")
    try:
        positions, texts = cases_in(form, Reader(data, name))
        if not positions:
            raise InputError("it has no case")
        if statement.game.own and not form.read_file and len(positions) > form.most_cases:
            raise InputError(f"it has {len(positions):,} cases, and the limit is {form.most_cases:,}")
        cases = [
            Case(position, each.__str__) if each else statement.case_of(position)
            for position, each in zip(positions, texts, strict=True)
        ]
        known: dict[str, Answered] = {}
        referee.search_seconds = SEARCH_SECONDS
        for number, case in enumerate(cases, start=1):
            if case.text not in known:
                if form.breach and (breach := form.breach(case.position)):
                    raise InputError(f"case {number} has {breach}")
                known[case.text] = referee.answered_as_read(
                    case, Effort.INSISTENT if referee.search_seconds > 0 else Effort.USUAL
                )
        require_total_size(form, positions, [case.text for case in cases])
    except InputError as error:
        return flawed_test(f"illegal input: {error}", text)
    return answered_test(referee, InputFile(tuple(known[case.text] for case in cases), text))


def with_given_answer(referee: Referee, test: Test, given: str) -> Test:
    """Put a setter's answer in place of the one worked out, and note a flaw if the two conflict."""
    fault = "" if test.flaw else _fault_in(referee, test, given)
    return replace(test, answer=given, flaw=test.flaw or (fault and f"wrong answer file: {fault}"))


def _fault_in(referee: Referee, test: Test, given: str) -> str:
    form, cases = referee.format, test.file.cases
    if not given.split() and (test.answer is None or test.answer.split()):
        return "it is empty"
    fault, lines = OutputChecker(referee).fault(test.file, given), given.strip().splitlines()
    if form.accepts:
        return (
            ""
            if not fault
            else "it goes on after the last case"
            if fault.wrong_case is None
            else f"accepts rejects case {fault.wrong_case + 1}"
        )
    if len(lines) == len(cases) and (fault or test.answer is None):
        for number, (each, line) in enumerate(zip(cases, lines, strict=True), start=1):
            right = "" if each.answer is None else case_output(form, each.answer, number).strip()
            if right and "\n" not in right and right.split() != line.split():
                return f"case {number} should be {right:.60}, by {_source_of(InputFile((each,), ''))}"
    return f"it differs from the answer by {test.answered_by}" if fault else ""
