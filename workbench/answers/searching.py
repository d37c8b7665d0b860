"""Answer by exhaustive search, from the rules alone. Nothing here can reach a game's `solve`."""

import math
from abc import abstractmethod
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, Generic, NoReturn

from grundy.answers.method import Method
from grundy.answers.moves import PartMove, named, part_moves, readable, winning_part_moves
from grundy.brute.outcomes import DRAW, LOSS, WIN, ForwardSearch, RetrogradeSearch
from grundy.brute.rules import Encoding
from grundy.brute.search import DEFAULT_BUDGET, Position, Search, SearchError
from grundy.brute.sums import Sum, parts_of
from grundy.model.answer import AS_A_WHOLE, BY_PARTS, Answer, Move, Searched, Source, Wanted
from grundy.model.blame import blame
from grundy.model.deadline import Interruption
from grundy.model.errors import (
    GrundyError,
    InputError,
    OutsideError,
    StrayMoveError,
    arose_in_users_code,
    shown,
)
from grundy.model.parts import Rules
from grundy.model.positions import Each
from grundy.solver.sums import values_by_parts

MAX_PARTS_EXAMINED = 1000  # to find the one whose options raised


def searcher_for(rules: Rules, budget: int = DEFAULT_BUDGET, combines_parts: bool = True) -> "Searcher[Any]":
    """Give a new searcher of a game. Unless it `combines_parts` by XOR, it searches a Sum as one game."""
    if rules.new_searcher:
        searcher = rules.new_searcher()
    else:
        searcher = OutcomeSearcher(rules) if rules.result else OptionSearcher(rules, combines_parts)
    searcher.budget = budget
    return searcher


class Searcher(Method, Generic[Position]):
    """Searches a game. Each question may meet `budget` new positions, unless it brings a budget of its own."""

    budget = DEFAULT_BUDGET
    quick_size: float = math.inf  # above this size, an audit does not try search before the solver

    @abstractmethod
    def search(self, position: Position, budget: int = 0) -> Searched:
        """Answer a position, with its value, and list its winning moves."""

    def answer(self, position: Position, wanted: Wanted, budget: int = 0) -> Answer:
        return self.search(position, budget).answer

    def winning_moves(self, position: Position) -> Sequence[Move]:
        return self.search(position).winning_moves or []

    def distance(self, position: Position) -> int:
        """Count the moves to the end of a game that can repeat. Any other game has 0, as each move makes progress."""
        return 0


class EncodedSearcher(Searcher[Position]):
    """Searches a built-in game in a compact encoding."""

    def __init__(self, misere: bool = False) -> None:
        self.misere, self.has_values = misere, not misere

    @abstractmethod
    def encoding(self, position: Position, budget: int = DEFAULT_BUDGET) -> Encoding[Any, Any]:
        """Give the rules as search takes them, starting at this position."""

    @abstractmethod
    def move(self, position: Position, encoded: Any) -> Move:
        """Name a move of the encoding."""

    def search(self, position: Position, budget: int = 0) -> Searched:
        game = self.encoding(position, budget or self.budget)
        search = game.search(budget or self.budget)
        if self.misere:
            answer = Answer(search.wins(game.start, misere=True))
            moves = game.winning_moves(search, misere=True)
        else:
            value = search.value(game.start)
            answer = Answer(value != 0, value)
            moves = [move for move in game.moves(game.start) if not search.value(game.play(game.start, move))]
        return Searched.of(answer, [self.move(position, move) for move in moves])


