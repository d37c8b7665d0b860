"""Hand a user's game to the prover."""

from itertools import islice

from grundy.brute.sums import parts_of
from grundy.model.errors import GrundyError, shown
from grundy.model.parts import LoadedGame
from grundy.proofs.programs.paths import TranslationError
from grundy.proving.translation import NumericGame

LISTED_POSITIONS = 1000


def numeric_game(loaded: LoadedGame) -> NumericGame:
    """Raises TranslationError if a proof could not cover the game, as when `positions` lists one of another shape."""
    if (own := loaded.own) is None:
        raise GrundyError(f"{loaded.name} is built in, and its theory is proved by grundy verify")
    game = NumericGame(own)
    for position in islice(loaded.generators.positions or (), LISTED_POSITIONS):
        if not all(map(game.shape.fits, parts_of(position))):
            raise TranslationError(f"positions gives {shown(position)}, which is not {game.shape}")
    return game
