"""The base of grundy's own games, which may bring more than a user's game does."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from grundy.answers.searching import EncodedSearcher
from grundy.brute.search import Position
from grundy.inputs.reader import Reader
from grundy.model.answer import Answer, Move
from grundy.model.game import Game
from grundy.model.parts import Format, Settled

if TYPE_CHECKING:
    from grundy.presenting.pages.explanation import Explanation


class BuiltIn(Game[Position], ABC):
    """A game that is loaded with no guard, as the contract suite holds each of its methods to its word."""

    json_keys: tuple[str, ...] = Format.json_keys

    @abstractmethod
    def searcher(self) -> EncodedSearcher[Position]:
        """Give a searcher of the game's compact encoding."""

    @abstractmethod
    def winning_move(self, position: Position) -> Move | None: ...

    @abstractmethod
    def certify(self, position: Position) -> Answer:
        """Give the solver's answer if a proved check accepts its certificate, and else raise CertificateError."""

    @abstractmethod
    def explain(self, position: Position) -> "Explanation":
        """Explain a position by the game's own theory."""

    def settle_file(self, reader: Reader) -> Settled | None:
        """Read a file as `read_file` does and solve its cases at once, or read nothing and give None."""
        return None
