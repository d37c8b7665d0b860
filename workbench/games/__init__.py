"""The built-in games, a folder each. They are found by listing this folder, so no other module names them all."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grundy.presenting.report.review import Review
    from grundy.verification.dossier import Dossier


def dossiers() -> list["Dossier"]:
    """Give the DOSSIER of each game's evidence/claims.py."""
    return sorted(_gather("claims", "DOSSIER"), key=lambda dossier: dossier.order)


def reviews() -> list["Review"]:
    """Give the REVIEW of each game's evidence/review.py."""
    return sorted(_gather("review", "REVIEW"), key=lambda review: review.dossier.order)


def _gather(module: str, name: str) -> list[Any]:
    games = sorted(file.parents[1].name for file in Path(__file__).parent.glob(f"*/evidence/{module}.py"))
    return [getattr(import_module(f"{__name__}.{game}.evidence.{module}"), name) for game in games]
