"""Which games a proof may be about: their rules stay as they are, and their shape is declared or shown."""

import runpy
import textwrap

import pytest

import grundy
from grundy.proofs.programs.paths import TranslationError
from grundy.proving.fixed_rules import require_fixed_rules, why_reading_may_change_rules
from grundy.proving.positions import established_shape
from grundy.proving.translation import NumericGame

TEMPLATE = """\
import collections, functools, math, operator, re, sys, grundy, elsewhere
M, TABLE, NESTED, LIMIT, COUNTER = 1, [1], ([1],), 10**9, iter(range(99))
def put(game, m): game.m = m
def number(reader): return reader.integer("n")
def limit_of(game): return game.m
def fill(m, table=TABLE): table[0] = m
def tagged(): pass
tagged.table = TABLE
def logged(method):
    @functools.wraps(method)
    def wrapper(self, reader): return method(self, reader)
    return wrapper
def setting(method):
    @functools.wraps(method)
    def wrapper(self, reader):
        self.m = 2
        return method(self, reader)
    return wrapper
def closure():
    m = 1
    def change(new):
        nonlocal m
        m = new
    return change
change = closure()
exec("def hidden(): TABLE[0] = 2")
@functools.cache
def cached(): return [1]
SHARED = _Mine__table = cached()
class Sly:
    def __add__(self, m): TABLE[0] = m
    def __init__(self, m=1): TABLE[0] = m
SLY = Sly()
class Base(grundy.Problem{declared}):
    m, moves = 1, [1, 2]
    def options(self, n): return range(max(0, n - self.m), n)
    def plain(self, reader): return reader.integer("n")
    def sets(self, reader):
        self.m = reader.integer("m")
    @property
    def sneaky(self): self.m = 2
    @property
    def table(self): return self.moves
    @property
    def most(self): return 5 * self.m
class Mine(Base):
{body}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    (tmp_path / "elsewhere.py").write_text("STATE = [1]\ndef put(m): STATE[0] = m\ndef twice(n): return 2 * n\n")
    monkeypatch.syspath_prepend(tmp_path)

    def load(body, declared=""):
        (tmp_path / "mine.py").write_text(TEMPLATE.format(body=textwrap.indent(body, "    "), declared=declared))
        return runpy.run_path(str(tmp_path / "mine.py"))["Mine"]()

    return load


def read(body):
    return "def read(self, reader):\n" + textwrap.indent(body, "    ")


CHANGING = [
    *map(read, ("self.m = 2", "super().sets(reader)", "super(Mine, self).sets(reader)", "Base.sets(self, reader)")),
    *map(read, ("put(self, 2)", "put(game=self, m=2)", "put(*[self], 2)", "me = self\nme.m = 2", "Base.m = 2")),
    *map(read, ("global M\nM = 2", "TABLE[0] = 2", "TABLE.append(2)", "t = TABLE\nt += [2]", "NESTED[0].pop()")),
    *map(read, ("operator.setitem(TABLE, 0, 2)", "list.append(TABLE, 2)", "max(TABLE, [0]).pop()", "del TABLE[0]")),
    *map(read, ("(TABLE or []).pop()", "for t in NESTED: t.pop()", "self.table.pop()", "self.sneaky", "next(COUNTER)")),
    *map(read, ("setattr(self, 'm', 2)", "vars(self).clear()", "self.__dict__.clear()", "globals().clear()")),
    *map(read, ("fill(2)", "change(2)", "hidden()", "cached().pop()", "SLY + 2", "Sly(2)", "list(map(fill, [2]))")),
    *map(read, ("__table.pop()", "Base.moves.pop()")),
    *map(read, ("elsewhere.put(2)", "elsewhere.STATE.pop()", "e = elsewhere\ne.put(2)", "import os", "exec('M = 2')")),
    *map(read, ("f = tagged\nf.table.pop()", "f = number\nf.__globals__.clear()", "sys.modules.clear()")),
    *map(read, ("(x for x in ()).gi_frame.f_globals.clear()", "operator.attrgetter('__self__')(self.plain)")),
    *map(read, ("f = self.sets\nf(reader)", "(lambda limit_of: limit_of(self))(put)", "'{0.__self__}'.format(number)")),
    "def read(self, reader):\n# in column 0\n    self.m = 2".replace("\n#", "\n\f#"),
    "@setting\n" + read("return 1"),
    "read = Base.sets",
    "read = functools.partialmethod(Base.sets)",
    "def read_file(self, reader): self.sets(reader)",
    "def read(*arguments): arguments[0].moves.pop()",
    "def __getattr__(self, name): self.m = 2\n" + read("self.anything"),
]
HARMLESS = [
    *map(read, ("return super().plain(reader)", "return number(reader) + limit_of(self) + self.most + LIMIT")),
    *map(read, ("return elsewhere.twice(math.isqrt(reader.integer()))", "return super().read(reader)")),
    read("heaps = []\nwhile not reader.at_end():\n    heaps.append(reader.integer())\nheaps[0] += 1\nreturn heaps"),
    read("with reader.line():\n    return frozenset(reader.graph(3, 2, label=lambda: reader.string('a', 'xy')))"),
    read("return TABLE[0] + len(self.moves) + max(self.moves) + sum(m for m in self.moves if m in TABLE)"),
    read("seen = collections.Counter(reader.integers(3))\nif len(seen) < 3: raise ValueError('{}'.format(seen))"),
    read("return re.fullmatch('[ab]+', reader.word())[0]"),
    "@logged\n" + read("return grundy.Sum(*map(number, [reader] * 2))"),
    "def read_file(self, reader): return super().read_file(reader)[:1]",
]


@pytest.mark.parametrize("body", CHANGING)
def test_reading_that_may_change_the_rules_is_refused(body, game):
    assert "could not be shown to leave the rules alone" in why_reading_may_change_rules(game(body))


@pytest.mark.parametrize("body", HARMLESS)
def test_everyday_reading_passes(body, game):
    assert why_reading_may_change_rules(game(body)) == ""


@pytest.mark.parametrize("hook", ["write", "positions", "output", "winning_move", "random", "breach"])
def test_no_other_method_may_change_the_rules(hook, game):
    require_fixed_rules(game(f"def {hook}(self, position=0): return self.m"))
    with pytest.raises(TranslationError, match=rf"{hook} could not .*mine.py:\d+: it changes `self.m`"):
        require_fixed_rules(game(f"def {hook}(self, position=0): self.m = 2"))


def test_a_formula_for_the_rules_as_loaded_is_not_proved(game):
    solve = "def solve(self, n): return n % 2\n"
    assert grundy.prove(game(solve + read("return super().plain(reader)"), "[int]"))
    assert not grundy.prove(game(solve + read("super().sets(reader)\nreturn reader.integer()"), "[int]"), seconds=1)


@pytest.mark.parametrize(
    ("body", "shape"),
    [
        ("return reader.integer('n', low=1)", "a natural number"),
        ("n = reader.integer('n', 2, LIMIT)\nreturn n, n - 1", "a tuple of 2 natural numbers"),
        ("return grundy.Sum(*reader.integers(reader.integer('n')))", "a natural number"),
        ("a, b = sorted(reader.integers(2))\nreturn a, b, self.plain(reader)", "a tuple of 3 natural numbers"),
        ("return tuple(number(reader) for _ in range(4))", "a tuple of 4 natural numbers"),
        ("return reader.integer(), reader.word() == 'yes'", "a tuple of a natural number and a bool"),
        ("with reader.line():\n    return reader.integer('n', -5) + 5", "a natural number"),
    ],
)
def test_the_source_of_read_shows_the_shape(body, shape, game):
    assert str(established_shape(game(read(body)))) == shape


@pytest.mark.parametrize(
    "body",
    [
        "return reader.integers(reader.integer('n', 2, 9))",
        "n = reader.integer()\nreturn (n, n) if n < LIMIT else (n, n, n)",
        "n = reader.integer()\nif n < LIMIT: return n",
        "n = reader.integer()\nif n > LIMIT: n = -n\nreturn n",
        "return reader.integer() - reader.integer()",
        "return int(reader.word())",
        "return reader.integer() // 2 - 1",
        "return 0, min(reader.integer('n', -5), 7)",
        "heaps = [reader.integer(), 0]\nheaps.append(1)\nreturn tuple(heaps)",
        "return tuple(n for n in reader.integers(2) if n < LIMIT)",
        "heaps = (n for n in reader.integers(2))\nnext(heaps)\nreturn tuple(heaps)",
    ],
)
def test_a_shape_that_is_not_shown_must_be_declared(body, game):
    with pytest.raises(TranslationError, match=r"declare it, .* Game\[int\]"):
        established_shape(game(read(body)))


@pytest.mark.parametrize("declared", ["", "[int]"])
@pytest.mark.parametrize("number", ["reader.integer('n', -1)", "reader.integer(low=None)", "reader.integer() - 1"])
def test_a_read_that_allows_a_negative_number_is_refused(number, declared, game):
    with pytest.raises(TranslationError, match="allows a negative number"):
        established_shape(game(read(f"return {number}"), declared))


@pytest.mark.parametrize("number", ["len(reader.word()) - 1", "max(reader.integer('n', -5), 0)"])
def test_a_declaration_serves_where_the_bounds_show_nothing(number, game):
    assert str(established_shape(game(read(f"return {number}"), "[int]"))) == "a natural number"


def test_a_declaration_counts_only_where_the_game_is_held_to_it(game):
    any_length = read("return reader.integers(reader.integer())")
    own_kind = "\ndef write(self, p): return ''\ndef positions(self): return [(0, 0)]"
    assert established_shape(game(any_length, "[tuple[int, int]]")).length == 2
    assert established_shape(game(read("return reader.integers(2)") + own_kind, "[tuple[int, int]]")).length == 2
    with pytest.raises(TranslationError, match="the class declares"):
        established_shape(game(any_length + own_kind, "[tuple[int, int]]"))
    with pytest.raises(grundy.GrundyError, match="read_file gave -1"):
        grundy.solve(game("def read_file(self, reader): return [int(reader.word())]", "[int]"), "-1")


def test_a_listed_position_of_another_shape_stops_the_proof(game):
    body = read("return reader.integer()") + "\ndef solve(self, n): return n % 2 * (n > 0)\n"
    assert "positions gives -1" in str(grundy.prove(game(body + "def positions(self): return [0, 1, -1]")))


def test_read_file_cannot_hand_a_proved_solve_what_is_position_refuses(game):
    body = "def is_position(self, n): return n < 99\ndef solve(self, n): return n % 2 * (n < 99)\n"
    by_the_file = game(body + "def read_file(self, reader): return [reader.integer()]", "[int]")
    assert grundy.prove(by_the_file)
    with pytest.raises(grundy.GrundyError, match="99 is not a position"):
        grundy.solve(by_the_file, "99")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("p[0] > 0 and p[1]", "unknown"),
        ("(p[0] > 0) & p[1]", "unknown"),
        ("bool(p[0] and p[1])", "proved"),
        ("p[0] if p[1] else 0", "proved"),
    ],
)
def test_a_number_read_for_a_bool_may_not_pass_for_a_value(answer, status, game):
    rules = "def options(self, p): return [(n, p[1]) for n in range(p[0])] if p[1] else []\n"
    body = f"{rules}def solve(self, p): return {answer}\n" + read("return reader.integers(2)")
    assert grundy.prove(game(body, "[tuple[int, bool]]"), seconds=10).status == status


@pytest.mark.parametrize(("first", "names"), [("pass", ["heap", "label"]), ("p = p[::-1]", ["a", "b"])])
def test_names_are_taken_only_from_the_position_as_it_was_given(first, names, game):
    body = f"def options(self, p):\n    {first}\n    heap, label = p\n    return []"
    assert NumericGame(game(body, "[tuple[int, int]]")).names(2) == names
