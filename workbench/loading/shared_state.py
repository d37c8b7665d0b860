"""Stop when reading a case changes data that the rules use, as earlier cases would be answered under other rules."""

import gc
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from grundy.model.errors import VaryingRulesError, is_library_module
from grundy.model.game import Game
from grundy.model.positions import ATOMS

WATCHING_SECONDS = 0.02  # after so much watching, it pays to see from the source of `read` that none is needed
REFLECTION = {"getattr", "vars", "globals", "__dict__", "eval"}  # code with these names may use any other
CODE = (type, ModuleType, FunctionType, BuiltinFunctionType)


class StateWatch:
    """Compares the data that some methods of a game can reach, before and after each read.

    The first read may set that data, so a file of one case is answered under its own rules.
    """

    def __init__(self, game: Game[Any], methods: Iterable[str]) -> None:
        self._game, self._methods = game, tuple(methods)
        self._places: list[tuple[Mapping[str, Any], list[str]]] = []
        self._has_given_a_case, self._is_needed = False, True
        self._seconds_left = WATCHING_SECONDS

    def around(self, read: Callable[[Any], Any], gives_many: bool = False) -> Callable[[Any], Any]:
        """Watch `read`, or a `read_file` that `gives_many` cases at once."""

        def watched(reader: Any) -> Any:
            if not self._is_needed or not (self._has_given_a_case or gives_many):
                result = read(reader)
                self._has_given_a_case = True
                return result
            before, is_first = self._snapshot(), not self._has_given_a_case
            try:
                result = read(reader)
                is_first = is_first and len(result) == 1
            finally:
                if (after := self._snapshot()) != before and not is_first:
                    name = next(name for (_, name), data in after.items() if data != before[_, name])
                    raise VaryingRulesError(
                        f"reading a case changes `{name}`, which the rules use, so other cases would be answered"
                        " under the wrong rules; make it part of the position that read returns"
                    )
            self._has_given_a_case = True
            return result

        return watched

    def _snapshot(self) -> dict[tuple[int, str], Any]:
        started = time.perf_counter()
        self._places = self._places or _Reach(self._game, self._methods).places()
        state = {
            (index, name): _flattened(space.get(name), self._game)
            for index, (space, names) in enumerate(self._places)
            for name in names
        }
        was_cheap, self._seconds_left = self._seconds_left > 0, self._seconds_left - time.perf_counter() + started
        if was_cheap and self._seconds_left <= 0:
            from grundy.proving.fixed_rules import why_reading_may_change_rules

            self._is_needed = bool(why_reading_may_change_rules(self._game))
        return state


class _Reach:
    """Follows the names in some methods through the user's classes, modules and functions."""

    def __init__(self, game: Game[Any], methods: Iterable[str]) -> None:
        self._game, self._names, self._seen = game, set(methods), set[int]()
        self._spaces: list[Mapping[str, Any]] = [getattr(game, "__dict__", {})]
        self._follow(type(game))

    def places(self) -> list[tuple[Mapping[str, Any], list[str]]]:
        """List each namespace that the methods reach, with the names that they may look up in it."""
        count = -1
        while count != (count := len(self._seen) + len(self._names)):
            for space in list(self._spaces):
                if self._names & REFLECTION:
                    self._names.update(name for name in space if not name.startswith("__"))
                for name in self._names & space.keys():
                    for item in _flattened(space[name], self._game):
                        self._follow(item)
        return [(space, sorted(self._names)) for space in self._spaces]

    def _follow(self, item: Any) -> None:
        if not isinstance(item, CODE) or id(item) in self._seen:
            return
        self._seen.add(id(item))
        if isinstance(item, type):
            self._spaces += [vars(each) for each in item.__mro__ if not is_library_module(each.__module__)]
            self._names.update(name for name in vars(item) if name.startswith("__") and callable(vars(item)[name]))
        elif isinstance(item, ModuleType) and not is_library_module(item.__name__):
            self._spaces.append(vars(item))
        elif isinstance(item, FunctionType):
            held = {"a variable of an enclosing function": (item.__closure__, item.__defaults__, item.__kwdefaults__)}
            self._spaces += [held, vars(item)]
            self._names.update(held)
            if item.__globals__.get("__name__") == item.__module__ and is_library_module(item.__module__):
                return
            self._names.update(_names_in(item.__code__))
            self._spaces += [item.__globals__] * all(space is not item.__globals__ for space in self._spaces)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        yield from _names_in(constant) if isinstance(constant, CodeType) else ()


def _flattened(data: Any, game: Game[Any]) -> list[Any]:
    """List all that some data holds, so that equal data gives an equal list. Code is listed, and is not entered."""
    flat: list[Any] = []
    pending, seen = [data], {id(game)}
    while pending:
        item = pending.pop()
        if type(item) in ATOMS or isinstance(item, (*CODE, range)):
            flat.append(item)
        elif hasattr(item, "cache_info"):  # what a cache remembers is no part of the rules
            pending.append(item.__wrapped__)
        elif id(item) not in seen:
            seen.add(id(item))
            inside = _contents(item)
            flat += (type(item), len(inside))
            (flat if ATOMS.issuperset(map(type, inside)) else pending).extend(inside)
    return flat


def _contents(item: Any) -> list[Any]:
    if isinstance(item, dict):
        return [*item, *item.values()]
    if isinstance(item, partial):
        return [item.func, item.args, item.keywords]
    with suppress(TypeError, ValueError):
        return [bytes(memoryview(item))]
    getattr(item, "__dict__", None)  # an instance holds its attributes in another way once they have been asked for
    return gc.get_referents(item) or [repr(item)]
