"""Green Hackenbush as a Game: on graphs side by side, and on a graph whose edges come in bundles."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from grundy.answers.built_in import BuiltIn
from grundy.brute.hackenbush import shapes
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.certifying import certify_bundles, certify_graphs, left_as_they_are
from grundy.games.hackenbush.certifying_misere import certify_misere
from grundy.games.hackenbush.generators import respell_graph
from grundy.games.hackenbush.graphs import Graph, Graphs, joined, path, total_value
from grundy.games.hackenbush.moves import after_cut, solve_graphs, winning_cut
from grundy.games.hackenbush.naming import bundle_move, cut_move
from grundy.games.hackenbush.searchers import BundleSearcher, GraphsSearcher
from grundy.games.hackenbush.smaller_graphs import smaller_positions
from grundy.model.answer import Answer, Move
from grundy.solver.hackenbush.spanning import GROUND

if TYPE_CHECKING:
    from grundy.presenting.pages.explanation import Explanation


class GreenHackenbush(BuiltIn[Graphs]):
    """Cut an edge. Whatever no longer reaches the ground falls off, and can no longer be cut."""

    unit = "edges"

    def options(self, position: Graphs) -> Iterator[Graphs]:
        for index, graph in enumerate(position):
            standing = shapes.reachable(graph.edges, GROUND)
            yield from (after_cut(position, (index, edge)) for edge, (a, _) in enumerate(graph.edges) if a in standing)

    def searcher(self) -> GraphsSearcher:
        return GraphsSearcher(self.misere)

    def solve(self, position: Graphs) -> Answer:
        return solve_graphs(position, self.misere)

    def certify(self, position: Graphs) -> Answer:
        with left_as_they_are(position):
            if self.misere:
                return Answer(certify_misere(position or (Graph.of([]),)).first_wins)
            return certify_graphs(position, self.solve(position))

    def winning_move(self, position: Graphs) -> Move | None:
        cut = winning_cut(position, self.misere)
        return cut and cut_move(position, cut)

    def explain(self, position: Graphs) -> "Explanation":
        from grundy.games.hackenbush.explanation import explain_graphs

        return explain_graphs(position, self.misere)

    def size(self, position: Graphs) -> int:
        return sum(graph.size for graph in position)

    def respell(self, position: Graphs, rng: Random) -> Graphs:
        return tuple(respell_graph(rng, graph) for graph in rng.sample(position, len(position)))

    def probe(self, position: Graphs, answer: Answer) -> Graphs | None:
        """Add a stalk that turns a win into a loss, so that a verdict reveals the value behind it."""
        if self.misere:  # heaps of XOR 0 are won only if all are single edges, and then one more of those loses
            return self.with_stalk(position, total_value(position) or 1) if answer.first_wins else None
        return self.with_stalk(position, answer.value) if answer.value else None

    def with_stalk(self, position: Graphs, length: int) -> Graphs:
        return (joined([*position, path(length)]),)

    def smaller(self, position: Graphs) -> Iterable[Graphs]:
        return smaller_positions(position)


class BundledHackenbush(BuiltIn[Bundled]):
    """Cut one of the parallel copies of an edge. Whatever no longer reaches the ground falls off."""

    unit = "edges"

    def options(self, position: Bundled) -> Iterator[Bundled]:
        standing = shapes.reachable([(a, b) for a, b, copies in position.bundles if copies], GROUND)
        for index, (a, _, copies) in enumerate(position.bundles):
            if copies and a in standing:
                yield replace(position, copies=(*position.copies[:index], copies - 1, *position.copies[index + 1 :]))

    def searcher(self) -> BundleSearcher:
        return BundleSearcher()

    def solve(self, position: Bundled) -> int:
        return position.stand_in.value()

    def certify(self, position: Bundled) -> Answer:
        with left_as_they_are([position.graph], position.copies):
            value = self.solve(position)
            return certify_bundles(position, Answer(value != 0, value))

    def winning_move(self, position: Bundled) -> Move | None:
        cut = winning_cut((position.stand_in,))
        return cut and bundle_move(position, position.origins[cut[1]])

    def explain(self, position: Bundled) -> "Explanation":
        from grundy.games.hackenbush.explanation import explain_bundles

        return explain_bundles(position)

    def size(self, position: Bundled) -> int:
        return position.graph.size

    def respell(self, position: Bundled, rng: Random) -> Bundled:
        return position.respelled(rng)

    def probe(self, position: Bundled, answer: Answer) -> Bundled | None:
        if not answer.value:
            return None
        return Bundled(joined([position.graph, path(answer.value)]), (*position.copies, *[1] * answer.value))

    def smaller(self, position: Bundled) -> Iterable[Bundled]:
        return position.smaller()
