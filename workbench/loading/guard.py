"""Call a user's code, which may raise, exit, hang, give nonsense, or change the position that it is given."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from types import GeneratorType
from typing import Any, NoReturn

from grundy.brute.search import DEFAULT_BUDGET
from grundy.loading.positions import Snapshot, is_immutable
from grundy.model.blame import blame
from grundy.model.deadline import Interruption
from grundy.model.errors import OutsideError, RulesError, shown
from grundy.model.positions import compares_by_identity, hashable
from grundy.model.shapes import Shape

TRUSTED_AFTER = 100  # immutable positions in a row, after which no more are examined
KEPT_OPTIONS = 1000  # of a position that compares by identity

Options = Callable[[Any], Iterable[Any]]


def guarded(name: str, method: Callable[..., Any], takes_position: bool = True) -> Callable[..., Any]:
    """Wrap a method, so that an error names the call. One that `takes_position` first must leave it as it is."""
    immutable_in_a_row = 0 if takes_position else TRUSTED_AFTER

    def call(*arguments: Any) -> Any:
        nonlocal immutable_in_a_row
        before = None
        if immutable_in_a_row < TRUSTED_AFTER:
            before = None if is_immutable(arguments[0]) else Snapshot(arguments[0])
            immutable_in_a_row = 0 if before else immutable_in_a_row + 1
        try:
            result = method(*arguments)
        except (Exception, SystemExit, Interruption) as error:
            _report(error, name, arguments[:takes_position])
        if before:
            before.require_unchanged(name)
        return result

    return call


def guarded_positions(name: str, method: Callable[..., Any]) -> Callable[..., Iterator[Any]]:
    """Wrap a method that gives positions one after another, perhaps from a position, which it must leave as it is."""

    def each(*arguments: Any) -> Iterator[Any]:
        before = Snapshot(arguments[0]) if arguments and not is_immutable(arguments[0]) else None
        try:
            result = method(*arguments)
            if isinstance(result, str) or not isinstance(result, Iterable):
                raise RulesError(f"{_call_text(name, arguments)} gave {shown(result)}, not a collection of positions")
            for position in result:
                if before:
                    before.require_unchanged(name)
                yield hashable(position)
        except (Exception, SystemExit, Interruption) as error:
            _report(error, name, arguments)
        if before:
            before.require_unchanged(name)

    return each


def _report(error: BaseException, name: str, arguments: tuple[Any, ...]) -> NoReturn:
    doing = _call_text(name, arguments) if arguments else name
    if isinstance(error, Interruption):
        error.doing = error.doing or doing
        raise error
    blame(error, doing)


def _call_text(name: str, arguments: tuple[Any, ...]) -> str:
    return f"{name}({', '.join(map(shown, arguments))})"


def never_spent(options: Options) -> Options:
    """Refuse options that come as an iterator which has been handed out before, as from a cached generator."""
    if inspect.isgeneratorfunction(options):
        return options

    def fresh(position: Any) -> Iterable[Any]:
        found = options(position)
        kind = type(found)
        if kind is list or kind is range:
            return found
        if kind is GeneratorType:
            is_shared = found.gi_frame is None or found.gi_suspended  # type: ignore[attr-defined]
        else:
            is_shared = hasattr(found, "__next__") and found is options(position)
        if is_shared:
            cause = "an iterator that it has given before, which can be gone through only once"
            raise RulesError(f"options({shown(position)}) gave {cause}; return a list, or leave out the cache")
        if kind is str:
            raise RulesError(f"options({shown(position)}) gave {shown(found)}, not a collection of positions")
        return found

    return fresh


def options_for_search(
    own: Options,
    careful: Options,
    is_position: Callable[[Any], bool] | None,
    shape: Shape | None,
    why_outside: Callable[[Any], str],
) -> Options:
    """Give the user's `own` options with as little around them as will do, or else the `careful` ones."""
    fits, immutable_in_a_row = shape and shape.fits, 0

    @lru_cache(DEFAULT_BUDGET)
    def first_options(position: Any) -> tuple[Any, ...]:
        """Keep these, as search may ask for them twice, and new copies would be new positions."""
        return tuple(islice(careful(position), KEPT_OPTIONS))

    def options(position: Any) -> Iterable[Any]:
        nonlocal immutable_in_a_row
        if (fits and not fits(position)) or (is_position and not is_position(position)):
            raise OutsideError(position, why_outside(position))
        if fits or immutable_in_a_row >= TRUSTED_AFTER:
            return own(position)
        if is_immutable(position):
            immutable_in_a_row += 1
            return own(position)
        immutable_in_a_row = 0
        if not compares_by_identity(position):
            return careful(position)
        kept = first_options(position)
        return kept if len(kept) < KEPT_OPTIONS else chain(kept, islice(careful(position), KEPT_OPTIONS, None))

    if shape and not shape.is_tuple and not is_position:  # the commonest case, with the check written out
        return lambda position: own(position) if type(position) is int and position >= 0 else options(position)
    return options
