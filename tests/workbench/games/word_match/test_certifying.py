"""A right answer to a word match is certified, and a wrong one never is."""

import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from grundy.brute.word_match.tries import tries
from grundy.games.word_match import certifying
from grundy.games.word_match.compiled import PackedWords
from grundy.games.word_match.game import WordMatchGame
from grundy.games.word_match.inputs import extreme_words, random_words
from grundy.games.word_match.matches import Match
from grundy.model.errors import CertificateError
from grundy.proofs.word_match import check

GAME = WordMatchGame()
ODD_LISTS = [(), ("",), ("", "a", ""), ("ab", "a", "ab"), ("\U0010ffff\0", "\ud800", "\u0161b", "a", "\U00010061")]
SMALL_LISTS = [*ODD_LISTS, *(words for edges in range(1, 5) for words in tries(edges))]
SOLVE_ROUND = Match.solve_round


@pytest.fixture(params=["plain", "compiled"])
def path(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(certifying, "LARGE_CERTIFICATE", 0)
    return request.param


def searched(match):
    return replace(GAME.searcher().search(match).answer, move=None)


def as_arrays(parts):
    return tuple(np.array(part, np.int32) if type(part) is list else as_arrays(part) for part in parts)


def corruptions(numbers):
    """Change the list in place, in one way after another, and leave it as it was."""
    original = list(numbers)
    for index, entry in product(range(len(original)), (*range(-2, 6), 97, 98, 2**31 - 1, -(2**31))):
        numbers[:] = [*original[:index], entry, *original[index + 1 :]]
        yield
    for numbers[:] in ([], original[1:], original[:-1], [*original, 0], original * 2, original[::-1]):
        yield
    numbers[:] = original


def test_right_answers_are_certified(path):
    rng = Random(0)
    small = [*ODD_LISTS, *(words for edges in range(1, 8) for words in tries(edges))]
    wide = [tuple(chr(rng.randrange(0x1000)) * rng.randint(1, 3) for _ in range(500))]
    for words in [*small, *wide, *extreme_words(300), *(random_words(rng, letters) for letters in range(1, 100))]:
        match = Match(words, rng.randint(1, 4))
        assert GAME.certify(match) == searched(match)


def test_words_that_stay_in_a_file_are_certified():
    packed, _ = PackedWords.read(bytearray(b" ab  b\nabc "), 0, 3)
    assert GAME.certify(Match(packed, 2)) == searched(Match(("ab", "b", "abc"), 2))


def test_a_corrupt_certificate_never_passes_with_a_wrong_answer(path):
    passes = check.passes if path == "plain" else lambda words, c: certifying.passes_compiled(words, as_arrays(c))
    for listed in SMALL_LISTS:
        match = Match(listed, 1)
        right = searched(match)
        certificate = certifying.plain_certificate(certifying.words_as_lists(listed), match.solve_round())
        words = (certifying.words_as_lists if path == "plain" else certifying.words_as_arrays)(listed)
        for numbers in (numbers for part in certificate for numbers in part):
            for _ in corruptions(numbers):
                if passes(words, certificate):
                    assert tuple(map(check.starter_can_force, certificate[1:])) == (right.can_win, right.can_lose)
        assert passes(words, certificate)


def test_words_that_do_not_fit_their_letters_never_crash_the_check():
    words = tuple(map(list, certifying.words_as_lists(("ab", "b"))))
    certificate = certifying.plain_certificate(words, Match(("ab", "b"), 1).solve_round())
    for numbers in words:
        assert {check.passes(words, certificate) for _ in corruptions(numbers)} == {False, True}


def test_a_solver_with_a_corrupt_trie_or_ability_is_rejected(path, monkeypatch):
    match = Match(("abc", "b", "ac"), 2)
    solved, right = match.solve_round(), searched(match)
    monkeypatch.setattr(Match, "solve_round", lambda _: solved)
    for numbers in (solved.trie.parent, solved.trie.letter):
        original = numbers[1 : solved.trie.nodes]
        for _ in corruptions(numbers):
            if numbers[1 : solved.trie.nodes] != original:
                with pytest.raises(CertificateError):
                    certifying.certified_answer(match, lambda _: right)
    for flags, node in product((solved.can_win, solved.can_lose), range(solved.trie.nodes)):
        flags[node] = not flags[node]
        with pytest.raises(CertificateError):
            GAME.certify(match)
        flags[node] = not flags[node]
    assert GAME.certify(match) == right


@pytest.mark.parametrize(
    "misread",
    [
        lambda words: [word[:32] for word in words],
        lambda words: words[:-1],
        lambda words: [*words, "zz"],
        lambda words: ["".join(chr(ord(letter) % 256) for letter in word) for word in words],
    ],
)
def test_a_solver_that_misreads_the_words_is_rejected_even_if_its_answer_is_right(path, monkeypatch, misread):
    match = Match(("a" * 34, "\u0162b", "cc"), 1)
    monkeypatch.setattr(Match, "solve_round", lambda match: SOLVE_ROUND(Match(misread(match.words), 1)))
    assert GAME.solve(match) == searched(match)
    with pytest.raises(CertificateError, match="fails the check"):
        GAME.certify(match)


@pytest.mark.parametrize("field", ["first_wins", "can_win", "can_lose"])
def test_an_answer_that_differs_from_its_certificate_is_rejected(field):
    match = Match(("a", "bb"), 2)
    with pytest.raises(CertificateError, match="not the one"):
        certifying.certified_answer(match, lambda _: replace(GAME.solve(match), **{field: False}))


def test_certifying_a_small_match_loads_no_heavy_library():
    code = (
        "import sys; from grundy.games.word_match.game import Match, WordMatchGame; "
        "WordMatchGame().certify(Match(('ab',), 1)); "
        "assert not {'z3', 'numpy', 'grundy.proofs.logic.kernel'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
