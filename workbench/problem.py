"""The interface between a problem and the commands. The built-in problems and a user's own both use it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from grundy.brute.game import Game
from grundy.brute.search import DEFAULT_BUDGET
from grundy.reader import Reader

if TYPE_CHECKING:
    from grundy.explaining.explanation import Explanation

Position = TypeVar("Position", bound=Hashable)


@dataclass(frozen=True)
class Answer:
    """What is known of a position. Fields that don't apply to its game, or weren't asked for, are None."""

    first_wins: bool
    value: int | None = None  # the Grundy value
    move: Any = None  # a winning move
    can_win: bool | None = None  # the word match: what the starter of a round can force
    can_lose: bool | None = None


class Problem(Generic[Position]):
    """A game together with a judge's file format."""

    name: str
    verdicts: ClassVar[tuple[str, str]] = ("First", "Second")  # printed when that player wins
    misere: ClassVar[bool] = False  # whoever cannot move wins
    most_cases: ClassVar[int] = 1  # above 1, a file holds cases until it ends
    json_keys: ClassVar[tuple[str, ...]] = ("first_wins", "value", "move")

    unit: ClassVar[str] = "characters"  # what `size` counts
    largest: ClassVar[int] = 0  # the greatest size to ask of `random` and `extremes`

    def read(self, reader: Reader) -> Position:
        """Read one case."""
        raise NotImplementedError

    def write(self, position: Position) -> str:
        """One case, as `read` expects it."""
        raise NotImplementedError

    def solve(self, position: Position) -> Answer:
        raise NotImplementedError

    def winning_move(self, position: Position) -> Any:
        return None

    def game(self, position: Position, budget: int = DEFAULT_BUDGET) -> Game[Any, Any]:
        raise NotImplementedError

    def name_move(self, position: Position, move: Any) -> Any:
        """A move of `game`, as JSON data."""
        return move

    def describe_move(self, position: Position, move: Any) -> str:
        """A move from `winning_move` or `name_move`, in words."""
        return f"move to {move}"

    def search(self, position: Position, budget: int = DEFAULT_BUDGET) -> Answer:
        """The answer by exhaustive search, from the rules alone."""
        game = self.game(position, budget)
        search = game.search(budget)
        if self.misere:
            answer = Answer(search.wins(game.start, misere=True))
            moves = game.winning_moves(search, misere=True)
        else:
            value = search.value(game.start)
            answer = Answer(value != 0, value)
            moves = [move for move in game.moves(game.start) if not search.value(game.play(game.start, move))]
        return replace(answer, move=self.name_move(position, moves[0])) if moves else answer

    def size(self, position: Position) -> int:
        """What "smallest" goes by."""
        return len(self.write(position))

    def explain(self, position: Position) -> "Explanation":
        raise NotImplementedError

    # What an audit draws on

    def positions(self) -> Iterable[Position]:
        """Small legal positions, smallest first. There may be no end to them."""
        raise NotImplementedError

    def breach(self, position: Position) -> str | None:
        """What the statement forbids in this position, in a few words; None if it is legal."""
        return None

    def illegal_positions(self) -> Iterable[Position]:
        """Positions that the rules make sense of but the statement forbids, smallest first."""
        return ()

    def random(self, size: int, rng: Random) -> Position | None:
        return None

    def extremes(self, size: int) -> Iterable[Position]:
        """The longest, widest and otherwise most awkward positions of about this size."""
        return ()

    def respell(self, position: Position, rng: Random) -> Position:
        """Another way to write the same position."""
        return position

    def probe(self, position: Position, answer: Answer) -> Position | None:
        """The position with something added that makes it lost, so that any error in its value shows."""
        return None

    def smaller(self, position: Position) -> Iterable[Position]:
        """What a failing input may be shrunk to, the biggest steps first."""
        return ()

    # Whole files

    def read_file(self, reader: Reader) -> list[Position]:
        reader.expect_start()
        cases = [self.read(reader)]
        while self.most_cases > 1 and not reader.at_end():
            cases.append(self.read(reader))
        reader.expect_end()
        return cases

    def write_file(self, cases: Sequence[Position]) -> str:
        return "".join(self.write(position).rstrip("\n") + "\n" for position in cases)

    def output(self, answer: Answer, case: int) -> str:
        """The line that the judge expects for a case. Cases count from 1."""
        return self.verdicts[0 if answer.first_wins else 1]

    def output_file(self, answers: Iterable[Answer]) -> str:
        return "".join(self.output(answer, case) + "\n" for case, answer in enumerate(answers, start=1))
