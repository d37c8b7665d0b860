"""Turn answers into what a judge expects."""

from collections.abc import Iterable

from grundy.answers.method import CaseAnswer
from grundy.inputs.reader import Reader
from grundy.model.answer import Answer
from grundy.model.errors import InputError
from grundy.model.parts import Format


def case_output(form: Format, answer: Answer | CaseAnswer, case: int) -> str:
    """Give the output for one case. Cases count from 1."""
    return form.output(answer, case) if form.output else form.verdicts[not answer.first_wins]


def file_output(form: Format, answers: Iterable[Answer | CaseAnswer], first_case: int = 1) -> str:
    return "".join(f"{case_output(form, answer, case)}\n" for case, answer in enumerate(answers, first_case))


def is_right(form: Format, answer: CaseAnswer, output: str) -> bool:
    """Tell whether a judge would take this output for a file of one case."""
    if not form.accepts:
        return output.split() == case_output(form, answer, 1).split()
    try:
        reader = Reader(output.encode())
        return form.accepts(answer, 1, reader) and reader.at_end()
    except InputError:
        return False
