"""Hand a user's game to the prover, and list its smallest positions."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from grundy.brute.sums import parts_of
from grundy.core.engine import gives
from grundy.core.errors import GrundyError, shown
from grundy.core.game import Problem
from grundy.core.shapes import Shape
from grundy.core.small_positions import SKIPPED, SmallPositions
from grundy.inventing.smallest import smallest_inputs
from grundy.proofs.programs.paths import TranslationError
from grundy.proving.translation import NumericGame

LISTED_POSITIONS, MAX_OUTSIDE_IN_A_ROW = 1000, 20_000


def numeric_game(problem: Problem[Any]) -> NumericGame:
    """Raises TranslationError if a proof could not cover the game, as when `positions` lists one of another shape."""
    if (own := getattr(problem, "own", None)) is None:
        raise GrundyError(f"{problem.name} is built in, and its theory is proved by grundy verify")
    game = NumericGame(own)
    for position in islice(problem.positions(), LISTED_POSITIONS) if gives(problem, "positions") else ():
        if not all(map(game.shape.fits, parts_of(position))):
            raise TranslationError(f"positions gives {shown(position)}, which is not {game.shape}")
    return game


def smallest_positions(problem: Problem[Any], shape: Shape) -> Iterator[Any]:
    """Give the positions in order of the sum of their numbers."""
    everything = (sample.position for sample in smallest_inputs(shape.read))
    legal = SmallPositions(problem, everything, problem.is_position, MAX_OUTSIDE_IN_A_ROW)
    return (position for position in legal if position is not SKIPPED)
