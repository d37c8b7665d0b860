"""Ask cvc5, where it is installed, for a second opinion on each obligation."""

from importlib.util import find_spec

from grundy.proofs.logic import solvers

TIMEOUT_MS = 20_000


def cvc5_is_installed() -> bool:
    return find_spec("cvc5") is not None


def cvc5_answer(script: str, timeout_ms: int = TIMEOUT_MS) -> str:
    """Return `unsat` if cvc5 agrees, and else `sat` or `unknown`."""
    return solvers.ask_cvc5(script, timeout_ms).answer
