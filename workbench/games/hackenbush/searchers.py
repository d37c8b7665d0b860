"""Exhaustive search of graphs, in the compact encodings of `brute`."""

from grundy.answers.searching import EncodedSearcher
from grundy.brute.hackenbush.bundles import Bundles
from grundy.brute.hackenbush.rules import Hackenbush
from grundy.brute.search import DEFAULT_BUDGET, OutOfBudgetError
from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.graphs import Graphs, joined, plain
from grundy.games.hackenbush.naming import bundle_move, cut_move
from grundy.model.answer import Answer, Move, Searched
from grundy.model.errors import GrundyError

MAX_SEARCHED_EDGES = 10_000  # the rules' own tables grow with the square of this
MAX_TABLE_EDGES = 30
SUBSETS_PER_POSITION = 1024  # entries of the table that count as one position of a budget
WORTH_COMPILING = 5000  # positions


def require_searchable(edges: int) -> None:
    if edges > MAX_SEARCHED_EDGES:
        raise GrundyError(f"exhaustive search has a budget of {MAX_SEARCHED_EDGES:,} edges at most")


class GraphsSearcher(EncodedSearcher[Graphs]):
    """Searches sets of edges, held as bits."""

    quick_size = 12

    def encoding(self, position: Graphs, budget: int = DEFAULT_BUDGET) -> Hackenbush:
        require_searchable(sum(graph.size for graph in position))
        return Hackenbush(joined(position).edges)

    def move(self, position: Graphs, encoded: int) -> Move:
        for index, graph in enumerate(position):
            if encoded < graph.size:
                return cut_move(position, (index, encoded))
            encoded -= graph.size
        raise IndexError("no such edge")

    def search(self, position: Graphs, budget: int = 0) -> Searched:
        """Use memoized search, which serves sparse positions of any size, or else a table of all edge sets."""
        budget = budget or self.budget
        rules = self.encoding(position, budget)
        subsets = 1 << rules.start.bit_count()
        if subsets > 1 << MAX_TABLE_EDGES or subsets > budget * SUBSETS_PER_POSITION:
            return super().search(position, budget)
        try:
            return super().search(position, min(budget, max(WORTH_COMPILING, subsets // (8 * SUBSETS_PER_POSITION))))
        except OutOfBudgetError:
            if budget <= WORTH_COMPILING:
                raise
        return self._search_table(position, list(rules.moves(rules.start)))

    def _search_table(self, position: Graphs, standing: list[int]) -> Searched:
        from grundy.games.hackenbush.compiled import subset_table

        edges, misere = joined(position).edges, self.misere
        rules = Hackenbush([edges[edge] for edge in standing])
        table = subset_table(rules, misere)
        value = int(table[rules.start])
        cuts = (standing[edge] for edge in rules.moves(rules.start) if not table[rules.play(rules.start, edge)])
        return Searched.of(Answer(value != 0, None if misere else value), [self.move(position, cut) for cut in cuts])


class BundleSearcher(EncodedSearcher[Bundled]):
    """Searches the number of copies that each bundle has left."""

    quick_size = 5

    def encoding(self, position: Bundled, budget: int = DEFAULT_BUDGET) -> Bundles:
        require_searchable(position.graph.size)
        rules = Bundles(position.graph.edges, plain(position.copies))
        if max(rules.start, default=0) > budget:  # each number of copies is another position
            raise OutOfBudgetError(budget)
        return rules

    def move(self, position: Bundled, encoded: int) -> Move:
        return bundle_move(position, encoded)
