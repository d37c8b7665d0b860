"""A hash of grundy's own source, so that nothing made by other code is taken for this code's."""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path

# All the code on which the outcome of a sweep depends
SWEEP_PACKAGES = ("grundy", *(f"grundy.{name}" for name in ("solver", "brute", "compiled", "problems", "verification")))


@cache
def source_hash(*packages: str) -> str:
    """Of the modules directly in these packages."""
    digest = hashlib.sha256()
    for package in packages:
        for path in sorted(Path(str(import_module(package).__file__)).parent.glob("*.py")):
            digest.update(f"{package}/{path.name}\0".encode() + path.read_bytes() + b"\0")
    return digest.hexdigest()
