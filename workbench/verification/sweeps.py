"""Examine every member of a family up to a size, in shards that can run anywhere in any order."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from grundy.verification.evidence import Check, CheckMethod, Counterexample, Piece, Tally
from grundy.verification.families import Family

MAX_PARTS = 4096
AGAINST_SEARCH = "solver against search"


class Shard(NamedTuple):
    size: int
    part: int
    parts: int


@dataclass(frozen=True)
class Sweep:
    """A sweep examines every member of a family, and checks their number against the published counts."""

    family: Family
    examine: Callable[[Any], Counterexample | None]
    what: str  # what is examined, as the last words of `bound`
    one_shard_up_to: int  # larger sizes are split, to keep a shard to a second or two
    cases_each: int = 1
    unit: str = "edges"  # what a size counts

    def bound(self, most: int) -> str:
        return f"all {self.family.noun} of up to {most} {self.unit}, {self.what}"

    def parts(self, size: int) -> int:
        return min(math.ceil(self.family.growth ** (size - self.one_shard_up_to)), MAX_PARTS)

    def shards(self, most: int) -> list[Shard]:
        return [Shard(size, part, self.parts(size)) for size in range(most + 1) for part in range(self.parts(size))]

    def weight(self, shard: Shard) -> float:
        return self.family.growth ** (shard.size - self.one_shard_up_to) / shard.parts

    def run(self, shard: Shard) -> Tally:
        outcome = Tally()
        censuses = {name: c for name, c in self.family.censuses.items() if shard.size < len(c.counts)}
        for member in self.family.members(*shard):
            outcome.cases += self.cases_each
            outcome.counterexample = self.examine(member)
            if outcome.counterexample:
                break
            for name, census in censuses.items():
                outcome.tally[f"{name} at {shard.size} {self.unit}"] += census.test is None or census.test(member)
        return outcome

    def expected_tally(self, most: int) -> dict[str, int]:
        return {
            f"{name} at {size} {self.unit}": count
            for name, census in self.family.censuses.items()
            for size, count in enumerate(census.counts[: most + 1])
        }

    def check(self, most: int, deep: int | None = None) -> Check:
        """Sweep up to the size `most`, or with `--deep` up to `deep`."""
        pieces = [Piece(partial(self.run, shard), shard.size, self.weight(shard)) for shard in self.shards(most)]
        return Check(
            CheckMethod.EXHAUSTIVE,
            self.bound(most),
            pieces,
            self.expected_tally(most),
            self.check(deep) if deep else None,
        )
