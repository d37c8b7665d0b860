"""Words and matches to try a program on: random ones, awkward ones, and other spellings of a given one."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from random import Random
from string import ascii_lowercase

from grundy.games.word_match.matches import Match
from grundy.inputs.order import WRAPPING


def random_words(rng: Random, letters: int) -> tuple[str, ...]:
    """Make words that share prefixes, with exactly this many letters in all."""
    alphabet = rng.sample(ascii_lowercase, rng.choice([2, 2, 3, 5, 26]))
    longest = rng.choice([3, 6, 12, max(3, letters // 3)])
    parity = rng.choice([None, None, 0, 1])  # lengths of one parity keep big tries out of the commonest row
    words: list[str] = []
    while letters:
        length = rng.randint(1, longest)
        length = min(length + (parity is not None and length % 2 != parity), letters)
        shared = rng.choice(words)[: rng.randint(0, length)] if words else ""
        words.append(shared + "".join(rng.choices(alphabet, k=length - len(shared))))
        letters -= length
    return tuple(words)


def respell_words(rng: Random, words: Sequence[str]) -> tuple[str, ...]:
    """Give words with the same shape of trie, in other letters and another order."""
    other_letters = str.maketrans(ascii_lowercase, "".join(rng.sample(ascii_lowercase, 26)))
    return tuple(word.translate(other_letters) for word in rng.sample(words, len(words)))


def extreme_words(letters: int) -> Iterator[tuple[str, ...]]:
    """Give awkward lists of words with at most this many letters."""
    yield ("a" * letters,)
    yield ("z" * max(1, letters - 1),)
    yield ("a",) * letters
    yield tuple(letter * max(1, letters // 26) for letter in ascii_lowercase[:letters])
    yield tuple("a" * length + "b" for length in range(max(1, int((2 * letters) ** 0.5) - 1)))
    for alphabet in ("ab", ascii_lowercase):
        length = next(n for n in range(1, letters + 1) if n * len(alphabet) ** n >= letters)
        yield tuple(map("".join, islice(product(alphabet, repeat=length), letters // length)))


def random_match(rng: Random, letters: int, max_rounds: int) -> Match:
    """Make a match with exactly this many letters, and most often only a few rounds."""
    return Match(random_words(rng, letters), rng.randint(1, rng.choice([2, 3, 10, 1000, max_rounds])))


def extreme_matches(letters: int, max_rounds: int) -> Iterator[Match]:
    """Give matches with awkward words, or with a number of rounds that is at the limit or overflows a type."""
    yield from (Match(("a",), rounds) for rounds in (letters, max_rounds - letters % 2, max_rounds - 1 + letters % 2))
    if letters == 3:
        yield from (Match(("a", "bb"), n + extra) for n in WRAPPING for extra in (0, 1))
    yield from (Match(words, max_rounds - 1) for words in extreme_words(letters))
    yield Match(("a", "b" * (letters - 1) or "a"), max_rounds)
