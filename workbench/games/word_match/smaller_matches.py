"""Matches one step smaller, the biggest steps first. The last of them each take out a single letter."""

from collections.abc import Iterator

from grundy.games.word_match.matches import Match
from grundy.inputs.order import doublings, shorter, smaller_numbers, stretches


def smaller_matches(match: Match) -> Iterator[Match]:
    """Give smaller matches. A short one comes with both parities of k, as losing a letter often flips the fault's."""
    for smaller in _match_steps(match):
        yield smaller
        if smaller.letters < match.letters <= 12:
            yield from (Match(smaller.words, rounds) for rounds in (1, 2))


def _match_steps(match: Match) -> Iterator[Match]:
    words, rounds = tuple(match.words), match.rounds
    yield from (Match(words, fewer) for fewer in (1, 2, 3) if fewer < rounds)
    for length in doublings(max(len(words), *map(len, words)) if words else 0):
        yield Match(tuple(word[:length] for word in words[:length]), rounds)
    yield Match(tuple("a" * len(word) for word in words), rounds)
    yield from (Match(fewer_words, rounds) for fewer_words in shorter(words))
    for gap in stretches(max(map(len, words), default=0)):
        cut = [word[: gap.start] + word[gap.stop :] for word in words]
        yield Match(tuple(filter(None, cut)), rounds)
        if len(gap) > 1:  # an even number of letters keeps who moves last
            cut = [word[: gap.start + len(gap) % 2] + word[gap.stop :] for word in words]
            yield Match(tuple(filter(None, cut)), rounds)
    for index, word in enumerate(words):
        for gap in stretches(len(word)):
            if rest := word[: gap.start] + word[gap.stop :]:
                yield Match((*words[:index], rest, *words[index + 1 :]), rounds)
    letters = sorted(set("".join(words)))
    first_letters = str.maketrans({letter: chr(ord("a") + index) for index, letter in enumerate(letters)})
    yield Match(tuple(word.translate(first_letters) for word in words), rounds)
    yield Match(tuple(sorted(words)), rounds)
    yield from (Match(words, fewer) for fewer in smaller_numbers(rounds, least=1))
