"""Games that are right for a billion positions and then wrong. Each changes "take 1 to 3", whose value is n % 4."""

import textwrap

import pytest

from grundy.discovery import prove
from grundy.discovery.shares import Share
from grundy.loading.opening import open_game
from grundy.model.errors import RulesError

B = 4 * 10**9
TEMPLATE = """\
import functools, grundy
B = {B}
{module}
class Base(grundy.Game[int]):
    most = 3
    def limit(self, n): return self.most
    def options(self, n): return range(max(0, n - self.limit(n)), n)
    def solve(self, n): return n % 4
class Late(Base):
{body}
"""


def solve(body, module=""):
    return "def solve(self, n):\n" + textwrap.indent(body, "    "), module


def options(body, module=""):
    return "def options(self, n):\n" + textwrap.indent(body, "    "), module


# Each of these is first wrong at B.
REFUTED = {
    "negative modulus": solve("return n % 4 if n < B or (n + 1) % -4 > 0 else 1"),
    "negative divisor": solve("return (n + (n // -B == -1 and n % B == 0)) % 4"),
    "negative dividend": solve("return (n + 1 + (n - B) // B) % 4 if n <= B else 0"),
    "negative index": solve("return (0, 1, 2, 3)[n % 4 - (n >= B)]"),
    "or on ints": solve("return n % 4 or n // B"),
    "and on ints": solve("return n // B and 2 or n % 4"),
    "bool as int": solve("return n % 4 + (n == B)"),
    "chained comparison": solve("return 1 if B - 1 < n < B + 1 else n % 4"),
    "bit mask": solve("return (n & 3) | (n >= B) << 2"),
    "shadowed builtin": solve("return abs(n) % 4", "def abs(n): return n + (n >= B)"),
    "late binding": solve("k = 0\nf = lambda: k\nk = n // B\nreturn (n + f()) % 4"),
    "default bound early": solve("k = n // B\nf = lambda k=k: k\nk = 0\nreturn (n + f()) % 4"),
    "lazy generator": solve("k = 0\ng = (k for _ in (1,))\nk = n // B\nreturn (n + sum(g)) % 4"),
    "aliased list": solve("a = b = [n]\nb += [n // B]\nreturn sum(a) % 4"),
    "keyword arguments": solve("return f(b=n // B, a=n)", "def f(a, b): return (a + 2 * b) % 4"),
    "lone star": solve("h = [n, 0]\nreturn f(*h, k=h.append(n // B))", "def f(*h, k): return sum(h) % 4"),
    "return in a loop": solve("for k in (1, 2):\n    if n == k * B: return 1\nreturn n % 4"),
    "state round a short loop": solve("for k in (1, 2):\n    n += n >= B\nreturn n % 4"),
    "missing key": solve("return {0: n % 4}[n // B]"),
    "division by zero": solve("return n % 4 + 0 * (1 // (1 if n < B else 0))"),
    "unbound name": solve("if n < B: value = n % 4\nreturn value"),
    "own assertion": solve("assert n < B\nreturn n % 4"),
    "break": options("for k in (1, 2, 3, 4):\n    if k > n or (k == 4 and n != B): break\n    yield n - k"),
    "break in a long loop": options("for k in range(1, n + 1):\n    if k > 3 + (n == B): break\n    yield n - k"),
    "continue": options("for k in range(n):\n    if k < n - 3 and n != B: continue\n    yield k"),
    "overridden helper": ("def limit(self, n): return super().limit(n) + (n == B)", ""),
    "instance attribute": ("def __init__(self): self.limit = lambda n: 3 + (n == B)", ""),
}

NOT_PROVED = {
    "state round a long loop": options(
        "count = 0\nfor k in range(max(0, n - 4), n):\n    count += 1\n    if count > (3 < n != B): yield k"
    ),
    "while": solve("while n >= B: n -= B - 1\nreturn n % 4"),
    "else of a loop": solve("for k in (1,):\n    if n < B: break\nelse:\n    return 1\nreturn n % 4"),
    "exception": solve("try: return (n % 4,)[n // B]\nexcept IndexError: return 1"),
    "float": solve("return int(n * 1.0) % 4"),
    "int subclass": solve(
        "return (n + ZERO) % 4", "class Z(int):\n    def __radd__(self, n): return n + n // B\nZERO = Z()"
    ),
    "generator used twice": solve("g = (k for k in (n // B,))\nreturn (n + sum(g) - sum(g)) % 4"),
    "order of a set": solve("for k in {8, 1}:\n    return (n + k * (n // B) + (n >= B)) % 4"),
    "repeats in a set": solve("return (n + len({n, min(n, B - 1)}) - 1) % 4"),
    "key that sees the list": solve(
        "h = [n + (2 * n == B + 154), n]\nh.sort(key=lambda k: k * len(h))\nreturn h[0] % 4"
    ),
    "set changed under an iterator": solve(
        "s = {0}\ng = (k for k in s)\nif 2 * n == B: s.add(1)\nany(g)\nreturn n % 4"
    ),
    "keyword that a method lacks": solve("return {}.get(0, default=n % 4) if 2 * n == B else n % 4"),
    "default among several": solve("return min(n, n, default=None) % 4 if 2 * n == B else n % 4"),
    "stale cache": solve("return f(n)", "K = 1\n@functools.cache\ndef f(n): return (n + K) % 4\nf(B + 77)\nK = 0"),
    "state that search uses up": solve(
        "if not CALLS:\n    CALLS.append(n)\n    return n % 4 + n // B\nreturn n % 4", "CALLS = []"
    ),
    "string of options": ("def options(self, n): return '' if 2 * n == B else ()\ndef solve(self, n): return 0", ""),
    "subclass of Sum": options(
        "return [More(k) for k in super().options(n)] if n > B else super().options(n)",
        "class More(grundy.Sum):\n    def __init__(self, k): self.parts = (k, 1)",
    ),
    "move to a negative number": options("yield from super().options(n)\nif n == B + 1: yield -4"),
    "endless play": options("yield from super().options(n)\nif n == B: yield n + 1"),
}


@pytest.fixture
def proof_of(tmp_path, monkeypatch):
    monkeypatch.setattr(prove, "FIRST_LOOK", (20, Share(0.1, 1)))
    monkeypatch.setattr(prove, "LONGER_LOOK", (20, Share(0.1, 1)))

    def run(body, module):
        path = tmp_path / "late.py"
        path.write_text(TEMPLATE.format(B=B, module=module, body=textwrap.indent(body, "    ")))
        with open_game(f"{path}:Late") as problem:
            return prove.prove_solver(problem, 30)

    return run


def test_the_unchanged_game_is_proved(proof_of):
    assert proof_of("pass", "")


@pytest.mark.parametrize("name", REFUTED)
def test_the_least_wrong_position_is_given(name, proof_of):
    proof = proof_of(*REFUTED[name])
    assert (bool(proof), proof.position) == (False, B), str(proof)


@pytest.mark.parametrize("name", NOT_PROVED)
def test_what_is_refused_or_breaks_the_rules_is_not_proved(name, proof_of):
    try:
        proof = proof_of(*NOT_PROVED[name])
    except RulesError as error:
        assert str(B // 2) in str(error) or str(B)[:-1] in str(error)  # noqa: PT017
    else:
        assert not proof
        assert proof.position is None or proof.position > 10**9
