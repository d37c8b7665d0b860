"""Notice when a user's method changes the position that it was given."""

from dataclasses import fields
from enum import Enum
from typing import Any

from grundy.brute.sums import Sum
from grundy.model.errors import RulesError, shown
from grundy.model.positions import ATOMS, Each, LongTuple, compares_by_identity, hashable


def is_immutable(position: Any) -> bool:
    if type(position) in ATOMS or type(position) is LongTuple:
        return True
    if getattr(getattr(position, "__dataclass_params__", None), "frozen", False):
        position = tuple(getattr(position, each.name) for each in fields(position))
    position = position[:1] if type(position) is Each else position
    if not isinstance(position, tuple | frozenset | Sum):
        return isinstance(position, Enum)
    return ATOMS.issuperset(map(type, position)) or all(map(is_immutable, position))


class Snapshot:
    """Remembers enough of a mutable position to tell later whether it was changed."""

    def __init__(self, position: Any) -> None:
        self._position, self._state = position, self._state_of(position)

    @staticmethod
    def _state_of(position: Any) -> object:
        if compares_by_identity(hashable(position)) and hasattr(position, "__dict__"):
            return {name: repr(field) for name, field in vars(position).items()}  # its hash says nothing
        return hash(position)

    def require_unchanged(self, method: str) -> None:
        now: Any = self._state_of(self._position)
        if now != self._state and not (isinstance(self._state, dict) and self._state.items() <= now.items()):
            raise RulesError(f"{method} changed its position, to {shown(self._position)}; it must work on a copy")
