"""The subcommand that answers the cases of a file."""

import json
import signal
from collections.abc import Sequence
from functools import partial
from typing import Any

import click
from click import option

from grundy.cli.cases import file_argument, read_file
from grundy.cli.options import PROBLEM_HELP, budget_option, json_option, opened, problem_argument, seconds_option
from grundy.cli.streams import show, warn
from grundy.core.answer import Answer
from grundy.core.engine import output_file
from grundy.core.game import Problem
from grundy.core.searcher import Wanted
from grundy.core.whole_files import answers_in
from grundy.discovery.adopting import answerer_for

CASES_PER_BLOCK = 50_000


@click.command(epilog=PROBLEM_HELP)
@problem_argument
@file_argument
@option("--brute", is_flag=True, help="Use exhaustive search, not theory.")
@option("--certify", is_flag=True, help="Answer only if a proved check accepts the solver's certificate.")
@json_option
@budget_option
@seconds_option
def solve(name: str, file: str, brute: bool, certify: bool, as_json: bool, budget: int, seconds: float) -> None:
    """Print what the judge expects for an input file."""
    for stop in signal.valid_signals():  # there is nothing to clear up, and compiled code cannot be unwound
        if callable(signal.getsignal(stop)):
            signal.signal(stop, signal.SIG_DFL)
    with opened(name, seconds) as problem:
        wanted = Wanted(value=as_json, move=as_json, without_theory=brute, certified=certify)
        answers = answers_in(problem, read_file(file), wanted, partial(answerer_for, problem, budget, wanted), file)
        for text in _printed(problem, answers, as_json):
            show(text)
        for note in {answer.note for answer in answers if answer.note} if certify and not as_json else ():
            warn(note)
        if problem.rule and any(answer.by == problem.rule.source for answer in answers):
            warn(f"beyond search, the answers rest on {problem.rule.sentence}")


def _printed(problem: Problem[Any], answers: Sequence[Answer], as_json: bool) -> list[str]:
    """Give the output in blocks, as a string for each of millions of lines would take far more memory."""
    blocks = (
        (start + 1, answers[start : start + CASES_PER_BLOCK]) for start in range(0, len(answers), CASES_PER_BLOCK)
    )
    return [_json_lines(problem, block) if as_json else output_file(problem, block, first) for first, block in blocks]


def _json_lines(problem: Problem[Any], answers: Sequence[Answer]) -> str:
    distinct = {id(answer): answer for answer in answers}
    lines = {key: _json_line(problem, answer) for key, answer in distinct.items()}
    return "".join(lines[id(answer)] for answer in answers)


def _json_line(problem: Problem[Any], answer: Answer) -> str:
    keys = (*problem.json_keys, *(key for key in ("by", "certified", "note") if getattr(answer, key)))
    return json.dumps({key: getattr(answer, key) for key in keys}, default=str) + "\n"
