"""Collect the claims and sweeps that each game hands over to be verified."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grundy.model.errors import GrundyError
from grundy.verification.evidence import Check, Claim

NIM_SUM = Claim(
    "nim-sum",
    "Two games side by side have the XOR of their Grundy values, and the player to move wins "
    "exactly when the value is not 0.",
    [],
)
SHIPPED_SOLVER = Claim(
    "shipped-solver",
    "The answers that the solver gives for files, as plain and as compiled code, pass the proved checks of their "
    "certificates.",
    [],
)
SMALL_SIZES = (*range(1, 41), 63, 64, 65, 127, 129, 255, 256, 257, 1000)
PAST_16_BITS, LARGEST = 66_001, 1_000_000
WINNING_MOVES = Claim("winning-moves", "The move that the solver gives leaves the opponent a lost position.", [])


@dataclass(frozen=True)
class Dossier:
    """A dossier holds a game's claims and sweeps. Claims of the same id in several dossiers pool their checks."""

    order: int  # the place of this game among the others
    claims: Sequence[Claim]
    sweeps: Mapping[str, Callable[[int], Check]] = field(default_factory=dict)  # by family; each takes the largest size


def select_claims(dossiers: Iterable[Dossier], ids: Sequence[str] = (), deep: bool = False) -> list[Claim]:
    """Give the named claims, or all of them: first the proved ones, then the checked, then the false."""
    claims: dict[str, Claim] = {}
    for claim in (claim for dossier in dossiers for claim in dossier.claims):
        earlier = claims.pop(claim.id).checks if claim.id in claims else []
        claims[claim.id] = replace(claim, checks=sorted([*earlier, *claim.checks], key=lambda c: not c.theorems))
    for claim_id in ids:
        if claim_id not in claims:
            raise GrundyError(f"no claim is called {claim_id!r}; choose from {', '.join(claims)}")
    chosen = [claim.deepened() if deep else claim for claim in claims.values() if claim.id in ids or not ids]
    return sorted(chosen, key=lambda claim: (claim.is_false, not any(check.theorems for check in claim.checks)))


def all_sweeps(dossiers: Iterable[Dossier]) -> dict[str, Callable[[int], Check]]:
    return {family: sweep for dossier in dossiers for family, sweep in dossier.sweeps.items()}
