"""LightOJ 1355, "Game of CS": Green Hackenbush on a tree whose edges each come in w parallel copies."""

from collections.abc import Iterable, Sequence
from random import Random

from grundy.games.hackenbush.bundled_trees import extreme_bundled_trees, random_bundled_tree, small_bundled_trees
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.formats import GraphFormat, is_worth_batches, tree_breach
from grundy.games.hackenbush.game import BundledHackenbush
from grundy.inputs.reader import Reader
from grundy.model.answer import Answer
from grundy.model.game import Problem
from grundy.model.parts import Settled

MAX_COPIES = 10**9
LAYOUT = GraphFormat(has_copies=True, ground=0)


class GameOfCs(BundledHackenbush, Problem[Bundled]):
    name = "lightoj1355"
    verdicts = ("Emily", "Jolly")
    most_cases = 500
    largest = 1000  # vertices
    floor_size = 3

    def read_file(self, reader: Reader) -> list[Bundled]:
        return [self.read(reader) for _ in range(_read_case_count(reader))]

    def settle_file(self, reader: Reader) -> Settled | None:
        if not is_worth_batches(reader):
            return None
        from grundy.games.hackenbush.batches import settle_file

        return settle_file(self, reader, LAYOUT, _read_case_count(reader))

    def read(self, reader: Reader) -> Bundled:
        vertices = reader.integer("the number of vertices", low=1)
        reader.count_items(vertices - 1, "edges")
        vertex = ("a vertex", 0, vertices - 1)
        return Bundled.from_table(vertices, reader.table(vertices - 1, vertex, vertex, ("a weight", 0, None)))

    def write_file(self, cases: Sequence[Bundled]) -> str:
        return f"{len(cases)}\n{super().write_file(cases)}"

    def write(self, position: Bundled) -> str:
        return f"{position.graph.vertices}\n" + "".join(f"{a - 1} {b - 1} {w}\n" for a, b, w in position.bundles)

    def output(self, answer: Answer, case: int) -> str:
        return f"Case {case}: {super().output(answer, case)}"

    def breach(self, position: Bundled) -> str | None:
        if not all(1 <= copies <= MAX_COPIES for copies in position.copies):
            return "a weight outside the limits"
        return tree_breach(position.graph, self.largest)

    def positions(self) -> Iterable[Bundled]:
        return small_bundled_trees()

    def random(self, size: int, rng: Random) -> Bundled:
        return random_bundled_tree(rng, size, MAX_COPIES)

    def extremes(self, size: int) -> Iterable[Bundled]:
        return extreme_bundled_trees(size, MAX_COPIES)


def _read_case_count(reader: Reader) -> int:
    return reader.integer("the number of cases")


PROBLEM = GameOfCs()
