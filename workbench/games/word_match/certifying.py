"""Hold the solver's answer for a word match to a certificate that the proved check accepts.

The check gets its own copy of the words, which is made here before the solver runs and by none of the solver's code.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from grundy.games.word_match.matches import Match
from grundy.model.answer import Answer
from grundy.model.errors import CertificateError
from grundy.proofs.word_match import check
from grundy.solver.word_match.certificate import make_certificate
from grundy.solver.word_match.rounds import Round
from grundy.solver.word_match.steps import first_wins_match

LARGE_CERTIFICATE = 150_000  # letters and words, from which loading the compiled code pays


def certified_answer(match: Match, solve: Callable[[Match], Answer]) -> Answer:
    """Give what `solve` answers if an accepted certificate establishes just that, and else raise CertificateError."""
    is_large = hasattr(match.words, "letters") or match.letters + len(match.words) >= LARGE_CERTIFICATE
    words = words_as_arrays(match.words) if is_large else words_as_lists(match.words)
    answer = solve(match)
    certificate = (compiled_certificate if is_large else plain_certificate)(words, match.solve_round())
    if not (passes_compiled if is_large else check.passes)(words, certificate):
        raise CertificateError("the solver's trie, or what it says can be forced there, fails the check on these words")
    _, winning, losing = certificate
    can_win, can_lose = bool(check.starter_can_force(winning)), bool(check.starter_can_force(losing))
    if answer != Answer(first_wins_match(can_win, can_lose, match.rounds), can_win=can_win, can_lose=can_lose):
        raise CertificateError("the solver's answer is not the one that its certificate establishes")
    return answer


def words_as_lists(words: Sequence[str]) -> check.Words:
    bounds = tuple(accumulate(map(len, words), initial=0))
    return tuple(map(ord, "".join(words))), bounds[:-1], bounds[1:]


def words_as_arrays(words: Any) -> check.Words:
    """Give the words as arrays that cannot be written to. Those from a large file are already packed."""
    import numpy as np

    arrays: Any
    if hasattr(words, "letters"):
        arrays = words.text.copy(), words.starts.copy(), words.stops.copy()
    else:
        bounds = np.fromiter(accumulate(map(len, words), initial=0), np.int64, len(words) + 1)
        arrays = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), "<i4"), bounds[:-1], bounds[1:]
    for array in arrays:
        array.flags.writeable = False
    letters, starts, stops = arrays
    return letters, starts, stops


def plain_certificate(words: check.Words, solved: Round) -> check.Certificate:
    return make_certificate(*words, *solved.trie, solved.can_win, solved.can_lose)


def compiled_certificate(words: check.Words, solved: Round) -> check.Certificate:
    import numpy as np

    from grundy.compiled.jit import run_compiled

    parent: Any = np.asarray(solved.trie.parent).astype(np.int32, copy=False)
    letter: Any = np.asarray(solved.trie.letter).astype(np.int32, copy=False)
    can_win: Any = np.asarray(solved.can_win, np.bool_)
    can_lose: Any = np.asarray(solved.can_lose, np.bool_)
    return run_compiled(make_certificate, *words, int(solved.trie.nodes), parent, letter, can_win, can_lose)


def passes_compiled(words: check.Words, certificate: check.Certificate) -> bool:
    from grundy.compiled.jit import run_compiled

    return run_compiled(check.passes, words, certificate)
