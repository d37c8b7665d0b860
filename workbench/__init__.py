"""A workbench that settles whether an algorithm for an impartial game is right."""

from grundy.api import hackenbush, solve, word_match
from grundy.errors import GrundyError, InputError
from grundy.problem import Answer

__all__ = ["Answer", "GrundyError", "InputError", "hackenbush", "solve", "word_match"]
