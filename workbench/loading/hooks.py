"""Work out which methods and attributes a game gives, and refuse those that make no sense."""

import inspect
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

from grundy.model.errors import RulesError, shown
from grundy.model.game import Game, Problem
from grundy.model.parts import StatementSample
from grundy.model.shapes import shape_of

HOOKS = tuple(name for base in (Game, Problem) for name, each in vars(base).items() if inspect.isfunction(each))

Hooks = dict[str, Callable[..., Any]]


class Attributes(NamedTuple):
    """The attributes that the commands read, each of its proper type."""

    misere: bool
    draws: bool
    solves_starts_only: bool
    samples: tuple[StatementSample, ...]
    verdicts: tuple[str, ...]
    unit: str
    caveat: str
    most_cases: int
    counted_cases: int
    total_size: int
    largest: int
    floor_size: int | None


def hooks_of(game: Game[Any]) -> Hooks:
    """Give the methods that the user defined. They are checked now, so that an error points at their file."""
    given = {name: getattr(game, name) for name in HOOKS if hasattr(game, name)}
    hooks = {
        name: each for name, each in given.items() if getattr(each, "__func__", each) is not getattr(Problem, name)
    }
    if "options" not in hooks:
        raise RulesError(f"{type(game).__name__} must define options")
    if "read" not in hooks and not shape_of(type(game)):
        shapes = "Game[int], Game[tuple[int, int]] or Game[tuple[int, ...]]"
        raise RulesError(f"{type(game).__name__} must define read, or else subclass a game of numbers: {shapes}")
    for name, hook in hooks.items():
        parameters = list(inspect.signature(getattr(Problem, name)).parameters)
        wanted = f"{name} must be a method that takes ({', '.join(parameters)})"
        if not callable(hook):
            raise RulesError(f"{wanted}, but it is {shown(hook)}; give that attribute another name")
        try:
            inspect.signature(hook).bind(*parameters[1:])
        except TypeError:
            raise RulesError(wanted) from None
        except ValueError:  # a built-in such as `str` has no signature to check
            pass
    if "illegal_positions" in hooks and "breach" not in hooks:
        raise RulesError("illegal_positions needs breach, to say what is illegal about each")
    if game.floor_size is not None and "positions" not in hooks:
        raise RulesError("floor_size needs positions, to list them in order of size")
    return hooks


def attributes_of(game: Game[Any], hooks: Hooks) -> Attributes:
    def given(name: str) -> Any:
        return getattr(game, name, getattr(Problem, name))

    def whole_number(name: str, least: int = 0) -> int:
        number = given(name)
        if not isinstance(number, Real) or isinstance(number, bool) or number % 1 != 0 or number < least:
            raise RulesError(f"{name} must be a whole number of at least {least}, not {shown(number)}")
        return number if isinstance(number, int) else int(float(number))

    def flag(name: str) -> bool:
        if given(name) not in (True, False):
            raise RulesError(f"{name} must be True or False, not {shown(given(name))}")
        return bool(given(name))

    verdicts = given("verdicts")
    verdicts = (*verdicts, "Draw") if verdicts is Problem.verdicts else verdicts
    least = 3 if flag("draws") and "output" not in hooks else 2
    words = [str(word) for word in verdicts] if isinstance(verdicts, tuple | list) else []
    if not least <= len(words) <= 3 or not all(map(str.strip, words)) or len(set(words)) < len(words):
        wanted = "three different words, the last for a draw" if least == 3 else "two different words, or three"
        raise RulesError(f"verdicts must be {wanted}, not {shown(verdicts)}")
    if flag("draws") and "winning_move" in hooks:
        raise RulesError("with draws, leave out winning_move: only search can tell that a move makes progress")
    samples = given("samples")
    if not isinstance(samples, tuple | list) or not all(map(_is_pair_of_texts, samples)):
        raise RulesError(f"samples must list pairs of texts, each an input and its output, not {shown(samples)}")
    counted_cases = whole_number("counted_cases")
    return Attributes(
        misere=flag("misere"),
        draws=flag("draws"),
        solves_starts_only=flag("solves_starts_only"),
        samples=tuple(StatementSample(*each) for each in samples),
        verdicts=tuple(words),
        unit="its own units" if game.unit == Problem.unit and "size" in hooks else str(game.unit),
        caveat=str(given("caveat")),
        most_cases=counted_cases or whole_number("most_cases", least=1),
        counted_cases=counted_cases,
        total_size=whole_number("total_size"),
        largest=whole_number("largest"),
        floor_size=None if game.floor_size is None else whole_number("floor_size"),
    )


def _is_pair_of_texts(sample: object) -> bool:
    return isinstance(sample, tuple | list) and [*map(type, sample)] == [str, str]
