"""The review of Guy and Smith's argument that the period of an octal game lasts."""

from grundy.games.heap_games.evidence import claims
from grundy.presenting.report.review import Reasoning, ReasoningStep, Review
from grundy.presenting.report.sources import GUY_SMITH
from grundy.proofs.impartial.lemmas.periodicity import guy_smith, octal_value_is_the_mex
from grundy.verification.evidence import CheckMethod

ARGUMENTS = (
    Reasoning(
        "Octal games",
        "A move takes at most t stones from a heap, and leaves no heap, one or two. Digit k of the game's code says "
        "which of these may follow the taking of k stones. Whoever cannot move loses.",
        (
            ReasoningStep(
                "The value g(n) of a heap is the least natural number that no move leaves, where two heaps have the "
                "XOR of their values.",
                (octal_value_is_the_mex,),
            ),
            ReasoningStep(
                "Let s be at least 1, and n at least 2s + p + t. A move from n + p leaves a heap of at least s + p, "
                "and a move from n leaves one of at least s. Changing that heap by p turns either move into the other "
                "and, by induction, keeps its value. So a period p that holds from s up to there holds for ever.",
                (guy_smith,),
            ),
            ReasoningStep(
                "Compute values until some period has held for that long.",
                checks=((claims.PERIODICITY, CheckMethod.EXHAUSTIVE),),
            ),
        ),
        sources=(f"{GUY_SMITH}.",),
    ),
)
ONLY_CHECKED = ("Computing the values of an octal game, and finding their period.",)
REVIEW = Review(claims.DOSSIER, ARGUMENTS, ONLY_CHECKED, draw_witness=lambda _: None)
