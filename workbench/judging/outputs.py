"""Say what, if anything, is wrong with an output: a program's, or the one in a setter's answer file."""

import re
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from grundy.answers.method import CaseAnswer
from grundy.answers.output import case_output
from grundy.answers.referee import InputFile, Referee
from grundy.brute.outcomes import DRAW, WIN, Outcome
from grundy.inputs.reader import Reader
from grundy.model.errors import GrundyError, InputError

MAX_SHAPES_FROM_A_FILE = 20


class FaultKind(StrEnum):
    WRONG_ANSWER = "wrong-answer"
    CRASH = "crash"
    TIMEOUT = "timeout"
    BAD_OUTPUT = "bad-output"
    CARRY_OVER = "carry-over"


class RunFault(NamedTuple):
    """What was wrong with one run of a program."""

    kind: FaultKind
    detail: str
    wrong_case: int | None = None  # the first one answered wrongly, from 0


class OutputChecker:
    """Compares outputs token by token, or by the problem's `accepts`, and tells a wrong answer from garbage."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self._format = referee, referee.format
        self._shapes_seen: set[tuple[str, ...]] = set()

    def fault(self, file: InputFile, output: str) -> RunFault | None:
        """Judge an output. It passes if nothing can tell what is expected."""
        if self._format.accepts:
            return self._rejection(file, output)
        got = output.split()
        if (answers := file.answers) is None:
            if got == (wanted := (self._referee.expected(file) or output).split()):
                return None
            is_plausible = len(got) == len(wanted) or len(set(map(len, self._shapes_seen))) > 1
            kind = FaultKind.WRONG_ANSWER if is_plausible else FaultKind.BAD_OUTPUT
            return RunFault(kind, "its output differs from the oracle's")
        expected = [case_output(self._format, answer, number).split() for number, answer in enumerate(answers, start=1)]
        self._shapes_seen.update(_shape(tokens) for tokens in expected[:MAX_SHAPES_FROM_A_FILE])
        surplus, start = len(got) - sum(map(len, expected)), 0
        for index, tokens in enumerate(expected):
            if got[start : start + len(tokens)] != tokens:
                if self._is_possible_answer(got[start:], answers[index], index + 1, surplus):
                    return RunFault(FaultKind.WRONG_ANSWER, "its answer is wrong", index)
                if not surplus:
                    return RunFault(FaultKind.BAD_OUTPUT, "what it prints is no possible answer", index)
                break
            start += len(tokens)
        if surplus and len(answers) == 1 and answers[0].each is not None and self._format.output:
            return RunFault(FaultKind.WRONG_ANSWER, "its answer is wrong", 0)  # a list of starts may have any length
        return (
            RunFault(FaultKind.BAD_OUTPUT, f"it prints too {'much' if surplus > 0 else 'little'}") if surplus else None
        )

    def _rejection(self, file: InputFile, text: str) -> RunFault | None:
        """Let `accepts` read an output one case after another, as far as the first whose answer is not known."""
        assert self._format.accepts is not None
        index = 0
        try:
            output = Reader(text.encode(), "its output")
            for index, each in enumerate(file.cases):
                if each.answer is None:
                    return None
                if not self._format.accepts(each.answer, index + 1, output):
                    return RunFault(FaultKind.WRONG_ANSWER, "its answer is wrong", index)
        except InputError as error:
            return RunFault(FaultKind.BAD_OUTPUT, str(error), index)
        return None if output.at_end() else RunFault(FaultKind.BAD_OUTPUT, "it prints too much")

    def _is_possible_answer(self, got: list[str], right: CaseAnswer, number: int, surplus: int) -> bool:
        """Tell whether the tokens start with what some position's output would be, up to the numbers in it."""
        if right.each is not None:  # the starts have too many possible outputs to list
            return not surplus or self._format.output is not None
        shapes, length = set(self._shapes_seen), len(case_output(self._format, right, number).split())
        for outcome in Outcome:
            wins, is_draw = outcome is WIN, outcome is DRAW
            other = replace(
                right.plain, first_wins=wins, is_draw=is_draw, value=int(wins) if right.method.has_values else None
            )
            with suppress(GrundyError):  # a user's `output` need not cope with an answer that is not its position's
                shapes.add(
                    _shape(case_output(self._format, CaseAnswer(right.method, other, right.position), number).split())
                )
        return any((not surplus or len(shape) != length) and _shape(got[: len(shape)]) == shape for shape in shapes)


def _shape(tokens: list[str]) -> tuple[str, ...]:
    return tuple("0" if re.fullmatch(r"-?[0-9]+", token) else token for token in tokens)
