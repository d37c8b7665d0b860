"""Turn one of the solver's step functions into a definition, by way of the translator."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from grundy.proofs.logic.syntax import sentence_of
from grundy.proofs.logic.terms import BOOL, Function, ProofError, Sort, Term, variable
from grundy.proofs.programs.foreign import adopted
from grundy.proofs.programs.formulas import as_formula, as_integer, is_boolean, is_number
from grundy.proofs.programs.paths import LeftError, Names, Path
from grundy.proofs.programs.running import as_python
from grundy.proofs.programs.translator import Translator

SAMPLE_NUMBERS = (*range(-4, 10), 255, 256, 2**31, -(2**40) - 1)
MAX_UNROLLED = 64


def traced(step: Callable[..., Any], domain: Sequence[Sort], result: Sort) -> Function:
    """Define a function as a step's source says. The source is read when the definition is first needed."""
    code = step.__code__
    names = code.co_varnames[: code.co_argcount]
    parameters = tuple(variable(name, sort) for name, sort in zip(names, domain, strict=False))

    def define() -> Term:
        if len(names) != len(domain):
            raise ProofError(f"{step.__name__} should take {len(domain)} arguments")
        path = Path(Names(), MAX_UNROLLED, keeps_xor=True)
        for name in names:
            path.names.fresh(name)
        try:
            value = Translator(path).call(adopted(path, step), parameters)
        except LeftError:
            value = None
        for hazard in path.hazards():
            raise ProofError(f"{step.__name__} is not defined everywhere: {hazard.what}")
        if not is_number(value) or is_boolean(value) != (result is BOOL):
            raise ProofError(f"{step.__name__} does not always return a value of the sort {result.name}")
        body = as_formula(value) if result is BOOL else as_integer(value)
        _compare_on_samples(step, parameters, body)
        return body

    return Function(step.__name__, sentence_of(step), parameters, result, define)


def _compare_on_samples(step: Callable[..., Any], parameters: Sequence[Term], body: Term) -> None:
    translation = as_python([body], parameters)
    for values in product(*((False, True) if each.sort is BOOL else SAMPLE_NUMBERS for each in parameters)):
        if repr(translation(*values)[0]) != repr(step(*values)):
            raise ProofError(f"the translation of {step.__name__} differs from it at {values}")
