"""Hold a translation to the code that it came from, on small positions and around every constant in it."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice, product
from random import Random
from typing import Any

from grundy.proofs.logic.terms import Function, Term, subterms
from grundy.proofs.programs.formulas import disjunction
from grundy.proofs.programs.games import Formula, TranslatedRules, applied
from grundy.proofs.programs.paths import Hazard, Index, TranslationError, for_some
from grundy.proofs.programs.running import TooLongError, as_python

SMALL_SAMPLES, OTHER_SAMPLES = 40, 40
MAX_LOOP_TURNS = 1000  # where the real code is run on a sample

Numbers = tuple[int, ...]


def sample_points(length: int, terms: Iterable[Term]) -> list[Numbers]:
    constants = {abs(part.head) for part in subterms(*terms) if type(part.head) is int}
    pool, rng = (
        sorted({max(0, n + step) for n in (*constants, 12, 33, 2**32, 10**18) for step in (-1, 0, 1)}),
        Random(0),
    )
    side = max(2, round(SMALL_SAMPLES ** (1 / max(length, 1))))
    small = islice(product(range(side), repeat=length), 2 * SMALL_SAMPLES)
    others = (
        tuple(rng.choice([rng.choice(pool), rng.randrange(12)]) for _ in range(length)) for _ in range(OTHER_SAMPLES)
    )
    return list(dict.fromkeys([*small, *others]))


def compare_rules(
    rules: TranslatedRules,
    is_position: Callable[[Numbers], bool],
    options: Callable[[Numbers], set[tuple[Numbers, ...]]],
) -> None:
    """Compare the rules with the real code, which the two functions run. `options` gives each option as its parts."""
    is_legal, translated = as_python([applied(rules.is_position, rules.variables)], rules.variables), rules.options_at()
    test_may_raise, options_may_raise = (
        _raising(rules, each) for each in (rules.position_hazards, rules.option_hazards)
    )
    is_quick = _is_quick(
        rules, [move.indices for move in rules.moves] + [each.indices for each in rules.option_hazards]
    )
    terms = [term for move in rules.moves for term in (move.guard, *(n for part in move.parts for n in part))]
    for numbers in sample_points(len(rules.variables), [*terms, *_bodies(rules.is_position)]):
        with suppress(TooLongError):
            if test_may_raise(*numbers)[0]:
                continue
            _require_equal("is_position", numbers, is_legal(*numbers)[0], is_position)
            if is_legal(*numbers)[0] and is_quick(numbers) and not options_may_raise(*numbers)[0]:
                _require_equal("options", numbers, set(translated(*numbers)), options)


def compare_formula(rules: TranslatedRules, formula: Formula, solve: Callable[[Numbers], Any]) -> None:
    compute = as_python([applied(rules.is_position, rules.variables), formula(rules.variables)], rules.variables)
    may_raise = _raising(rules, formula.hazards)
    for numbers in sample_points(len(rules.variables), _bodies(formula.functions)):
        with suppress(TooLongError):
            is_legal, answer = compute(*numbers)
            if is_legal and not may_raise(*numbers)[0]:
                _require_equal("solve", numbers, answer, solve)


def _bodies(functions: dict[int, Function]) -> list[Term]:
    return [function.body for function in functions.values() if function.body is not None]


def _raising(rules: TranslatedRules, hazards: Sequence[Hazard]) -> Callable[..., tuple[Any, ...]]:
    return as_python([disjunction(for_some(each.indices, each.condition) for each in hazards)], rules.variables)


def _is_quick(rules: TranslatedRules, nests: Sequence[Sequence[Index]]) -> Callable[[Numbers], bool]:
    """Give a rough test of whether the loops of `options` are short enough at a position to be run."""
    indices = list({index.variable: index for nest in nests for index in nest}.values())
    unknown = [index.variable for index in indices]
    limits = as_python([index.limit for index in indices], [*rules.variables, *unknown])

    def is_quick(numbers: Numbers) -> bool:
        ends = [limits(*numbers, *[guess] * len(unknown)) for guess in (0, max(numbers, default=0))]
        longest = {each: max(1, *found) for each, found in zip(unknown, zip(*ends, strict=True), strict=True)}
        return all(math.prod(longest[index.variable] for index in nest) <= MAX_LOOP_TURNS for nest in nests)

    return is_quick


def _require_equal(method: str, numbers: Numbers, translated: Any, run: Callable[[Numbers], Any]) -> None:
    real = run(numbers)
    if real != translated:
        raise TranslationError(f"the translation of {method} differs from the running code at {numbers}")
    if type(real) is not type(translated):
        raise TranslationError(f"{method} gives a bool at {numbers} but an int elsewhere; it must keep to one of them")
