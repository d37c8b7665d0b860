"""What every command needs of a position: that it can be hashed, and told from others."""

from typing import Any

from grundy.brute.sums import Sum
from grundy.model.errors import RulesError, shown

ATOMS = frozenset([int, bool, str, bytes, float, type(None)])


def hashable(position: Any) -> Any:
    try:
        hash(position)
    except TypeError as error:
        advice = "use tuples, frozensets and strings in place of lists, sets and dicts"
        raise RulesError(f"the position {shown(position)} is unhashable ({error}); {advice}") from None
    return position


def compares_by_identity(position: Any) -> bool:
    """Tell whether a copy of a position would count as another one."""
    if isinstance(position, tuple | frozenset | Sum):
        return not ATOMS.issuperset(map(type, position)) and any(map(compares_by_identity, position))
    return type(position) not in ATOMS and hash(position) == object.__hash__(position)
