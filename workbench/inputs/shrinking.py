"""Shrink an input through the values that `read` takes from it, the biggest steps first."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import Any

from grundy.inputs.inventing import OWN_SITES, Entries, Site, Transcript, replaying
from grundy.inputs.order import doublings, smaller_numbers, special_numbers, stretches
from grundy.inputs.survey import Survey

DIVISORS = (1 << 64, 1 << 16, 16, 2)
FEW_NUMBERS = 8  # in so short an input, each number is lowered in many ways, and each pair together
SMALL_NUMBERS = 17  # all below this are tried, and so is the remainder by each
MAX_COUNTS = 50  # that rows are taken out for


def smaller_inputs(survey: Survey, transcript: Transcript) -> Iterator[Transcript]:
    """Give inputs that `read` accepts and that are no larger than this one."""
    steps = (_lower_lists, _fewer_rows, _simpler_shapes, _lower_numbers, _lower_pairs, _sorted_lists, _fewer_and_lower)
    for changes in chain.from_iterable(step(survey, transcript) for step in steps):
        if any(list(entries) != transcript.entries[label] for label, entries in changes.items()):
            smaller = replaying({**transcript.entries, **changes}).run(survey.read)
            if smaller and smaller.size <= transcript.size:
                yield smaller


def _numeric(transcript: Transcript) -> dict[str, list[int]]:
    kinds = transcript.kinds_of_entries
    return {label: entries for label, entries in transcript.entries.items() if entries and kinds[label][0].is_numeric}


def _count_places(survey: Survey, transcript: Transcript) -> list[tuple[str, int]]:
    return [
        (label, index)
        for label, numbers in _numeric(transcript).items()
        for index in range(min(len(numbers), MAX_COUNTS))
        if Site(label, min(index, OWN_SITES)) in survey.counts
    ]


def _leading_counts(survey: Survey, label: str) -> int:
    """Count the entries at the start of a label that are counts, as where `read` names none of its numbers."""
    places = [place for place in range(OWN_SITES + 1) if Site(label, place) in survey.counts]
    return 0 if not places or OWN_SITES in places else max(places) + 1


def _with(entries: Sequence[Any], index: int, entry: Any) -> list[Any]:
    return [*entries[:index], entry, *entries[index + 1 :]]


def _lower_lists(survey: Survey, transcript: Transcript) -> Iterator[Entries]:
    """Lower all the numbers of a list together. This goes first, as it makes each later step of a long list cheaper."""
    for label, numbers in _numeric(transcript).items():
        start = _leading_counts(survey, label)
        if len(numbers) > start + 1 and Site(label, OWN_SITES) not in survey.counts:
            yield from ({label: [*numbers[:start], *(n // by for n in numbers[start:])]} for by in DIVISORS)


def _fewer_rows(survey: Survey, transcript: Transcript) -> Iterator[Entries]:
    """Take a stretch of rows out of whatever has as many rows as a count says, and lower the count to match."""
    places = _count_places(survey, transcript)
    for label, index in places:
        count = transcript.entries[label][index]
        for gap in chain((range(kept, count) for kept in doublings(count)), stretches(count)):
            for changes in _without_rows(survey, transcript, (label, index), gap, places):
                yield {**changes, label: _with(changes.get(label, transcript.entries[label]), index, count - len(gap))}


def _without_rows(
    survey: Survey, transcript: Transcript, counter: tuple[str, int], gap: range, counts: Sequence[tuple[str, int]]
) -> Iterator[dict[str, list[Any]]]:
    """Give a few ways to take rows out. In a later way, a label takes its next alternative, if it has one."""
    count = transcript.entries[counter[0]][counter[1]]
    ways: dict[str, list[list[Any]]] = {}
    shaped: list[str] = []
    for label, entries in transcript.entries.items():
        kinds, start = transcript.kinds_of_entries[label], _leading_counts(survey, label)
        if not kinds or (label == counter[0] and not start):
            continue
        rest = entries[start:]
        if len(entries) == 1 and (shapes := kinds[0].without(entries[0], count, gap)):
            ways[label] = [[shape] for shape in shapes]
            shaped.append(label)
            continue
        lists = _lists_without(rest, count, gap)
        if (
            Site(label, OWN_SITES) not in survey.counts
            and kinds[-1].is_numeric
            and kinds[-1].high in (count, count - 1)
        ):
            first = gap.start + (kinds[-1].high == count)  # they may be vertices, whose numbers close up
            lists = [[n if n < first else max(n - len(gap), first - 1) for n in each] for each in lists or [rest]] + (
                lists or [rest]
            )
        if lists:
            ways[label] = [[*entries[:start], *each] for each in lists]
    for way in range(max(map(len, ways.values()), default=1)):
        changes = {label: options[min(way, len(options) - 1)] for label, options in ways.items()}
        recounted = {len(transcript.entries[label][0]): len(changes[label][0]) for label in shaped}
        with_counts = dict(changes)  # a structure may have another count, such as that of its edges
        for label, index in counts:
            if (label, index) != counter and (before := transcript.entries[label][index]) in recounted:
                with_counts[label] = _with(with_counts.get(label, transcript.entries[label]), index, recounted[before])
        yield from [with_counts] if with_counts == changes else [with_counts, changes]
    if runs := _without_calls(transcript, counter, gap):
        yield runs


def _lists_without(entries: list[Any], count: int, gap: range) -> list[list[Any]]:
    """Take rows out of a list whose length is a multiple of the count or of one less, and else columns."""
    for rows in (count, count - 1):  # a tree of n vertices has n - 1 edges
        if rows > 0 and entries and len(entries) % rows == 0:
            width, start = len(entries) // rows, max(gap.start - (count - rows), 0)
            by_rows = entries[: start * width] + entries[(start + len(gap)) * width :]
            by_columns = (
                [entry for index, entry in enumerate(entries) if not start <= index % rows < start + len(gap)]
                if width > 1
                else by_rows
            )
            return [by_rows] if by_columns == by_rows else [by_rows, by_columns]
    return []


def _without_calls(transcript: Transcript, counter: tuple[str, int], gap: range) -> dict[str, list[Any]]:
    """Take out rows of unequal lengths, such as lists that each have their own count, or a stretch of one of them."""
    calls: dict[str, list[Sequence[Any]]] = {}
    for kind, value in zip(transcript.kinds, transcript.values, strict=True):
        calls.setdefault(kind.label, []).append(kind.as_entries(value))
    label, index = counter
    count, changes = transcript.entries[label][index], {}
    for other, rows in calls.items():
        if other != label and len(rows) == count:
            changes[other] = [*chain(*rows[: gap.start], *rows[gap.stop :])]
        elif other != label and len(rows) == len(calls[label]) > max(index, 1) and len(rows[index]) == count:
            row = rows[index]
            changes[other] = [*chain(*rows[:index], row[: gap.start], row[gap.stop :], *rows[index + 1 :])]
    return changes if any(len(set(map(len, calls[other]))) > 1 for other in changes) else {}


def _simpler_shapes(survey: Survey, transcript: Transcript) -> Iterator[Entries]:
    for label, entries in transcript.entries.items():
        for index, kind in enumerate(transcript.kinds_of_entries[label]):
            if kind.is_numeric:
                break
            yield from ({label: _with(entries, index, simpler)} for simpler in kind.simpler(entries[index]))


def _lower_numbers(survey: Survey, transcript: Transcript) -> Iterator[Entries]:
    """Lower whole stretches of a list, and then each number alone."""
    numeric = _numeric(transcript)
    is_short = sum(map(len, numeric.values())) <= FEW_NUMBERS
    for label, numbers in numeric.items():
        start = _leading_counts(survey, label)
        for gap in stretches(len(numbers) - start) if len(numbers) > start + 1 else ():
            yield {label: [*numbers[: start + gap.start], *[0] * len(gap), *numbers[start + gap.stop :]]}
        for index, number in enumerate(numbers):
            yield from ({label: _with(numbers, index, lower)} for lower in _nearer_zero(number, is_short))


def _nearer_zero(number: int, in_many_ways: bool) -> list[int]:
    """List numbers of the same sign to try instead: small and round ones, and then the steps of a binary search."""
    size, sign = abs(number), -1 if number < 0 else 1
    remainders = [size % (1 << bits) for bits in (2, 4)]
    many = (
        [*range(SMALL_NUMBERS), *(n for n in special_numbers(0, size) if n % 2 == 0 or n > size // 4)]
        if in_many_ways
        else []
    )
    candidates = dict.fromkeys([*many, *remainders, *smaller_numbers(size, least=0)])
    return [sign * lower for lower in candidates if lower < size]


def _lower_pairs(survey: Survey, transcript: Transcript) -> Iterator[Entries]:
    """Lower two numbers together, keeping their difference, their XOR or their ratio."""
    numeric = _numeric(transcript)
    counts = _count_places(survey, transcript)
    places = [
        (label, index) for label, numbers in numeric.items() for index in range(min(len(numbers), FEW_NUMBERS + 1))
    ]
    places = [place for place in places if place not in counts]
    for (one, i), (other, j) in combinations(places, 2) if len(places) <= FEW_NUMBERS else ():
        a, b = numeric[one][i], numeric[other][j]
        least = min(a, b)
        steps = [least - lower for lower in smaller_numbers(least, least=0)] if least > 0 else []
        for x, y in chain(((a - step, b - step) for step in steps), [(a // 2, b // 2), (0, a ^ b), (a & ~b, b & ~a)]):
            first = {one: _with(numeric[one], i, x)}
            yield first | {other: _with(first.get(other, numeric[other]), j, y)}


def _sorted_lists(survey: Survey, transcript: Transcript) -> Iterator[Entries]:
    for label, numbers in _numeric(transcript).items():
        start = _leading_counts(survey, label)
        yield {label: [*numbers[:start], *sorted(numbers[start:])]}


def _fewer_and_lower(survey: Survey, transcript: Transcript) -> Iterator[Entries]:
    """In a short input, take out rows and lower one of the numbers that are left, as either step alone may pass."""
    for changes in _fewer_rows(survey, transcript) if transcript.size.items <= FEW_NUMBERS else ():
        for label in _numeric(transcript):
            numbers = changes.get(label, transcript.entries[label])
            for index, number in enumerate(numbers):
                rounded = special_numbers(0, max(number, 0))[-6:]
                for lower in dict.fromkeys([*rounded, number - 1, number - 2]) if number > SMALL_NUMBERS else ():
                    yield {**changes, label: _with(numbers, index, lower)}