class RuleSearcher(Searcher[Any]):
    """Searches a game by its `options`. All its questions share what they have found."""

    def __init__(self, rules: Rules, search: Any) -> None:
        self.has_values, self._rules, self._search = rules.has_values, rules, search

    @abstractmethod
    def _answer(self, position: Any, wants_value: bool) -> Answer: ...

    @abstractmethod
    def _moves_that_win(self, position: Any, answer: Answer) -> Iterable[PartMove]: ...

    def search(self, position: Any, budget: int = 0) -> Searched:
        answer = self.answer(position, Wanted(move=False), budget)
        if type(position) is Each:
            return Searched(answer)
        return Searched.of(answer, list(self._winning_moves(position, answer)))

    def answer(self, position: Any, wanted: Wanted, budget: int = 0) -> Answer:
        if type(position) is Each:
            return Answer.of_each([self.answer(start, wanted, budget) for start in position], position, Source.SEARCH)
        self._search.budget = budget or self.budget
        try:
            answer = self._answer(position, wanted.value)
        except BaseException as error:
            self._explain(error, position)
        for move in self._winning_moves(position, answer) if wanted.move else ():
            return replace(answer, move=move.data)
        return answer

    def _winning_moves(self, position: Any, answer: Answer) -> Iterator[Move]:
        try:
            for move in self._moves_that_win(position, answer) if answer.first_wins else ():
                yield named(self._rules, position, move)
        except (Exception, SystemExit, Interruption) as error:
            self._explain(error, position)

    def _explain(self, error: BaseException, start: Any) -> NoReturn:
        """Raise what stopped a search as an error that names its cause, and the position that it had got to."""
        before, reached = [start, start, *self._search.line_of_play][-2:]
        if isinstance(error, Interruption):
            error.doing = f"exhaustive search, which had got to {readable(self._rules, reached):.80},"
        elif isinstance(error, OutsideError):
            if error.position in parts_of(start):
                raise InputError(f"{shown(error.position)} is not a position of this game: {error.why}") from None
            raise StrayMoveError(before if reached == error.position else reached, error.position, error.why) from None
        elif isinstance(error, Exception | SystemExit) and not isinstance(
            error, GrundyError | SearchError | MemoryError
        ):
            for part in parts_of(reached)[:MAX_PARTS_EXAMINED]:
                deque(islice(self._rules.options(part), DEFAULT_BUDGET), 0)
            if arose_in_users_code(error):
                blame(error, f"options({shown(reached)})")
        raise error


class OptionSearcher(RuleSearcher):
    """Searches a game that ends only when a player is stuck."""

    _search: Search[Any]

    def __init__(self, rules: Rules, combines_parts: bool = True) -> None:
        by_parts = values_by_parts if combines_parts and rules.has_values else None
        super().__init__(rules, Search(rules.fast_options, by_parts=by_parts))

    def _answer(self, position: Any, wants_value: bool) -> Answer:
        search = self._search
        value = search.value(position) if wants_value and self.has_values else None
        first_wins = search.wins(position, self._rules.misere) if value is None else value != 0
        by = (BY_PARTS if search.by_parts else AS_A_WHOLE) if search.has_met_a_sum else ""
        return Answer(first_wins, value, by=by, position=position, source=Source.SEARCH)

    def _moves_that_win(self, position: Any, answer: Answer) -> Iterable[PartMove]:
        search, parts = self._search, parts_of(position)

        def wins(move: PartMove) -> bool:
            after = move.made_in(parts)
            return not (search.wins(after, self._rules.misere) if answer.value is None else search.value(after))

        if type(position) is Sum and search.by_parts:
            return winning_part_moves(parts, search.options, search.value, search.value(position))
        return filter(wins, part_moves(parts, search.options))


class OutcomeSearcher(RuleSearcher):
    """Searches a game with `result` or `draws`."""

    _search: ForwardSearch[Any] | RetrogradeSearch[Any]

    def __init__(self, rules: Rules) -> None:
        assert rules.result is not None
        method = RetrogradeSearch if rules.draws else ForwardSearch
        super().__init__(rules, method(rules.fast_options, rules.result, rules.misere))

    def distance(self, position: Any) -> int:
        return self._search.distance(position)

    def _answer(self, position: Any, wants_value: bool) -> Answer:
        outcome = self._search.outcome(position)
        return Answer(outcome is WIN, position=position, source=Source.SEARCH, is_draw=outcome is DRAW)

    def _moves_that_win(self, position: Any, answer: Answer) -> Iterable[PartMove]:
        """Where play can go in a circle, give the quickest win first."""
        options = part_moves((position,), self._rules.options)
        moves = (move for move in options if self._search.outcome(move.option) is LOSS)
        return sorted(moves, key=lambda move: self.distance(move.option)) if self._rules.draws else moves
