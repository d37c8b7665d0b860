"""Positions one step smaller, the biggest steps first. The last of them each take out a single item."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from grundy.graphs import Edge, Forest, Graph
from grundy.matches import Match
from grundy.solver.spanning import GROUND

Item = TypeVar("Item")


def stretches(length: int) -> Iterator[range]:
    """Halves, then quarters, and so on down to single indices. Later ones come first."""
    width = max(length, 2)
    while width > 1:
        width = (width + 1) // 2
        yield from (range(start, min(start + width, length)) for start in reversed(range(0, length, width)))


def doublings(length: int) -> list[int]:
    """Short beginnings of something long. They cost little to try, and save many halvings."""
    return [1 << power for power in range(length.bit_length() - 1)] if length > 100 else []


def shorter(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    return ((*items[: gap.start], *items[gap.stop :]) for gap in stretches(len(items)))


def smaller_forests(forest: Forest) -> Iterator[Forest]:
    yield from filter(None, shorter(forest))
    per_graph = {index: smaller_graphs(graph) for index, graph in enumerate(forest)}
    while per_graph:
        for index in list(per_graph):
            if graph := next(per_graph[index], None):
                yield (*forest[:index], graph, *forest[index + 1 :])
            else:
                del per_graph[index]


def smaller_graphs(graph: Graph) -> Iterator[Graph]:
    edges = graph.edges
    in_order = list(outwards(edges).values())  # once it is in order, fewer of the steps below differ
    yield from (Graph.of(in_order[:length]).renumbered() for length in (*doublings(len(in_order)), len(in_order)))
    for gap in stretches(len(edges)):
        rest = edges[: gap.start] + edges[gap.stop :]
        yield close_gaps([rest[index] for index in sorted(outwards(rest))])
        yield close_gaps(contracted(rest, edges[gap.start : gap.stop]))
        if len(gap) == 1:
            yield close_gaps(rest)
    yield close_gaps(edges)
    yield graph.renumbered()


def outwards(edges: Sequence[Edge]) -> dict[int, Edge]:
    """The standing edges by their indices, turned and ordered away from the ground."""
    at_vertex = defaultdict(list)
    for index, (a, b) in enumerate(edges):
        at_vertex[a].append((index, b))
        at_vertex[b].append((index, a))
    found: dict[int, Edge] = {}
    queue = [GROUND]
    for vertex in queue:
        for index, other in at_vertex.pop(vertex, []):
            if index not in found:
                found[index] = vertex, other
                queue.append(other)
    return found


def contracted(edges: Sequence[Edge], gone: Sequence[Edge]) -> list[Edge]:
    merged_into: dict[int, int] = {}

    def leader(vertex: int) -> int:
        while vertex in merged_into:
            following = merged_into[vertex]
            merged_into[vertex] = merged_into.get(following, following)
            vertex = following
        return vertex

    for a, b in gone:
        kept, dropped = sorted((leader(a), leader(b)))
        if kept != dropped:
            merged_into[dropped] = kept
    return [(leader(a), leader(b)) for a, b in edges]


def close_gaps(edges: Sequence[Edge]) -> Graph:
    """Close the gaps in the numbering, and keep its order."""
    used = sorted({GROUND, *(vertex for edge in edges for vertex in edge)})
    number = {vertex: index for index, vertex in enumerate(used, start=1)}
    return Graph.of((number[a], number[b]) for a, b in edges)


def smaller_matches(match: Match) -> Iterator[Match]:
    """Taking a letter out often turns the fault to the other parity of k, so a short match tries both."""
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


def smaller_numbers(number: int, least: int) -> list[int]:
    """The least few, and then the steps of a binary search, which keep the parity."""
    halvings = (number - (1 << bit) for bit in reversed(range(number.bit_length())))
    steps = (least, least + 1, least + 2, *halvings)
    return [smaller for smaller in dict.fromkeys(steps) if least <= smaller < number]
