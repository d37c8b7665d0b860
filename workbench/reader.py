"""Read a judge's input file token by token, with errors that name the file, line and cause."""

import codecs
import re
from collections.abc import Sequence
from itertools import islice
from string import ascii_lowercase
from typing import BinaryIO, NoReturn

from grundy.errors import InputError

MOST_ITEMS = 50_000_000  # edges or letters in one file
MOST_BYTES = 2**31 - 1
MOST_DIGITS = 4000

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
        self._items = 0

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

    def many_integers(self, count: int, what: str, low: int, high: int) -> Sequence[int]:
        """Like `integers`, but fast. Any token that is not plainly right is left to `integer`."""
        numbers = []
        for match in islice(TOKEN.finditer(self.data, self.offset), count):
            token = match[0]
            if len(token) < 19 and token.isdigit() and low <= (number := int(token)) <= high:
                self.offset = match.end()
            else:
                number = self.integer(what, low, high)
            numbers.append(number)
        return (*numbers, *self.integers(count - len(numbers), what, low, high))

    def lowercase_words(self, count: int) -> Sequence[str]:
        """The next `count` words of a to z. Any token that is not plainly right is read singly."""
        stray = STRAY_IN_WORDS.search(self.data, self.offset)
        clean = self.data[self.offset : stray.start() if stray else None].decode()
        if stray:
            clean = clean.rstrip(ascii_lowercase)
        words = clean.split(None, count)
        self.offset += len(clean.removesuffix(words.pop() if len(words) > count else "").rstrip())
        self.count_items(sum(map(len, words)), "letters")
        return (*words, *(self._lowercase_word(number + 1, count) for number in range(len(words), count)))

    def _lowercase_word(self, number: int, count: int) -> str:
        word = self.word(f"word {number} of {count}")
        if stray := re.search("[^a-z]", word):
            self.fail(f"word {number} has {stray[0]!a}, which is not a letter from a to z")
        self.count_items(len(word), "letters")
        return word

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
