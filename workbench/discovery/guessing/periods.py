"""Guess that the answers repeat along each number, or along differences of them, perhaps with a constant added."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from grundy.discovery.guessing.guesses import Guess, tidied
from grundy.discovery.guessing.tables import OUTSIDE, AnswerBox, Cells
from grundy.proofs.impartial.octal import Period
from grundy.proving.periodic_rules import first_period
from grundy.proving.rules import Repeat

MAX_ENTRIES = 6000  # in the table of a rule
MAX_EXCEPTIONS = 60
MIN_RUN, MAX_RUNS = 4, 3  # runs of numbers that are this long on average, and this few, are written as comparisons


class Axis(NamedTuple):
    coordinate: str
    repeat: Repeat | None  # None if the table holds all its values


def periodic_guesses(box: AnswerBox) -> Iterator[Guess]:
    for coordinates, points, is_open, margin in _charts(box):
        cells = np.full(points.max(axis=0, initial=0) + 1, OUTSIDE, np.int64)
        cells[tuple(points.T)] = box.answers
        if (cells[tuple(points.T)] != box.answers).any():
            continue
        repeats = [_repeat(np.moveaxis(cells, axis, 0), box.has_values, margin) for axis in range(cells.ndim)]
        if all(repeat or not needs_one for repeat, needs_one in zip(repeats, is_open, strict=True)):
            is_worth = (needs_one or length > 16 for needs_one, length in zip(is_open, cells.shape, strict=True))
            axes = [Axis(c, r if worth else None) for c, r, worth in zip(coordinates, repeats, is_worth, strict=True)]
            if (table := _folded_table(axes, points, box.answers)) is not None:
                yield periodic_guess(axes, table, box.has_values)


def _charts(box: AnswerBox) -> Iterator[tuple[Sequence[str], Cells, Sequence[bool], float]]:
    """Give ways to place the positions: coordinates, their values, which are unbounded, and how much to believe."""
    points, names = box.points, box.names
    if len(points):
        yield names, points, box.is_open, 0.8
    if not len(points) or not all(box.is_open) or len(names) not in (2, 3):
        return
    least, most, in_order = f"min({', '.join(names)})", f"max({', '.join(names)})", np.sort(points, axis=1)
    steps = np.diff(in_order, axis=1, prepend=0)
    if len(names) == 3:
        middle = f"{' + '.join(names)} - {least} - {most}"
        yield (least, f"{middle} - {least}", f"{most} - ({middle})"), steps, [True] * 3, 0.6
        return
    a, b = names
    yield (least, f"abs({a} - {b})"), steps, [True] * 2, 0.6
    side = points[:, :1] < points[:, 1:]
    yield (least, f"abs({a} - {b})", f"int({a} < {b})"), np.hstack([steps, side]), [True, True, False], 0.6


def _repeat(cells: Cells, has_values: bool, margin: float) -> Repeat | None:
    """Find the repeat along the first axis that needs the shortest table, and that shows at least twice."""
    rows = cells.reshape(len(cells), -1)
    is_known, room, best = rows != OUTSIDE, int(margin * len(rows)), None
    for period in range(1, room // 2 + 1):
        if best and period >= best.start + best.period:
            break
        both, steps = is_known[period:] & is_known[:-period], rows[period:] - rows[:-period]
        if not both.any():
            continue
        increase = max(0, int(steps[both][-1])) if has_values else 0
        broken = np.flatnonzero((both & (steps != increase)).any(axis=1))
        start = int(broken[-1]) + 1 if len(broken) else 0
        if start + 2 * period <= room and (best is None or start + period < best.start + best.period):
            best = Repeat(start, period, increase)
    return best


def _folded_table(axes: Sequence[Axis], points: Cells, answers: Cells) -> Cells | None:
    """Put every answer at its place in the first period, or give None if two differ there."""
    places, answers = points.copy(), answers.copy()
    for index, (_, repeat) in enumerate(axes):
        if repeat:
            turns = np.maximum(points[:, index] - repeat.start, 0) // repeat.period
            places[:, index] -= turns * repeat.period
            answers -= turns * repeat.increase
    shape = [r.start + r.period if r else int(places[:, i].max()) + 1 for i, (_, r) in enumerate(axes)]
    if np.prod(shape) > MAX_ENTRIES or answers.min() < 0:
        return None
    table = np.full(shape, OUTSIDE, np.int64)
    table[tuple(places.T)] = answers
    return table if (table[tuple(places.T)] == answers).all() else None


def periodic_guess(axes: Sequence[Axis], table: Cells, has_values: bool) -> Guess:
    """Write a table of the first period as a rule."""
    repeats = [axis.repeat for axis in axes if axis.repeat]
    nim_sum = _nim_sum(axes, table, has_values)
    lost = f"{nim_sum} == 0" if nim_sum else _lost_condition(axes, table)
    expression = nim_sum or _value_expression(axes, table) if has_values else lost
    return Guess(has_values, expression, lost, repeats[0] if len(repeats) == 1 else None)


def _nim_sum(axes: Sequence[Axis], table: Cells, has_values: bool) -> str:
    """Give the XOR of the places in a table, if that accounts for every entry, and else an empty string."""
    if table.ndim < 2 or min(table.shape) < 2 or any(axis.repeat and axis.repeat.increase for axis in axes):
        return ""
    xor = np.bitwise_xor.reduce(np.indices(table.shape))
    if not ((table == (xor if has_values else xor != 0)) | (table == OUTSIDE)).all():
        return ""
    return tidied(" ^ ".join(f"({repeat.folded(name) if repeat else name})" for name, repeat in axes))


def _value_expression(axes: Sequence[Axis], table: Cells) -> str:
    kept = [index for index, length in enumerate(table.shape) if length > 1]
    entries = np.maximum(table, 0).reshape([table.shape[index] for index in kept])
    places = [axes[i].repeat.folded(axes[i].coordinate) if axes[i].repeat else axes[i].coordinate for i in kept]  # type: ignore[union-attr]
    width = int((entries == 0).sum())
    if entries.ndim == 1 and width and (entries == np.arange(len(entries)) // width).all():
        terms = places if width == 1 else [f"({places[0]}) // {width}"]
    else:
        terms = [repr(_nested_tuples(entries.tolist())) + "".join(f"[{place}]" for place in places)]
    for coordinate, repeat in axes:
        if repeat and repeat.increase:
            past = f"max({coordinate} - {repeat.start}, 0)" if repeat.start else coordinate
            turns = past if repeat.period == 1 else f"({past}) // {repeat.period}"
            terms.append(turns if repeat.increase == 1 else f"{repeat.increase} * ({turns})")
    return tidied(" + ".join(f"({term})" for term in terms if term != "0") or "0")


def _nested_tuples(entries: Any) -> Any:
    return tuple(map(_nested_tuples, entries)) if isinstance(entries, list) else entries


def _lost_condition(axes: Sequence[Axis], table: Cells) -> str:
    """Say which positions are lost: by remainders and a few exceptions if that can be done, else by their places."""
    coordinates, is_lost = [axis.coordinate for axis in axes], table == 0
    repeating = [index for index, axis in enumerate(axes) if axis.repeat]
    if any(axis.repeat and axis.repeat.increase for axis in axes):
        return _is_among(coordinates, is_lost) if len(repeating) == 1 else ""
    if len(repeating) == 1 and (repeat := axes[repeating[0]].repeat):
        (index,), (start, period, _) = repeating, repeat
        by_remainder = np.take(is_lost, start + (np.arange(period) - start) % period, axis=index)
        while shorter := [
            p for p in range(1, period) if period % p == 0 and (by_remainder == np.roll(by_remainder, p, index)).all()
        ]:
            by_remainder, period = np.take(by_remainder, range(shorter[0]), axis=index), shorter[0]
        as_a_rule = np.take(by_remainder, np.arange(table.shape[index]) % period, axis=index)
        also, but_not = is_lost & ~as_a_rule, as_a_rule & ~is_lost & (table != OUTSIDE)
        if also.sum() + but_not.sum() <= MAX_EXCEPTIONS or not by_remainder.any():
            remainders = [f"({each}) % {period}" if i == index else each for i, each in enumerate(coordinates)]
            rule = [_is_among(remainders, by_remainder, drops_single_values=True)] if by_remainder.any() else []
            rule += [_is_among(coordinates, but_not, negated=True)] if but_not.any() else []
            rule = [" and ".join(f"({part})" for part in rule if part != "True") or "True"] if rule else []
            return tidied(" or ".join([*rule, *[_is_among(coordinates, also)] * bool(also.any())]) or "False")
    places = [axis.repeat.folded(axis.coordinate) if axis.repeat else axis.coordinate for axis in axes]
    return _is_among(places, is_lost, drops_single_values=True)


def _is_among(coordinates: Sequence[str], marked: Any, negated: bool = False, drops_single_values: bool = False) -> str:
    """Say that the coordinates are those of a marked cell. One that can take only one value may be left out."""
    kept = [index for index, length in enumerate(marked.shape) if length > 1 or not drops_single_values]
    members = [tuple(row) if len(row) > 1 else row[0] for row in np.argwhere(marked)[:, kept].tolist()] if kept else []
    if not members:
        return str(bool(marked.any()) != negated)
    subject = f"({', '.join(coordinates[index] for index in kept)})"
    if len(kept) == 1 and (ranges := _as_ranges(subject, members)):
        return tidied(f"not ({ranges})" if negated else ranges)
    if len(members) == 1:
        return tidied(f"{subject} {'!=' if negated else '=='} {members[0]}")
    return tidied(f"{subject} {'not in' if negated else 'in'} {tuple(members)}")


def _as_ranges(subject: str, members: Sequence[Any]) -> str:
    """Say by comparisons that a natural number is one of some ascending members, or give "" if a list is plainer."""
    runs = np.split(members, np.flatnonzero(np.diff(members) > 1) + 1)
    if len(runs) > MAX_RUNS or len(members) < MIN_RUN * len(runs):
        return ""
    return " or ".join(
        f"{subject} == {run[0]}" if len(run) == 1 else f"{f'{run[0]} <= ' if run[0] else ''}{subject} < {run[-1] + 1}"
        for run in runs
    )


def octal_guess(name: str, found: Period, has_values: bool) -> Guess | None:
    """Write the period of an octal game as an expression, unless it is too long for one."""
    repeat, table = first_period(found, has_values)
    return periodic_guess([Axis(name, repeat)], table, has_values) if len(table) <= MAX_ENTRIES else None
