"""Gather the ways to make a game's inputs. Its own generators add to what `read` says, and never switch that off."""

from itertools import islice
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
    has_list = game.generators.positions is not None
    listed = Replayable(lambda: smallest_inputs(game.format.read, short_first=True))
    first = None
    try:
        if game.own:
            first = next(filter(None, islice(listed, TRIES_FOR_A_FIRST_INPUT if has_list else None)), None)
    except CannotInventError as error:
        if not has_list:
            raise RulesError(f"{error}; so it must define positions and write") from None
        can_invent = False
    else:
        can_invent = game.own is not None
    if first:
        first_case: str | None = usual_text(first)
    else:
        first_case = next((Statement(game).case_of(each).text for each in game.generators.positions or ()), None)
    statement = Statement(game, first_case)
    given, invented = GivenInputs(statement), None
    try:
        if can_invent:
            invented = InventedInputs(statement, listed, filter(None, islice(given.small(), SURVEYED_INPUTS)))
    except CannotInventError as error:
        if not has_list:
            raise RulesError(f"{error}; so it must define positions and write") from None
    # Where the game lists its positions and `read` has no bounds, nothing else says which numbers are legal.
    return Supply(statement, given, invented if invented and (invented.survey.has_bounds or not has_list) else None)
