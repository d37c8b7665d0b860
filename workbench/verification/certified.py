"""Make checks that certify the shipped solver's answers, on inputs far beyond search and read as `solve` reads them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from grundy.answers.built_in import BuiltIn
from grundy.answers.chain import Chain
from grundy.answers.files import answers_in
from grundy.inputs.files import positions_in
from grundy.inputs.reader import LARGE_INPUT, Reader
from grundy.loading.loader import load
from grundy.model.answer import Answer, Wanted
from grundy.model.errors import CertificateError
from grundy.model.game import Problem
from grundy.verification.evidence import Check, CheckMethod, Counterexample, Piece, Tally

MAX_PRINTED = 5000  # characters of an input; a longer one is named by its shape and size
MANY_CASES = 40_000  # at least, in a file


class Input(NamedTuple):
    shape: str
    text: str  # a whole file with one case
    is_read_as: Callable[[Any], bool]  # tells whether a position is the one that the text was written from
    in_memory: Any = None  # that position as the Python API would hold it, where that takes another path


def certificate_check(
    bound: str, problem: Problem[Any], inputs: Callable[[int], Iterable[Input]], sizes: Iterable[Sequence[int]]
) -> Check:
    """Make a check with a piece for each group of sizes."""
    pieces = [Piece(partial(_certify_all, problem, inputs, group), size=min(group)) for group in sizes]
    return Check(CheckMethod.CERTIFICATE, bound, pieces)


def many_cases_check(bound: str, cases: Mapping[Problem[Any], Callable[[], tuple[list[Any], list[Any]]]]) -> Check:
    """Make a check of large files, whose cases `solve` answers all at once, against each case's certified answer.

    Each problem gives small positions, which come many times in its file, and large ones, which come once.
    """
    pieces = [Piece(partial(_certify_file, problem, make), size=LARGE_INPUT) for problem, make in cases.items()]
    return Check(CheckMethod.CERTIFICATE, bound, pieces)


def _certify_file(problem: Problem[Any], make: Callable[[], tuple[list[Any], list[Any]]]) -> Tally:
    small, large = make()
    try:
        certified = [_certified(problem, position) for position in (*small, *large)]
    except CertificateError as error:
        return Tally(fault=f"on a case for {problem.name}, {error}")
    texts = [problem.write(position) for position in (*small, *large)]
    repeats = 1 + max(MANY_CASES // len(small), LARGE_INPUT // sum(map(len, texts[: len(small)])))
    order = [*range(len(small))] * repeats + [*range(len(small), len(texts))]
    Random(0).shuffle(order)
    heading = f"{len(order)}\n" if problem.write_file([]) else ""
    reader, wanted = Reader((heading + "".join(texts[index] for index in order)).encode()), Wanted(move=False)
    answers = answers_in(Chain(load(problem)), reader, wanted)
    for number, (answer, index) in enumerate(zip_longest(answers, order), start=1):
        if index is None or answer != certified[index]:
            where = f"in a file of {len(order):,} cases for {problem.name}"
            return Tally(number, fault=f"{where}, case {number:,} does not get its certified answer")
    return Tally(len(order))


def _certify_all(problem: Problem[Any], inputs: Callable[[int], Iterable[Input]], sizes: Sequence[int]) -> Tally:
    outcome = Tally()
    for size in sizes:
        for each in inputs(size):
            outcome.cases += 1
            if not (fault := _fault(problem, each)):
                continue
            if len(each.text) <= MAX_PRINTED:
                outcome.counterexample = Counterexample(size, problem.name, each.text, fault)
            else:
                outcome.fault = f"at {size:,} {problem.unit}, on {each.shape}: {fault}"
            return outcome
    return outcome


def _fault(problem: Problem[Any], given: Input) -> str:
    (position,) = positions_in(load(problem).format, Reader(given.text.encode()))
    if not given.is_read_as(position):
        return "the reader does not give back what was written"
    try:
        for each in filter(None, (position, given.in_memory)):
            _certified(problem, each)
    except CertificateError as error:
        return str(error)
    return ""


def _certified(problem: Problem[Any], position: Any) -> Answer:
    assert isinstance(problem, BuiltIn)
    return problem.certify(position)
