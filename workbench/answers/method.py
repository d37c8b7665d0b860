"""What every way of answering offers, and the answer that a user's `output` and `accepts` get."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from grundy.model.answer import Answer, Move, Wanted
from grundy.model.errors import RulesError
from grundy.model.positions import starts_of

NO_VALUES = "misère play has no Grundy values, and nor has a game with draws or result"


class Method(ABC):
    """One way to answer positions. Whatever it says of a position comes from its own source, and from no other."""

    has_values: bool

    @abstractmethod
    def answer(self, position: Any, wanted: Wanted) -> Answer:
        """Answer a position, leaving out what is not wanted where that saves work."""

    @abstractmethod
    def winning_moves(self, position: Any) -> Sequence[Move]:
        """List every move that leaves the opponent a lost position."""

    def winning_move(self, position: Any) -> Any:
        """Give one winning move from a won position, as `solve --json` does, or None if there is no move at all."""
        return self.answer(position, Wanted(value=False)).move

    def value(self, position: Any) -> int | None:
        """Give the Grundy value, or None if this method cannot."""
        return self.answer(position, Wanted(move=False)).value


class CaseAnswer:
    """An answer that asks its own method for the value and the moves, once they are used."""

    def __init__(self, method: Method, answer: Answer, position: Any) -> None:
        self.method, self.plain, self.position = method, answer, position
        self.first_wins, self.can_win, self.can_lose = answer.first_wins, answer.can_win, answer.can_lose
        self.outcome, self.is_draw = answer.outcome, answer.is_draw

    def __bool__(self) -> bool:
        return bool(self.plain)

    @cached_property
    def each(self) -> list["CaseAnswer"] | None:
        """List the answers to the starts of an Each, in order."""
        if self.plain.each is None:
            return None
        return [CaseAnswer(self.method, *each) for each in zip(self.plain.each, self.position, strict=True)]

    @property
    def value(self) -> int:
        value, has_values = self.plain.value, self.method.has_values
        if value is None and (not has_values or (value := self.method.value(self.position)) is None):
            cause = "solve gives only the winner, as a bool" if has_values else NO_VALUES
            raise RulesError(f"output uses answer.value, but {cause}")
        return value

    @cached_property
    def winning_moves(self) -> list[Move]:
        return list(self.method.winning_moves(starts_of(self.position)[0])) if self.first_wins else []

    @cached_property
    def move(self) -> Any:
        """Give one winning move, as `solve --json` does, or None if there is none."""
        is_known = not self.first_wins or self.plain.move is not None
        return self.plain.move if is_known else self.method.winning_move(starts_of(self.position)[0])
