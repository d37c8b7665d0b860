"""Find the positions that a proved rule shows to be hard: lost ones at the limits, and each loop pumped."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from random import Random
from typing import TYPE_CHECKING

import networkx
import numpy as np

from grundy.discovery.guessing.tables import Numbers
from grundy.discovery.proof import Argument
from grundy.proofs.automata.deciding import Decider, track_of
from grundy.proofs.automata.dfa import Dfa, product, within
from grundy.proofs.automata.numerations import BINARY, Numeration
from grundy.proofs.logic.terms import And, Not, ProofError
from grundy.proofs.programs.games import applied

if TYPE_CHECKING:
    from grundy.discovery.rule import Discovery

WALKS, MAX_LOOPS, PUMPS_OF_EACH = 12, 60, 6
AUTOMATON_SECONDS = 1
MAX_SCANNED = 20_000  # heaps below the limit


def hard_positions(found: "Discovery", highs: Sequence[int]) -> Iterator[Numbers]:
    """Give them with their neighbours, the likeliest to show a fault first. They may lie outside the game."""
    rule = found.theorem and found.theorem.rule
    automaton = rule and (rule.automaton or _lost_automaton(found.arguments[-1]))
    lost = lost_near_limits(*automaton, highs) if automaton and len(highs) == len(automaton[1].tracks) else iter(())
    if len(highs) == 1 and found.preperiod is not None and found.period:
        below = ((heap,) for heap in range(highs[0], max(highs[0] - min(found.period, MAX_SCANNED), 0) - 1, -1))
        highest_lost = (each for each in below if not found.solve(found.position(each)))
        lost = chain([(found.preperiod,), (found.preperiod + found.period,)], islice(highest_lost, WALKS), lost)
    return chain.from_iterable(map(with_neighbours, lost))


def with_neighbours(position: Numbers) -> Iterator[Numbers]:
    yield position
    for axis, number in enumerate(position):
        yield from (
            (*position[:axis], other, *position[axis + 1 :]) for other in (number - 1, number + 1) if other >= 0
        )


def lost_near_limits(numeration: Numeration, lost: Dfa, highs: Sequence[int]) -> Iterator[Numbers]:
    """Give lost positions within the bounds, the largest first. The automaton's tracks are the numbers in turn."""
    pumped = [list(_pumped(numeration, lost, highs, *loop)) for loop in _loops(lost)]
    for row in zip_longest(*pumped, list(_walks(numeration, lost, highs))):
        yield from filter(None, row)


def _numbers(numeration: Numeration, word: Sequence[int], tracks: int) -> Numbers:
    return tuple(numeration.value([letter >> track & 1 for letter in word]) for track in range(tracks))


def _loops(lost: Dfa) -> Iterator[tuple[list[int], list[int], list[int]]]:
    """Give, for short cycles of the automaton, a word that leads to each, one round it, and one on to acceptance."""
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_node(0)
    for state in np.flatnonzero(~lost.dead).tolist():
        graph.add_edges_from(
            (state, to, {"letter": letter}) for letter, to in enumerate(lost.step[state].tolist()) if not lost.dead[to]
        )
    accepting = np.flatnonzero(lost.accepts).tolist()

    def word(states: Sequence[int]) -> list[int]:
        return [graph.edges[edge]["letter"] for edge in networkx.utils.pairwise(states)]

    if accepting:
        ways_in, ways_out = (
            networkx.shortest_path(graph, 0),
            networkx.multi_source_dijkstra_path(graph.reverse(), accepting),
        )
        for cycle, _ in zip(networkx.simple_cycles(graph, length_bound=8), range(MAX_LOOPS), strict=False):
            for turn, state in enumerate(cycle[:2]):
                yield word(ways_in[state]), word([*cycle[turn:], *cycle[: turn + 1]]), word(ways_out[state][::-1])


def _pumped(
    numeration: Numeration, lost: Dfa, highs: Sequence[int], way_in: list[int], cycle: list[int], way_out: list[int]
) -> Iterator[Numbers]:
    longest = len(numeration.digits(max(highs))) // len(cycle) + 1
    positions = (_numbers(numeration, way_in + cycle * turns + way_out, len(highs)) for turns in range(longest, 0, -1))
    bounded = dict.fromkeys(each for each in positions if all(n <= high for n, high in zip(each, highs, strict=True)))
    return iter(list(bounded)[:PUMPS_OF_EACH])


def _walks(numeration: Numeration, lost: Dfa, highs: Sequence[int]) -> Iterator[Numbers]:
    """Walk through the lost positions within the bounds: first always by the highest letter, and then at random."""
    with suppress(ProofError):
        for track, high in zip(lost.tracks, highs, strict=True):
            lost = product(lost, numeration.linear({track: 1}, -high, is_equation=False), np.logical_and)
        can_finish = [lost.accepts]  # by the number of letters still to read
        for _ in numeration.digits(max(highs)):
            can_finish.append(np.asarray(can_finish[-1][lost.step].any(axis=1)))
        rng = Random(0)
        for walk in range(WALKS if can_finish[-1][0] else 0):
            state, word = 0, list[int]()
            for flags in can_finish[-2::-1]:
                letters = np.flatnonzero(flags[lost.step[state]]).tolist()
                word.append(max(letters) if walk == 0 or len(word) < 2 else rng.choice(letters))
                state = int(lost.step[state, word[-1]])
            yield _numbers(numeration, word, len(highs))


def _lost_automaton(argument: Argument) -> tuple[Numeration, Dfa] | None:
    """Give the lost positions of a proved formula as an automaton, if one can be had quickly."""
    if argument.formula is None:
        return None
    rules, decider = argument.rules, Decider(BINARY)
    answer, tracks = argument.formula(rules.variables), [track_of(each) for each in rules.variables]
    with suppress(ProofError), within(AUTOMATON_SECONDS):
        lost = decider.automaton(
            And(applied(rules.is_position, rules.variables), answer == 0 if argument.formula.is_value else Not(answer))
        )
        return BINARY, Dfa(tuple(f"{index:02}" for index in range(len(tracks))), lost.reading(tracks), lost.accepts)
    return None
