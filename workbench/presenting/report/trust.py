"""List what a proved claim trusts, and what is only checked. `verify`, the report and the manual show these lists."""

from collections.abc import Sequence

from grundy.presenting.report.review import Review
from grundy.verification.evidence import ClaimResult, Status
from grundy.verification.presenting import ProofScope

TRUSTED = (
    "The axioms in proofs/*/rules.py. Each is a rule of a game, or the meaning of mex or of connection. That they have "
    "a model is argued by hand, and sampled by tests.",
    "The statements in proofs/*/*statements.py, and the definitions that they use. Tests evaluate them in a concrete "
    "model, show that their hypotheses can be met, and require false neighbours to be rejected.",
    "The code in proofs/logic and proofs/programs: the kernel, which is the only source of theorems, with its terms, "
    "their SMT-LIB text, and the translator from Python. Also proofs/*/theorems.py, which ties claims to theorems.",
    "For a certified answer: the plain loops that drive the check in proofs/*/*check.py; the code that reads the "
    "input, hands it to the check in the certifying modules, and prints the answer; NumPy; and what workbench/compiled "
    "has Numba make of the check. Compiled code must not write outside its arrays, as the check shares its process.",
    "Z3's answer of unsat, which cvc5 rechecks where it is installed; and Python.",
)
ONLY_CHECKED = (
    "The solver's loops: that they apply each step once to each child, in whatever order they meet them.",
    "Choosing a winning move.",
    "What Numba compiles from all of these and from the steps.",
)
NOT_THE_LOOPS = (
    "No theorem covers the solver's own code as a whole. solve --certify has a proved check confirm each answer."
)


def only_checked(reviews: Sequence[Review]) -> list[str]:
    return [*(item for review in reviews for item in review.only_checked), *ONLY_CHECKED]


def scope_of(results: Sequence[ClaimResult], reviews: Sequence[Review]) -> ProofScope | None:
    """Say how far these results reach, if any of them is a proof."""
    if not (proved := [result.claim.id for result in results if result.status is Status.PROVED]):
        return None
    return ProofScope(
        [f"For every size, the theorems of {', '.join(proved)}.", NOT_THE_LOOPS], only_checked(reviews), TRUSTED
    )
