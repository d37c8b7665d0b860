"""Gather the ways to make a game's inputs. Its own generators add to what `read` says, and never switch that off."""

from itertools import chain, islice
from typing import NamedTuple

from grundy.inputs.cases import Statement
from grundy.inputs.given import GivenInputs
from grundy.inputs.invented import SURVEYED_INPUTS, InventedInputs
from grundy.inputs.inventing import CannotInventError
from grundy.inputs.layout import usual_text
from grundy.inputs.listing import smallest_inputs
from grundy.inputs.streams import Replayable
from grundy.model.errors import RulesError
from grundy.model.parts import LoadedGame

TRIES_FOR_A_FIRST_INPUT = 200  # where the game lists its own


class Supply(NamedTuple):
    """Where the inputs of an audit or a test set come from. None are invented unless `read` says what is legal."""

    statement: Statement
    given: GivenInputs
    invented: InventedInputs | None

    @property
    def can_shrink(self) -> bool:
        return self.statement.game.generators.smaller is not None or self.invented is not None


def supply_for(game: LoadedGame) -> Supply:
    try:
        return _supply(game, invents=game.own is not None)
    except CannotInventError as error:
        if game.generators.positions is None:
            raise RulesError(f"{error}; so it must define positions and write") from None
        return _supply(game, invents=False)


def _supply(game: LoadedGame, invents: bool) -> Supply:
    own_list = game.generators.positions
    listed = Replayable(lambda: smallest_inputs(game.format.read, short_first=True))
    tries = 0 if not invents else None if own_list is None else TRIES_FOR_A_FIRST_INPUT
    first_cases = chain(
        map(usual_text, filter(None, islice(listed, tries))),
        (Statement(game).case_of(each).text for each in own_list or ()),
    )
    statement = Statement(game, next(first_cases, None))
    given = GivenInputs(statement)
    if not invents:
        return Supply(statement, given, None)
    invented = InventedInputs(statement, listed, filter(None, islice(given.small(), SURVEYED_INPUTS)))
    # Where the game lists its positions and `read` has no bounds, nothing else says which numbers are legal.
    return Supply(statement, given, invented if invented.survey.has_bounds or own_list is None else None)
