"""Guess the lost positions as an automaton over digits. Prefixes that no short ending tells apart are one state."""

from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

import numpy as np

from grundy.discovery.guessing.guesses import Guess
from grundy.discovery.guessing.tables import AnswerBox, Cells
from grundy.proofs.automata.dfa import Dfa, minimal
from grundy.proofs.automata.numerations import BINARY, FIBONACCI, Numeration

MAX_NUMBERS, MAX_STATES, MAX_CELLS = 5, 300, 10**7


def automaton_guesses(box: AnswerBox) -> Iterator[Guess]:
    if box.has_values or len(box.names) > MAX_NUMBERS:
        return
    for numeration in (BINARY, FIBONACCI):
        ends = [end for end, is_open in zip(box.cells.shape, box.is_open, strict=True) if is_open]
        digits = next(n for n in count() if numeration.weights(n + 2)[-1] > min(ends, default=1))
        size = numeration.weights(digits + 1)[-1]
        if size ** len(box.names) > MAX_CELLS:
            continue
        is_lost = np.zeros((size,) * len(box.names), np.bool_)
        within = tuple(slice(min(size, end)) for end in box.cells.shape)
        is_lost[within] = box.cells[within] == 0
        for tail in range(1, digits - 1):
            automaton = _learned(numeration, is_lost, digits, tail)
            if automaton and (_accepted(numeration, automaton, box.points) == (box.answers == 0)).all():
                yield Guess(False, "", automaton=(numeration, automaton))
                break


def _learned(numeration: Numeration, is_lost: Any, digits: int, tail: int) -> Dfa | None:
    """Give the automaton, or None if the table is too small to show all its states."""
    tracks, weights = is_lost.ndim, numeration.weights(digits + 1)
    endings = [np.arange(weights[length]) for length in range(tail + 1)]

    def row(word: tuple[int, ...]) -> bytes:
        """Tell which endings make a prefix lost."""
        if numeration.is_fibonacci and any(a & b for a, b in pairwise(word)):
            return rejecting
        pieces = []
        for length, ending in enumerate(endings):
            starts = [
                sum((letter >> t & 1) * w for letter, w in zip(word[::-1], weights[length:], strict=False))
                for t in range(tracks)
            ]
            piece = is_lost[tuple(slice(start, start + len(ending)) for start in starts)]
            cells = np.zeros((len(ending),) * tracks, np.bool_)
            after_a_one = [numeration.is_fibonacci and length and word and word[-1] >> t & 1 for t in range(tracks)]
            proper = tuple(slice(weights[length - 1] if is_cut else len(ending)) for is_cut in after_a_one)
            cells[proper] = piece[proper]
            pieces.append(cells.tobytes())
        return b"".join(pieces)

    rejecting = bytes(sum(len(ending) ** tracks for ending in endings))
    words: list[tuple[int, ...]] = [()]
    states, step = {row(()): 0}, []
    for word in words:
        if len(word) + 1 + tail > digits or len(words) > MAX_STATES:
            return None
        rows = [row((*word, letter)) for letter in range(1 << tracks)]
        for letter, each in enumerate(rows):
            if each not in states:
                states[each] = len(words)
                words.append((*word, letter))
        step.append([states[each] for each in rows])
    if step[0][0] != 0:
        return None
    return numeration.proper(minimal([f"{track:02}" for track in range(tracks)], step, [each[0] for each in states]))


def _accepted(numeration: Numeration, automaton: Dfa, points: Cells) -> Any:
    left, states = points.copy(), np.zeros(len(points), np.int64)
    for weight in reversed(numeration.weights(len(numeration.digits(int(points.max(initial=0)))))):
        digits = left >= weight
        left -= digits * weight
        states = automaton.step[states, digits @ (1 << np.arange(points.shape[1]))]
    return automaton.accepts[states]
