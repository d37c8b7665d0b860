"""Read the words of a match."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from grundy.games.word_match.matches import count_letters
from grundy.inputs.reader import Reader

STRAY_IN_WORDS = re.compile(rb"[^a-z\s]")


def read_words(reader: Reader, count: int) -> Sequence[str]:
    """Read the next `count` words of a to z."""
    words: Sequence[str]
    if reader.is_large:
        from grundy.games.word_match.compiled import PackedWords

        words, reader.offset = PackedWords.read(reader.data, reader.offset, reader.capped(count))
    else:
        words = _clean_words(reader, reader.capped(count))
    reader.count_items(count_letters(words), "letters")
    if len(words) < count:
        stray = reader.word(f"word {len(words) + 1} of {count}").lstrip(ascii_lowercase)[0]
        reader.fail_format(f"word {len(words) + 1} has {stray!a}, which is not a letter from a to z")
    return words


def _clean_words(reader: Reader, most: int) -> tuple[str, ...]:
    """Read up to `most` words, and stop before any that has a stray character."""
    stray = STRAY_IN_WORDS.search(reader.data, reader.offset)
    clean = reader.data[reader.offset : stray.start() if stray else None].decode()
    if stray:
        clean = clean.rstrip(ascii_lowercase)
    words = clean.split(None, most)
    reader.offset += len(clean.removesuffix(words.pop() if len(words) > most else "").rstrip())
    return tuple(words)
