"""Guess a short formula in sums, remainders, XOR, bits and comparisons, by trying many at once on a few positions."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, permutations
from operator import and_, or_
from typing import Any, NamedTuple

import numpy as np

from grundy.discovery.guessing.guesses import Guess, tidied
from grundy.discovery.guessing.tables import AnswerBox, Cells

SAMPLED_OF_EACH_KIND, MAX_ROUNDS = 24, 8
MODULI, MAX_CONNECTED = range(2, 9), 3
MAX_NUMBERS = 8
BIT_OPERATORS, BIT_COST = "^&", 16

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "({}) ^ ({})": np.bitwise_xor,
    "({}) + ({})": np.add,
    "({}) - ({})": np.subtract,
    "({}) & ({})": np.bitwise_and,
    "min({}, {})": np.minimum,
    "({}) % ({})": lambda a, b: np.where((b > 0).all(axis=-1, keepdims=True), a % np.maximum(b, 1), -1),
}
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "({}) == ({})": np.equal,
    "({}) < ({})": np.less,
    "({}) <= ({})": np.less_equal,
    "({}) != ({})": np.not_equal,
}


class Terms(NamedTuple):
    """Expressions, each with a row of its values at the sampled positions."""

    texts: Sequence[str]
    rows: Any


def formula_guesses(box: AnswerBox) -> Iterator[Guess]:
    """Give a formula that fits the box. If it is a condition on bits, give first any that does without them."""
    if not len(box.points) or len(box.names) > MAX_NUMBERS:
        return
    guess = _fitted(box, with_bits=True)
    if not box.has_values and (not guess or _has_bits(guess.expression)) and (plain := _fitted(box, with_bits=False)):
        yield plain
    if guess:
        yield guess


def reading_cost(guess: Guess) -> int:
    """Rank a guess by its length, with a charge for each operation on bits."""
    return len(guess.expression) + BIT_COST * sum(map(guess.expression.count, BIT_OPERATORS))


def _has_bits(text: str) -> bool:
    return any(operator in text for operator in BIT_OPERATORS)


def _fitted(box: AnswerBox, with_bits: bool) -> Guess | None:
    """Fit a formula to some positions. Where the box shows it wrong, add that position and fit again."""
    points, answers, rng = box.points, box.answers, np.random.default_rng(0)
    kinds = np.flatnonzero(answers == 0), np.flatnonzero(answers), np.argsort(points.sum(axis=1))[:SAMPLED_OF_EACH_KIND]
    chosen = [int(row) for rows in kinds for row in rng.permutation(rows)[:SAMPLED_OF_EACH_KIND]]
    for _ in range(MAX_ROUNDS):
        atoms, sampled = _atoms(box.names, points[chosen], with_bits), answers[chosen]
        text = _value(atoms, sampled) if box.has_values else _condition(atoms, sampled == 0, with_bits)
        if text is None:
            return None
        wrong = box.disagreement(_function(box.names, text if box.has_values else f"not ({text})"))
        if wrong is None:
            text = _as_nim_sum(tidied(text), box.names)
            return Guess(box.has_values, text, tidied(f"({text}) == 0" if box.has_values else text))
        chosen.append(wrong)
    return None


def _as_nim_sum(text: str, names: Sequence[str]) -> str:
    """Write `a == b ^ c` as `a ^ b ^ c == 0`."""
    operands = text.replace("==", "^", 1).split(" ^ ")
    is_nim_sum = "==" in text and "^" in text and set(operands) <= set(names)
    return " ^ ".join(sorted(operands, key=names.index)) + " == 0" if is_nim_sum else text


def _function(names: Sequence[str], text: str) -> Callable[..., Any]:
    compute = eval(f"lambda {', '.join(names)}: {text}")

    def total(*numbers: int) -> Any:
        try:
            return compute(*numbers)
        except ZeroDivisionError:
            return None

    return total


def _atoms(names: Sequence[str], points: Cells, with_bits: bool) -> Terms:
    """Give the small expressions that formulas are put together from, each with different values."""
    listed = ", ".join(names)
    texts = ["0", "1", *names, "2", "3"]
    for name in names:
        texts += [f"{name} + 1", f"{name} - 1", f"2 * {name}", f"{name} // 2", f"{name} & -{name}"]
        texts += [f"{name} % {modulus}" for modulus in MODULI[: len(MODULI) if len(names) <= 3 else 2]]
    if len(names) > 1:
        texts += [" ^ ".join(names), " + ".join(names), f"max({listed})", f"min({listed})", f"max({listed}) <= 1"]
        texts += [" ^ ".join(names[start::2]) for start in (0, 1)]
        texts += [" ^ ".join(f"{name} {part}" for name in names) for part in ("// 2", *(f"% {m}" for m in MODULI))]
    for a, b in combinations(names, 2) if len(names) <= 4 else ():
        texts += [f"{a} + {b}", f"{a} - {b}", f"abs({a} - {b})", f"{a} + {b} + 1", f"{b} - {a}", f"{a} ^ {b}"]
    texts += [f"{a} - {b} - 1" for a, b in permutations(names, 2) if len(names) <= 4]
    for (i, a), (j, b) in combinations(enumerate(names), 2) if len(names) == 3 else ():
        if (points[:, i] + points[:, j]).all():
            texts.append(f"{names[3 - i - j]} % ({a} + {b})")
    texts = [text for text in texts if with_bits or not _has_bits(text)]
    compute = eval(f"lambda {listed}: ({', '.join(texts)},)")
    rows = np.array([compute(*point) for point in points.tolist()], np.int64).T
    first = {row.tobytes(): index for index, row in reversed(list(enumerate(rows)))}
    return Terms([texts[index] for index in sorted(first.values())], rows[sorted(first.values())])


def _pairs(atoms: Terms, patterns: dict[str, Callable[[Any, Any], Any]]) -> Iterator[tuple[Callable[[int], str], Any]]:
    """For each pattern, give its rows on all pairs of atoms, and a function from a row's index to its text."""
    for pattern, operation in patterns.items():

        def text(index: int, pattern: str = pattern) -> str:
            return pattern.format(*(atoms.texts[each] for each in divmod(index, len(atoms.texts))))

        yield text, operation(atoms.rows[:, None], atoms.rows[None, :]).reshape(-1, atoms.rows.shape[1])


