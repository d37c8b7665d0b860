"""Read a judge's input file token by token, with errors that name the file, line and cause."""

import codecs
import re
from collections.abc import Sequence
from itertools import cycle, islice
from string import ascii_lowercase
from typing import BinaryIO, NoReturn, cast

from grundy.errors import InputError
from grundy.matches import count_letters

MOST_ITEMS = 50_000_000  # edges or letters in one file
MOST_BYTES = 2**31 - 1
MOST_DIGITS = 4000
LARGE_INPUT = 1_500_000  # bytes, from which loading the compiled code pays

Column = tuple[str, int, int | None]  # what it is, and its least and greatest value

TOKEN = re.compile(rb"\S+")
NUMBER = re.compile(rb"[+-]?[0-9]+")
STRAY_IN_WORDS = re.compile(rb"[^a-z\s]")


class Reader:
    """Tokens are separated by any white space.

    >>> reader = Reader(b"2\\n10 20")
    >>> reader.integers(reader.integer("the number of heaps"), "a heap")
    (10, 20)
    """

    def __init__(self, data: bytes | bytearray, name: str = "<input>") -> None:
        self.data, self.name = data, name
        self.offset = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
        self._items, self._is_large = 0, len(data) >= LARGE_INPUT

    @classmethod
    def from_stream(cls, stream: BinaryIO, name: str) -> "Reader":
        data = bytearray()
        while chunk := stream.read(1 << 20):
            data += chunk
            if len(data) > MOST_BYTES:
                raise InputError(f"{name}: the file is larger than the limit of 2 GiB")
        return cls(data, name)

    def at_end(self) -> bool:
        return TOKEN.search(self.data, self.offset) is None

    def word(self, what: str = "a word") -> str:
        """The next token. `what` names it in errors."""
        match = TOKEN.search(self.data, self.offset)
        if match is None:
            self.fail(f"the input ends where {what} should follow")
        self.offset = match.end()
        try:
            return match[0].decode()
        except UnicodeDecodeError:
            self.fail("this is not ASCII or UTF-8 text; save the file as UTF-8")

    def integer(self, what: str = "a number", low: int | None = 0, high: int | None = None) -> int:
        """The next token, as a whole number from `low` to `high`. None is no bound."""
        token = self.word(what)
        if not NUMBER.fullmatch(token.encode()):
            self.fail(f"{what} must be a whole number, not {quoted(token)}")
        if len(token) > MOST_DIGITS:
            self.fail(f"{what} has more than the limit of {MOST_DIGITS} digits")
        number = int(token)
        if low is not None and number < low:
            self.fail(f"{what} must be at least {low}, not {token:.40}")
        if high is not None and number > high:
            self.fail(f"{what} must be at most {high}, not {token:.40}")
        return number

    def integers(
        self, count: int, what: str = "a number", low: int | None = 0, high: int | None = None
    ) -> tuple[int, ...]:
        """The next `count` numbers."""
        return tuple(self.integer(what, low, high) for _ in range(count))

    def table(self, rows: int, *columns: Column) -> Sequence[int]:
        """Rows of numbers, one after another. Any token that is not plainly right is left to `integer`."""
        count = rows * len(columns)
        if self._is_large and (scanned := self._scan_table(count, columns)) is not None:
            return scanned
        numbers = []
        for match, (what, low, high) in zip(
            islice(TOKEN.finditer(self.data, self.offset), count), cycle(columns), strict=False
        ):
            token = match[0]
            if (
                len(token) < 19
                and token.isdigit()
                and low <= (number := int(token)) <= (number if high is None else high)
            ):
                self.offset = match.end()
            else:
                number = self.integer(what, low, high)
            numbers.append(number)
        if len(numbers) < count:
            self.integer(*columns[len(numbers) % len(columns)])  # which finds that the input ends
        return tuple(numbers)

    def _scan_table(self, count: int, columns: Sequence[Column]) -> Sequence[int] | None:
        from grundy.compiled.scanning import read_numbers

        def read_one(index: int, offset: int) -> tuple[int, int]:
            self.offset = offset
            return self.integer(*columns[index % len(columns)]), self.offset

        start = self.offset
        scanned = read_numbers(self.data, start, count, [column[1:] for column in columns], read_one)
        numbers, self.offset = scanned or (None, start)
        return cast(Sequence[int] | None, numbers)

    def lowercase_words(self, count: int) -> Sequence[str]:
        """The next `count` words of a to z."""
        words: Sequence[str]
        if self._is_large:
            from grundy.compiled.scanning import PackedWords

            words, self.offset = PackedWords.read(self.data, self.offset, count)
        else:
            words = self._clean_words(count)
        self.count_items(count_letters(words), "letters")
        if len(words) < count:
            word = self.word(f"word {len(words) + 1} of {count}")
            self.fail(
                f"word {len(words) + 1} has {word.lstrip(ascii_lowercase)[0]!a}, which is not a letter from a to z"
            )
        return words

    def _clean_words(self, most: int) -> tuple[str, ...]:
        stray = STRAY_IN_WORDS.search(self.data, self.offset)
        clean = self.data[self.offset : stray.start() if stray else None].decode()
        if stray:
            clean = clean.rstrip(ascii_lowercase)
        words = clean.split(None, most)
        self.offset += len(clean.removesuffix(words.pop() if len(words) > most else "").rstrip())
        return tuple(words)

    def count_items(self, count: int, noun: str) -> None:
        self._items += count
        if self._items > MOST_ITEMS:
            self.fail(f"the input has more than the limit of {MOST_ITEMS:,} {noun}")

    def expect_start(self) -> None:
        if self.at_end():
            self.fail("the input is empty")

    def expect_end(self) -> None:
        if not self.at_end():
            self.fail(f"too many items: {quoted(self.word())} follows the end of the data")

    def fail(self, cause: str) -> NoReturn:
        """Refuse the input, at the line of the token read last."""
        line_feeds, returns, both = (self.data.count(end, 0, self.offset) for end in (b"\n", b"\r", b"\r\n"))
        raise InputError(f"{self.name}:{1 + line_feeds + returns - both}: {cause}")


def quoted(token: str) -> str:
    return ascii(token if len(token) <= 30 else token[:30] + "...")
