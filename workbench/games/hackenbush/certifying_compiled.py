"""The certificate of a large graph, made and checked on arrays."""

from typing import Any

import numba
import numpy as np

from grundy.compiled.borrowing import borrowed
from grundy.compiled.jit import run_compiled
from grundy.model.errors import CertificateError
from grundy.proofs.hackenbush.check import GROUND, Certificate, Row, accepts
from grundy.solver.hackenbush.certificate import make_certificate


def checked_in_arrays(ends: Row, place: Row, component: Row, value: Row) -> tuple[Row, Certificate, bool]:
    """Give the ends as an array, the certificate of a fold, and whether the check accepts it."""
    array, place, component, value = map(in_32_bits, (ends, place, component, value))
    if not _is_index(array, place) or not _is_index(place, component) or not _is_index(component, component):
        raise CertificateError("the solver's arrays do not fit the graph")
    if len(value) != len(component) or len(place) <= GROUND:
        raise CertificateError("the solver's arrays do not fit each other")
    certificate = run_compiled(make_certificate, array, place, component, value)
    return array, certificate, accepts_in_arrays(array, certificate)


def accepts_in_arrays(ends: Row, certificate: Certificate) -> bool:
    """Run the check as compiled code."""
    if numba.config.DISABLE_JIT:
        return run_compiled(accepts, ends, certificate)
    return run_compiled(_accepts_borrowed, in_32_bits(ends), tuple(map(in_32_bits, certificate)))


def _accepts_borrowed(ends: Any, rows: Any) -> bool:
    a, b, c, d, e, f = rows
    return accepts(borrowed(ends), (borrowed(a), borrowed(b), borrowed(c), borrowed(d), borrowed(e), borrowed(f)))


def in_32_bits(numbers: Row) -> Any:
    """Give the same numbers, in the one kind of array on which the compiled check cannot overflow."""
    given = np.asarray(numbers)
    array = np.ascontiguousarray(given, np.int32)
    if array is not given and not np.array_equal(array, given):
        raise CertificateError("a number is too large for the compiled check")
    return array


def is_renaming_in_arrays(ends: Row, renamed: Row) -> bool:
    """Say whether the vertices correspond one to one, with the ground as itself. That keeps the value."""
    old, new = np.append(ends, GROUND), np.append(renamed, GROUND)
    if len(old) != len(new) or new.min() < 0 or new.max() > len(new):
        return False
    old_name = np.zeros(len(new) + 1, old.dtype)
    old_name[new] = old
    names = np.sort(old_name[np.bincount(new, minlength=len(old_name)) > 0])
    return np.array_equal(old_name[new], old) and bool(np.all(names[1:] != names[:-1]))


def _is_index(indices: Any, array: Any) -> bool:
    """Say whether every index is in range, as compiled code does not ask and a faulty solver must not crash it."""
    return bool(indices.min(initial=0) >= 0 and indices.max(initial=0) < len(array))
