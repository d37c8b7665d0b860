"""Compile a plain function, and all that it calls, into a disk cache that cannot go stale.

Numba checks only the file of the function that it caches, and would go on using old code after a step in
another file changed. So each version of the sources gets a cache folder of its own.
"""

import hashlib
import os
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable

from grundy.compiled.arrays import OVERLOADED
from grundy.fingerprint import source_hash

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_configuring = threading.Lock()


def run_compiled(function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Sequences must be NumPy arrays, and come back as such."""
    kinds = tuple((a.dtype.name, a.flags.writeable) if isinstance(a, np.ndarray) else "" for a in args)
    result: Result = _dispatcher(function, kinds)(*args, **kwargs)
    return result


@cache
def _dispatcher(function: Any, kinds: tuple[object, ...]) -> Any:
    """One for each kind of arguments, as processes that save different ones to one index can mix them up."""
    callees = _reachable(function)
    for callee in callees[1:]:
        _make_callable(callee)
    # The code as loaded counts too, in case a file has been edited since it was imported.
    loaded = [(f.__name__, f.__code__.co_code, f.__code__.co_consts, f.__code__.co_names) for f in callees]
    sources = source_hash("grundy.solver", "grundy.brute", "grundy.compiled")
    folder = _writable_cache(hashlib.sha256(repr((sources, loaded, kinds)).encode()).hexdigest()[:24])
    with _configuring:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            return numba.njit(function, cache=folder is not None, nogil=True)
        finally:
            numba.config.CACHE_DIR = usual


def _reachable(function: Any) -> list[Any]:
    found = [function]
    for caller in found:
        named = (caller.__globals__.get(name) for name in caller.__code__.co_names)
        found += [f for f in named if isinstance(f, FunctionType) and f not in (*found, *OVERLOADED)]
    return found


@cache
def _make_callable(function: Any) -> None:
    register_jitable(forceinline=True)(function)


def _writable_cache(name: str) -> Path | None:
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "grundy" / name
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder
