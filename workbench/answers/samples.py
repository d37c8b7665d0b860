"""Compare a game with its statement's samples. Rules that were copied wrongly make every verdict worthless."""

from contextlib import suppress

from grundy.answers.chain import Chain
from grundy.answers.method import CaseAnswer, Method
from grundy.answers.output import file_output, is_right
from grundy.brute.search import OutOfBudgetError
from grundy.inputs.files import positions_in
from grundy.inputs.reader import Reader
from grundy.model.answer import WINNER_ONLY
from grundy.model.deadline import Deadline
from grundy.model.errors import InputError, OutOfTimeError, RulesError, shown

SEARCH_SECONDS, SEARCH_SECONDS_BESIDE_A_SOLVER, SOLVER_SECONDS = 3, 0.5, 20  # for all the samples together


def compare_with_samples(chain: Chain) -> list[int]:
    """Raise RulesError if search or the solver contradicts a sample. List, from 1, those that neither could answer."""
    form, unanswered = chain.game.format, []
    for number, sample in enumerate(form.samples, start=1):
        try:
            positions = positions_in(form, Reader(sample.input.encode(), f"sample {number}"))
        except InputError as error:
            raise RulesError(f"read refuses {error}") from error
        methods: list[tuple[str, Method, float]] = [
            ("the rules give", chain.searcher, SEARCH_SECONDS_BESIDE_A_SOLVER if chain.solver else SEARCH_SECONDS)
        ]
        methods += [("solve gives", chain.solver, SOLVER_SECONDS)] if chain.solver else []
        is_answered = False
        for subject, method, seconds in methods:
            with suppress(OutOfBudgetError, OutOfTimeError), Deadline(seconds / len(form.samples)):
                answers = [CaseAnswer(method, method.answer(each, WINNER_ONLY), each) for each in positions]
                if not is_right(form, answers, sample.output):
                    given, wanted = (
                        shown(" ".join(text.split())) for text in (file_output(form, answers), sample.output)
                    )
                    raise RulesError(f"on sample {number}, {subject} {given}, but its output is {wanted}")
                is_answered = True
        unanswered += [] if is_answered else [number]
    return unanswered