def _value(atoms: Terms, values: Cells) -> str | None:
    found = []
    for text, rows in [(atoms.texts.__getitem__, atoms.rows), *_pairs(atoms, OPERATIONS)]:
        found += [text(int(index)) for index in np.flatnonzero((rows == values).all(axis=1))[:20]]
        if values.max() + 1 in MODULI:
            matches = np.flatnonzero((rows % (values.max() + 1) == values).all(axis=1))[:20]
            found += [f"({text(int(index))}) % {values.max() + 1}" for index in matches]
    return min((each for each in found if "<=" not in each), key=lambda each: len(tidied(each)), default=None)


def _condition(atoms: Terms, is_lost: Any, with_bits: bool) -> str | None:
    """Find a comparison that holds just at the lost positions, or a few joined by `and` or by `or`."""
    tests = list(_pairs(atoms, COMPARISONS))
    for text, rows in _pairs(atoms, OPERATIONS) if with_bits else ():
        tests.append((lambda index, text=text: f"({text(index)}) == 0", rows == 0))  # type: ignore[misc]
    everything, wanted = (1 << len(is_lost)) - 1, _bits(is_lost)
    wider: dict[int, str] = {}  # tests that hold at every lost position, by the others at which they fail
    narrower: dict[int, str] = {}  # tests that hold at no won position, by where they hold
    for text, rows in tests:
        for kept, fit, flip in (
            (wider, rows[:, is_lost].all(axis=1), everything),
            (narrower, ~rows[:, ~is_lost].any(axis=1), 0),
        ):
            indices = np.flatnonzero(fit & rows.any(axis=1) & ~rows.all(axis=1))
            for index, packed in zip(
                indices.tolist(), np.packbits(rows[indices], axis=1, bitorder="little"), strict=True
            ):
                bits = int.from_bytes(packed.tobytes(), "little") ^ flip
                kept[bits] = min(kept.get(bits) or text(index), text(index), key=_length)
    joined = [_cover(wider, wanted ^ everything, " and "), _cover(narrower, wanted, " or ")]
    return min(filter(None, joined), key=_length, default=None)


def _length(text: str) -> tuple[int, bool]:
    return len(text) - text.count("(") * 2, text.startswith(("(0)", "(1)"))


def _bits(flags: Any) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _cover(tests: dict[int, str], wanted: int, connective: str) -> str | None:
    """Pick tests that between them account for all the wanted positions, the most useful first."""
    picked: list[int] = []
    while tests and len(picked) < MAX_CONNECTED and (left := wanted & ~reduce(or_, picked, 0)):
        picked.append(max(tests, key=lambda bits: (and_(bits, left).bit_count(), -_length(tests[bits])[0])))
    return connective.join(f"({tests[bits]})" for bits in picked) if reduce(or_, picked, 0) == wanted else None


XOR_OF = "reduce(xor, {}, 0)"


def list_guesses(name: str, has_values: bool) -> Iterator[Guess]:
    """Give the usual rules for a list of heaps: the XOR or the parity of all of them, or of every second one."""
    groups = [name, *(f"{name}[{part}]" for part in ("::2", "1::2", "::-2", "-2::-2"))]
    groups += [f"(x % {modulus} for x in {group})" for modulus in MODULI for group in groups[:3]]
    values = [*map(XOR_OF.format, groups), *(f"sum({name}) % {modulus}" for modulus in MODULI)]
    for value in values:
        yield Guess(has_values, value if has_values else f"{value} == 0", f"{value} == 0")
    if not has_values:
        yield Guess(False, f"{XOR_OF.format(name)} == all(x <= 1 for x in {name})")
        yield from (Guess(False, f"sum({name}) % {modulus} == 1") for modulus in MODULI)
