"""A word over some letters, and a grid of such words."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from grundy.inputs.kind import MAX_BULK, Drawing, Kind, Picker, TooLargeError, Twist, label_of
from grundy.inputs.order import Size, doublings, stretches
from grundy.model.errors import InputError, quoted

if TYPE_CHECKING:
    from random import Random

    from grundy.inputs.reader import Reader

LETTERS_PER_NUMBER = 5  # in memory and time
SHORT_WORD = 40  # letters; in so few, each letter is lowered alone


class Alphabet:
    """The letters that a word may have. One letter is smaller than another if it comes earlier."""

    def __init__(self, letters: Iterable[str]) -> None:
        self.letters = "".join(dict.fromkeys("".join(letters)))
        if self.letters.split() != [self.letters]:
            raise ValueError(f"letters must be one or more characters, none of them a space, not {letters!r}")

    def parse(self, reader: Reader, what: str, low: int, high: int | None) -> str:
        word = reader.word(what) if high != 0 else ""
        if stray := word.lstrip(self.letters)[:1]:
            reader.fail(f"{what} must have only the letters {self.letters}, not {quoted(stray)}")
        if len(word) < low or (high is not None and len(word) > high):
            bound = low if low == high else f"at least {low}" if len(word) < low else f"at most {high}"
            reader.fail(f"the length of {what} must be {bound}, not {len(word)}")
        return word

    def listed(self, picker: Picker, length: int) -> str:
        return "".join(map(self.letters.__getitem__, picker.digits(length, lambda _: len(self.letters))))

    def drawn(self, drawing: Drawing, length: int) -> str:
        rng, letters, twist = drawing.rng, self.letters, drawing.twist
        if twist is Twist.JITTERED or (twist is Twist.DISTINCT and len(letters) < 3):
            return _mostly_one_letter(rng, letters, length)
        shape = random_word if drawing.shape is None else EXTREME_WORDS[drawing.shape % len(EXTREME_WORDS)]
        word = shape(rng, letters, length)
        if twist in (Twist.RISING, Twist.FALLING):
            return "".join(letter * word.count(letter) for letter in letters[:: 1 if twist is Twist.RISING else -1])
        return _without_repeats(rng, letters, word) if twist is Twist.DISTINCT else word

    def size(self, word: str) -> Size:
        places = [(self.letters.index(letter), word.count(letter)) for letter in set(word)]
        return Size(len(word), sum(place * times for place, times in places), max(places, default=(0, 0))[0])

    def lower(self, word: str) -> Iterator[str]:
        """Give words of the same length with smaller letters."""
        first, used = self.letters[0], "".join(sorted(set(word), key=word.count, reverse=True))
        yield word.translate(str.maketrans(used, self.letters[: len(used)]))
        yield from (word.replace(letter, first) for letter in used)
        yield from (word[: gap.start] + first * len(gap) + word[gap.stop :] for gap in stretches(len(word)))
        for at, letter in enumerate(word if len(word) <= SHORT_WORD else ""):
            yield from (word[:at] + lower + word[at + 1 :] for lower in self.letters.partition(letter)[0][1:3])


class Word(Kind[str]):
    """One token of `low` to `high` letters."""

    is_a_count = True
    low: int

    def __init__(self, what: str, letters: Iterable[str], low: int, high: int | None) -> None:
        self.what, self.label, self.alphabet = what, label_of("string", what), Alphabet(letters)
        self.low, self.high = max(int(low), high != 0), None if high is None else int(high)
        self.bulk = 3 + self.low / LETTERS_PER_NUMBER

    def parse(self, reader: Reader) -> str:
        return self.alphabet.parse(reader, self.what, self.low, self.high)

    def text(self, value: str) -> str:
        return value

    def extent(self, entry: Any) -> int:
        return len(entry)

    def further_bulk(self, value: str) -> float:
        return (len(value) - self.low) / LETTERS_PER_NUMBER

    def size(self, value: str) -> Size:
        return self.alphabet.size(value)

    def listed(self, picker: Picker) -> str:
        lengths = math.inf if self.high is None else self.high - self.low + 1
        return self.alphabet.listed(picker, self._length(self.low + picker.below(lengths)))

    def drawn(self, drawing: Drawing) -> str:
        if drawing.bounds[0] > drawing.bounds[1]:
            raise InputError("no word has such a length")
        wanted = drawing.style(drawing.rng, *drawing.bounds, 1, drawing.done)[0]
        return self.alphabet.drawn(drawing, self._length(min(wanted, drawing.bounds[1])))

    def fitted(self, entries: Sequence[Any]) -> str:
        word = entries[0] if entries and not entries[0].strip(self.alphabet.letters) else ""
        return word.ljust(length := self._length(len(word)), self.alphabet.letters[0])[:length]

    def _length(self, wanted: int) -> int:
        length = max(wanted if self.high is None else min(wanted, self.high), self.low)
        if length > min(MAX_BULK * LETTERS_PER_NUMBER, math.inf if self.high is None else self.high):
            raise TooLargeError("no word of that length can be invented")
        return length

    def simpler(self, entry: Any) -> Iterator[str]:
        if len(entry) > self.low:
            yield from (entry[:kept] for kept in doublings(len(entry)))
            yield from (entry[: gap.start] + entry[gap.stop :] for gap in stretches(len(entry)))
            yield from (entry[:at] + entry[at + 2 :] for at in range(1, min(len(entry), SHORT_WORD), 2))
            yield entry[1:-1]
        yield from self.alphabet.lower(entry)

    def without(self, entry: Any, count: int, gap: range) -> Sequence[str]:
        return [entry[: gap.start] + entry[gap.stop :]] if self.low == self.high == count else []


class Grid(Kind[tuple[str, ...]]):
    """So many rows of so many letters, each on a line."""

    keeps_its_line = False

    def __init__(self, rows: int, columns: int, letters: Iterable[str]) -> None:
        self.rows, self.columns, self.alphabet = max(rows, 0), max(columns, 0), Alphabet(letters)
        self.label, self.bulk = f"grid {self.alphabet.letters}", self.rows * (1 + self.columns / LETTERS_PER_NUMBER)

    def parse(self, reader: Reader) -> tuple[str, ...]:
        width = self.columns
        return tuple(self.alphabet.parse(reader, f"row {row + 1}", width, width) for row in range(self.rows))

    def text(self, value: tuple[str, ...]) -> str:
        return "\n".join(value)

    def size(self, value: tuple[str, ...]) -> Size:
        return self.alphabet.size("".join(value))

    def _folded(self, word: str) -> tuple[str, ...]:
        return tuple(word[row * self.columns : (row + 1) * self.columns] for row in range(self.rows))

    def listed(self, picker: Picker) -> tuple[str, ...]:
        return self._folded(self.alphabet.listed(picker, self.rows * self.columns))

    def drawn(self, drawing: Drawing) -> tuple[str, ...]:
        """Fold a word into rows, so that a period makes stripes or a chequer, and a palindrome a symmetric grid."""
        if drawing.shape is not None and EXTREME_WORDS[drawing.shape % len(EXTREME_WORDS)] is _alternating:
            word = self.alphabet.drawn(drawing, self.columns + 1)
            return tuple(word[row % 2 :][: self.columns] for row in range(self.rows))
        word = self.alphabet.drawn(drawing, self.rows * self.columns)
        if drawing.twist is Twist.JITTERED:  # a start and a goal are often the only cells with their letters
            word = _with_single_letters(drawing.rng, self.alphabet.letters, word)
        return self._folded(word)

    def fitted(self, entries: Sequence[Any]) -> tuple[str, ...]:
        rows = [*(entries[0] if entries else ()), *[""] * self.rows][: self.rows]
        return tuple(row.ljust(self.columns, self.alphabet.letters[0])[: self.columns] for row in rows)

    def simpler(self, entry: Any) -> Iterator[tuple[str, ...]]:
        return map(self._folded, self.alphabet.lower("".join(entry)))

    def without(self, entry: Any, count: int, gap: range) -> Sequence[tuple[str, ...]]:
        ways = [entry[: gap.start] + entry[gap.stop :]] * (self.rows == count)
        if self.columns == count:
            ways += [tuple(row[: gap.start] + row[gap.stop :] for row in rows) for rows in (entry, *ways)]
        return ways


def _weighted(rng: Random, letters: str, length: int) -> str:
    """Draw each letter from up to 256, among which a letter may stand several times."""
    return rng.randbytes(length).decode("latin-1").translate((letters * 256)[:256])


def random_word(rng: Random, letters: str, length: int) -> str:
    """Draw a word over all the letters or a few of them, which may be of unequal frequency."""
    some = rng.sample(letters, min(len(letters), rng.choice([2, 3, 5, 256, 256])))
    return _weighted(rng, "".join(some) + some[0] * rng.choice([0, 0, 2, 6]), length)


def _mostly_one_letter(rng: Random, letters: str, length: int) -> str:
    common = rng.choice([letters[0], rng.choice(letters)])
    word = [common] * length
    for _ in range(int(length ** rng.uniform(0, 0.7))):
        word[rng.randrange(length)] = rng.choice(letters)
    return "".join(word)


def _with_single_letters(rng: Random, letters: str, word: str) -> str:
    """Leave the first one or two letters as they are, and let each of the others stand exactly once."""
    singles = letters[rng.choice([1, 2, 2, len(letters)]) :][: len(word)]
    cells = list(word.translate(dict.fromkeys(map(ord, singles), letters[0])))
    for at, letter in zip(rng.sample(range(len(word)), len(singles)), singles, strict=True):
        cells[at] = letter
    return "".join(cells)


def _without_repeats(rng: Random, letters: str, word: str) -> str:
    """Change each letter that equals the one before it."""
    changed, steps = list(word), rng.choices(range(1, len(letters)), k=len(word))
    for at in range(1, len(word)):
        if changed[at] == changed[at - 1]:
            changed[at] = letters[letters.index(changed[at]) - steps[at]]
    return "".join(changed)


def _repeated(period: str, length: int) -> str:
    return (period * (length // len(period) + 1))[:length]


def _alternating(rng: Random, letters: str, length: int) -> str:
    return _repeated(letters[:2], length)


def _palindrome(rng: Random, letters: str, length: int) -> str:
    half = random_word(rng, letters, (length + 1) // 2)
    return half + half[: length // 2][::-1]


def _long_runs(rng: Random, letters: str, length: int) -> str:
    root = math.isqrt(length) + 1
    return _repeated("".join(rng.choice(letters) * rng.randint(1, 2 * root) for _ in range(root)), length)


def _fibonacci_word(rng: Random, letters: str, length: int) -> str:
    before, word = letters[-1], letters[0]
    while len(word) < length:
        before, word = word, word + before
    return word[:length]


EXTREME_WORDS: tuple[Callable[[Random, str, int], str], ...] = (
    lambda rng, letters, length: letters[0] * length,
    _palindrome,
    _alternating,
    lambda rng, letters, length: letters[-1] * length,
    lambda rng, letters, length: _repeated(random_word(rng, letters, length // 2 or 1), length),
    lambda rng, letters, length: _repeated(letters + random_word(rng, letters, rng.randrange(4)), length),
    _long_runs,
    _mostly_one_letter,
    lambda rng, letters, length: (letters[0] * (length - 1) + letters[-1])[:length],
    _fibonacci_word,
)
