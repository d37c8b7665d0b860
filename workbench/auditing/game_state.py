"""Describe a game's data, to tell later whether any has changed."""

from typing import Any


def state_of(game: Any) -> str:
    """Describe the data in a game's attributes, in its classes, and in the modules of its rules."""
    classes = [each for each in type(game).__mro__ if not each.__module__.startswith("grundy.")]
    modules = [getattr(rule, "__globals__", {}) for rule in (game.options, game.is_position)]
    spaces = (getattr(game, "__dict__", {}), *map(vars, classes), *modules)
    return repr([item for space in spaces for item in space.items() if not item[0].startswith("__")])
