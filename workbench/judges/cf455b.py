"""Codeforces 455B, "A Lot of Games": a match of k rounds of adding letters to a prefix."""

from collections.abc import Iterable
from random import Random

from grundy.games.word_match.game import WordMatchGame
from grundy.games.word_match.inputs import extreme_matches, random_match
from grundy.games.word_match.matches import Match
from grundy.games.word_match.reading import read_words
from grundy.inputs.reader import MAX_ITEMS, Reader
from grundy.model.game import Problem

MAX_LETTERS, MAX_ROUNDS = 10**5, 10**9


class LotOfGames(WordMatchGame, Problem[Match]):
    name = "cf455b"
    floor_size = 6
    largest = MAX_LETTERS

    def read(self, reader: Reader) -> Match:
        words = reader.integer("the number of words", high=MAX_ITEMS)
        rounds = reader.integer("k, the number of rounds,", low=1)
        return Match(read_words(reader, words), rounds)

    def write(self, position: Match) -> str:
        return "".join(f"{line}\n" for line in (f"{len(position.words)} {position.rounds}", *position.words))

    def breach(self, position: Match) -> str | None:
        if not position.words:
            return "no words"
        if position.letters > MAX_LETTERS:
            return "more than 1e5 letters"
        return "k over 1e9" if position.rounds > MAX_ROUNDS else None

    def illegal_positions(self) -> Iterable[Match]:
        yield from (Match(("a",), rounds) for rounds in (2**31, 2**31 + 1, 10**18, 10**18 + 1))
        yield from (Match(("a" * letters,), 1) for letters in (2 * MAX_LETTERS, 2 * MAX_LETTERS + 1))

    def random(self, size: int, rng: Random) -> Match:
        return random_match(rng, size, MAX_ROUNDS)

    def extremes(self, size: int) -> Iterable[Match]:
        return extreme_matches(size, MAX_ROUNDS)


PROBLEM = LotOfGames()
