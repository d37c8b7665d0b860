"""Styles in which to draw numbers. Each takes the bounds, a count, and how many of that label came before."""

from collections.abc import Sequence
from random import Random

from grundy.inputs.kind import Style
from grundy.inputs.order import special_numbers

SHORT_LIST = 3


def constant(number: int) -> Style:
    return lambda rng, low, high, count, done: [number] * count


def lowest(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    return [low] * count


def highest(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    return [high] * count


def below_highest(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    return [max(low, high - 1)] * count


def ascending(rng: Random, low: int, high: int, count: int, done: int) -> range:
    return range(low + done, low + done + count)


def descending(rng: Random, low: int, high: int, count: int, done: int) -> range:
    return range(high - done, high - done - count, -1)


def ends(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    return rng.choices([low, high, high - 1], k=count)


def uniform(rng: Random, low: int, high: int, count: int, done: int = 0) -> list[int]:
    span, bits, draw = high - low + 1, (high - low).bit_length() + 8, rng.getrandbits
    return [low + draw(bits) % span for _ in range(count)]


def often_highest(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    """Draw numbers of which half are at their bound, as the points on the faces of a box have."""
    return [rng.choice([number, high]) for number in uniform(rng, low, high, count)]


def spread(rng: Random, low: int, high: int, count: int, done: int = 0) -> list[int]:
    """Draw numbers of every order of magnitude alike."""
    span, bits = high - low + 1, (high - low).bit_length()
    return [low + rng.getrandbits(int(rng.random() * bits) + 1) % span for _ in range(count)]


def special(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    return rng.choices(special_numbers(low, high), k=count)


def few(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    least = min(max(low, 0), high)
    return uniform(rng, least, min(high, least + SHORT_LIST), count)


def sparse(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
    """Draw numbers that are nearly all the least."""
    return [rng.randint(low, high) if rng.random() * (count + done) < 2 else low for _ in range(count)]


def up_to(most: int | None, *styles: Style) -> Style:
    """Draw in one of some styles, no higher than `most` unless the bounds ask for more."""

    def style(rng: Random, low: int, high: int, count: int, done: int) -> Sequence[int]:
        return rng.choice(styles)(rng, low, high if most is None else max(low, min(high, most)), count, done)

    return style


def once_among(number: int, others: Style) -> Style:
    """Put one given number among some that are drawn in another style."""

    def style(rng: Random, low: int, high: int, count: int, done: int) -> list[int]:
        numbers = list(others(rng, low, high, count, done))
        if count > 1 or (count and rng.random() < 0.8):
            numbers[rng.randrange(count)] = number
        return numbers

    return style
