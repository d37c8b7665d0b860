"""Deterministic automata that read several numbers at once, most significant digit first.

Each number has a named track, and bit i of a letter is the digit on track i. State 0 is the start.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grundy.proofs.logic.terms import ProofError

MAX_TRANSITIONS = 6_000_000  # in one automaton
MAX_SUBSET_BYTES = 400_000_000
MAX_TRACKS = 14

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

_until: ContextVar[float] = ContextVar("deadline", default=float("inf"))  # on the clock of time.monotonic


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Make the building of automata in this block raise ProofError after so long."""
    token = _until.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _until.reset(token)


def require_room(states: int, tracks: int, subset_bytes: int = 0) -> None:
    if tracks > MAX_TRACKS or states << tracks > MAX_TRANSITIONS or subset_bytes > MAX_SUBSET_BYTES:
        raise ProofError("an automaton outgrew its cap on memory")
    if time.monotonic() > _until.get():
        raise ProofError("the automata ran out of time")


@dataclass(frozen=True, eq=False)
class Dfa:
    tracks: tuple[str, ...]
    step: Integers  # by state and letter
    accepts: Flags

    @property
    def dead(self) -> Flags:
        """Mark the state that rejects for ever. A minimal automaton has at most one."""
        marked: Flags = ~self.accepts & (self.step == np.arange(len(self.step))[:, None]).all(axis=1)
        return marked

    def reading(self, tracks: Sequence[str]) -> Integers:
        """Give the transitions on the letters of other tracks, which must include this automaton's."""
        require_room(len(self.step), len(tracks))
        letters = np.arange(1 << len(tracks))
        own = sum(((letters >> tracks.index(track) & 1) << bit for bit, track in enumerate(self.tracks)), 0 * letters)
        return self.step[:, own]

    def shortest_word(self) -> list[int] | None:
        """Give the letters of a shortest word that is accepted, or None if there is none."""
        words: dict[int, tuple[int, int] | None] = {0: None}
        for state in (queue := [0]):
            if self.accepts[state]:
                word = []
                while came := words[state]:
                    state, letter = came
                    word.append(letter)
                return word[::-1]
            for letter, target in enumerate(self.step[state].tolist()):
                if target not in words:
                    words[target] = state, letter
                    queue.append(target)
        return None


def minimal(tracks: Sequence[str], step: Any, accepts: Any) -> Dfa:
    """Merge the states that no word tells apart, by refining the split into accepting and rejecting ones."""
    step, accepts = np.asarray(step, np.int64), np.asarray(accepts, np.bool_)
    blocks, count = accepts.astype(np.int32), 0
    rows = np.empty((len(step), step.shape[1] + 1), np.int32)
    while True:
        require_room(len(step), len(tracks))
        rows[:, 0], rows[:, 1:] = blocks, blocks[step]
        firsts: dict[bytes, int] = {}  # a block is named by its first state
        blocks = np.fromiter(map(firsts.setdefault, _as_bytes(rows), range(len(step))), np.int32, len(step))
        if len(firsts) in (count, len(step)):
            break
        count = len(firsts)
    members = np.array(list(firsts.values()))
    return Dfa(tuple(tracks), np.searchsorted(members, blocks)[step[members]], accepts[members])


def _as_bytes(rows: NDArray[Any]) -> list[bytes]:
    listed: list[bytes] = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel().tolist()
    return listed


def explored(
    tracks: Sequence[str], start: int, successors: Callable[[Integers], Integers], accepts: Callable[[Integers], Flags]
) -> Dfa:
    """Build the automaton whose states are the numbers that can be reached from `start`."""
    states, step = reachable(len(tracks), start, successors)
    return minimal(tracks, step, accepts(states))


def reachable(tracks: int, start: int, successors: Callable[[Integers], Integers]) -> tuple[Integers, Integers]:
    """List the numbers that can be reached, `start` first, and give the transitions between places in that list."""
    seen, frontier, rows = {start: None}, [start], []
    while frontier:
        require_room(len(seen), tracks)
        rows.append(successors(np.array(frontier, np.int64)))
        frontier = [state for state in set(rows[-1].ravel().tolist()) if state not in seen]
        seen.update(dict.fromkeys(frontier))
    states = np.array(list(seen), np.int64)
    order = np.argsort(states)
    return states, order[np.searchsorted(states[order], np.concatenate(rows))]


def product(a: Dfa, b: Dfa, connective: Callable[[Flags, Flags], Flags]) -> Dfa:
    """Run two automata side by side, and combine their verdicts."""
    tracks = sorted({*a.tracks, *b.tracks})
    step_a, step_b, width = a.reading(tracks), b.reading(tracks), len(b.step)
    rejected = len(a.step) * width  # one state for all the pairs from which a conjunction cannot recover
    step_a, step_b = step_a * width, step_b.copy()
    if connective is np.logical_and:
        step_a[a.dead[step_a // width]], step_b[b.dead[step_b]] = rejected, rejected
    step_a = np.concatenate([step_a, np.full_like(step_a[:1], rejected)])
    accepts_a = np.append(a.accepts, False)

    def successors(pairs: Integers) -> Integers:
        targets: Integers = np.minimum(step_a[pairs // width] + step_b[pairs % width], rejected)
        return targets

    return explored(
        tracks, 0, successors, lambda pairs: connective(accepts_a[pairs // width], b.accepts[pairs % width])
    )


def renamed(a: Dfa, names: Sequence[str]) -> Dfa:
    """Give each track a new name. Tracks that get the same name read the same number."""
    tracks = sorted(set(names))
    step = Dfa(tuple(names), a.step, a.accepts).reading(tracks)
    if len(tracks) == len(names):
        return Dfa(tuple(tracks), step, a.accepts)
    return explored(tracks, 0, lambda states: step[states], lambda states: a.accepts[states])


def projected(a: Dfa, track: str) -> Dfa:
    """Accept the other numbers if some number on this track, however long, is accepted with them."""
    if track not in a.tracks:
        return a
    tracks = [each for each in a.tracks if each != track]
    letters, states = 1 << len(tracks), len(a.step)
    step, alive = a.reading([*tracks, track]).reshape(states, 2, letters), ~a.dead
    start = np.arange(states) == 0
    while not start[step[start, :, 0]].all():  # the hidden number may begin while the others are still 0
        start[step[start, :, 0]] = True

    subsets = [np.packbits(start & alive).tobytes()]
    numbers, rows, accepts = {subsets[0]: 0}, [], []
    for subset in subsets:
        require_room(len(subsets), len(tracks), len(subsets) * len(subset))
        members = np.unpackbits(np.frombuffer(subset, np.uint8), count=states).astype(np.bool_)
        targets = np.zeros((letters, states), np.bool_)
        targets[np.arange(letters), step[members]] = True
        row = _as_bytes(np.packbits(targets & alive, axis=1))
        for target in row:
            if target not in numbers:
                numbers[target] = len(subsets)
                subsets.append(target)
        rows.append([numbers[target] for target in row])
        accepts.append(a.accepts[members].any())
    return minimal(tracks, rows, accepts)
