"""The periodicity of octal games, and the checks of the nim-sum on them and on subtraction games."""

from dataclasses import replace
from functools import partial
from itertools import product

from grundy.games.heap_games.codes import Octal, Subtraction
from grundy.games.heap_games.evidence.comparisons import values_and_periods, whole_against_parts
from grundy.proofs.impartial import theorems
from grundy.verification.dossier import NIM_SUM, Dossier
from grundy.verification.evidence import Check, CheckMethod, Claim, Piece
from grundy.verification.proved import proof_check

GAMES = (
    *(Octal(digits) for digits in ((0, 7, 7), (0, 1, 3, 7), (0, 0, 7), (0, 0, 0, 7), (0, 6), (0, 1, 5, 6), (4, 3, 3))),
    *(Subtraction(takes) for takes in ((1, 3, 4), (2, 5, 6), range(1, 9))),
)
COUNTS = (*range(1, 17), 32, 64)  # how many values a period is looked for in


def _sums_check(most: int, deep: int | None = None) -> Check:
    """Check Sums of up to `most` stones, or with `--deep` up to `deep`."""
    sums = f"all sums of heaps of up to {most} stones in {len(GAMES)} octal and subtraction games"
    return Check(
        CheckMethod.EXHAUSTIVE,
        f"{sums}, value and moves, searched as one game and by parts",
        [Piece(partial(whole_against_parts, game, most)) for game in GAMES],
        deeper=_sums_check(deep) if deep else None,
    )


def _periods_check(places: int, searched: int, far: int, deeper: Check | None = None) -> Check:
    """Check every code with up to `places` digits after the point."""
    codes = [(first, *rest) for n in range(places + 1) for first in (0, 4) for rest in product(range(8), repeat=n)]
    return Check(
        CheckMethod.EXHAUSTIVE,
        f"all {len(codes):,} octal codes of up to {places} places: values against search to {searched} stones, and "
        f"each period that passes the window within {max(COUNTS)} values followed to {far:,}",
        [Piece(partial(values_and_periods, codes, searched, COUNTS, far))],
        deeper=deeper,
    )


PERIODICITY = Claim(
    "periodicity",
    "In an octal game whose moves take at most t stones, if g(n + p) = g(n) for s <= n < 2 max(s, 1) + p + t, then "
    "that holds for every n >= s.",
    [
        proof_check(theorems.periodicity, "every octal code and every heap"),
        _periods_check(places=2, searched=8, far=256, deeper=_periods_check(places=3, searched=10, far=512)),
    ],
)
DOSSIER = Dossier(order=0, claims=[PERIODICITY, replace(NIM_SUM, checks=[_sums_check(most=15, deep=22)])])
