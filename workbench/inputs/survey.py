"""Learn from small inputs what a `read` asks for: which numbers have bounds, and which are counts of other items."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grundy.inputs.inventing import OWN_SITES, Read, Site, Transcript, replaying
from grundy.inputs.kind import Kind

TRIES_FOR_A_COUNT = 12


class Limit(NamedTuple):
    """Something that a statement bounds: the counts, or else the other numbers, that one place in `read` takes."""

    label: str
    is_count: bool

    def __str__(self) -> str:
        return self.label.partition(" ")[2].strip(", ")


def site_entries(transcript: Transcript) -> Iterator[tuple[Site, Sequence[Kind[Any]], Sequence[Any]]]:
    """Give each site that an input has, with its entries and their kinds."""
    for label, entries in transcript.entries.items():
        kinds = transcript.kinds_of_entries[label]
        for place in range(min(len(entries), OWN_SITES + 1)):
            end = place + 1 if place < OWN_SITES else None
            yield Site(label, place), kinds[place:end], entries[place:end]


class Survey:
    """What some small legal inputs show of a `read`. The widest bounds are learnt from every input that is drawn."""

    def __init__(self, read: Read, small: Sequence[Transcript]) -> None:
        self.read, self.small = read, small
        self.seen: dict[str, tuple[int, int]] = {}  # by label, the least and greatest number
        self.unbounded: set[str] = set()
        self.widest: dict[Site, tuple[int, int]] = {}
        self.has_bounds = self.has_shapes = False
        holders: dict[Site, list[Transcript]] = {}
        for transcript in small:
            for site, kinds, entries in site_entries(transcript):
                holders.setdefault(site, []).append(transcript)
                known = (*map(kinds[0].extent, entries), *self.seen.get(site.label, ()))
                self.seen[site.label] = min(known), max(known)
                has_extent = kinds[0].is_numeric or kinds[0].is_a_count
                self.unbounded.update([site.label] * (has_extent and kinds[-1].high is None))
                self.has_bounds |= kinds[-1].high is not None
                self.has_shapes |= not kinds[0].is_numeric
        self.counts = {site for site, transcripts in holders.items() if self._is_count(site, transcripts)}
        for site in [site for site in self.counts if Site(site.label, site.place + 1) not in holders]:
            self.counts.update(Site(site.label, place) for place in range(site.place, OWN_SITES + 1))
        self._limits: dict[Limit, int] = {}
        for transcript in small:
            self.learn_bounds(transcript)

    def _is_count(self, site: Site, transcripts: Sequence[Transcript]) -> bool:
        """Tell whether adding one to a site's number makes `read` take more items."""
        for before in transcripts[:: 1 + len(transcripts) // TRIES_FOR_A_COUNT]:
            kind, entries = before.kinds_of_entries[site.label][site.place], list(before.entries[site.label])
            if not kind.is_numeric:
                return kind.is_a_count
            entries[site.place] += 1
            after = replaying({**before.entries, site.label: entries})
            after.run(self.read)
            if after.misfit or after.transcript.bulk > before.bulk:
                return True
        return False

    def bounds(self, kind: Kind[Any]) -> tuple[int, int]:
        """Give a kind's bounds. Where it has none, it keeps to the numbers of the small inputs."""
        if kind.low is not None and kind.high is not None:
            return kind.low, kind.high
        least, most = self.seen.get(kind.label, (0, 0))
        low = min(least, kind.high or 0) if kind.low is None else kind.low
        return low, max(low, most) if kind.high is None else kind.high

    def learn_bounds(self, transcript: Transcript) -> None:
        """Widen the known bounds, which may depend on the numbers that come before."""
        for site, kinds, _ in site_entries(transcript):
            if kinds[0].is_numeric or kinds[0].is_a_count:
                ends = (*self.bounds(kinds[0]), *self.bounds(kinds[-1]), *self.widest.get(site, ()))
                self.widest[site] = min(ends), max(ends)
                if (high := kinds[-1].high) is not None:
                    limit = Limit(site.label, site in self.counts)
                    self._limits[limit] = max(self._limits.get(limit, 0), high, -(kinds[-1].low or 0))

    @property
    def limits(self) -> dict[Limit, int]:
        """Give the greatest magnitude that the statement allows for each thing that it bounds."""
        return dict(self._limits)

    def reach(self, transcript: Transcript) -> dict[Limit, int]:
        """Give the greatest magnitude that an input has for each limit."""
        reach: dict[Limit, int] = {}
        for site, kinds, entries in site_entries(transcript):
            extents = entries if kinds[0].is_numeric else list(map(kinds[0].extent, entries))
            limit = Limit(site.label, site in self.counts)
            reach[limit] = max(reach.get(limit, 0), max(extents), -min(extents))
        return reach

    @property
    def largest_unbounded(self) -> int | None:
        """Give the largest number that is ever drawn where `read` gives no `high`, if there is such a place."""
        return max((self.seen[label][1] for label in self.unbounded), default=None)
