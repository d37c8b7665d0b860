"""Ask Z3 a question in such a way that `unknown` cannot be taken for an answer."""

import z3

TIMEOUT_MS = 30_000


class UndecidedError(Exception):
    """Z3 gave no answer."""


def find_model(*constraints: z3.BoolRef) -> z3.ModelRef | None:
    """Return a model of the constraints, or None if there certainly is none."""
    solver = z3.SolverFor("QF_BV")
    solver.set(timeout=TIMEOUT_MS, ctrl_c=False)
    solver.add(*constraints)
    result = solver.check()
    if result == z3.unknown:
        raise UndecidedError(f"Z3 answered unknown: {solver.reason_unknown()}")
    return solver.model() if result == z3.sat else None
