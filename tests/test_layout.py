"""The package list is true, a class has a name of its own, and the fingerprint of the source sees every module."""

import re
import subprocess
import sys
import tomllib
from collections import Counter

from harness import ROOT, copy_of_source

SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]


def test_every_folder_of_modules_is_a_listed_package():
    folders = {
        (package, module.parent.relative_to(ROOT / root).parts, (module.parent / "__init__.py").exists())
        for package, root in SETUPTOOLS["package-dir"].items()
        for module in (ROOT / root).rglob("*.py")
    }
    assert SETUPTOOLS["packages"] == sorted(".".join((package, *parts)) for package, parts, _ in folders)
    assert all(has_init for _, _, has_init in folders)


def test_no_package_hides_a_public_function():
    import grundy

    assert not {f"grundy.{name}" for name in grundy.__all__} & set(SETUPTOOLS["packages"])


def test_the_fingerprint_sees_an_edit_at_any_depth(tmp_path):
    env = copy_of_source(tmp_path)
    command = [sys.executable, "-c", "from grundy.system.fingerprint import source_hash; print(source_hash())"]
    hashes = {subprocess.check_output(command, env=env)}
    for file in ("solver/hackenbush/fold.py", "games/hackenbush/evidence/laws.py", "brute/enumeration/trees.py"):
        with (tmp_path / "grundy" / file).open("a") as source:
            source.write("\n")
        hashes.add(subprocess.check_output(command, env=env))
    assert len(hashes) == 4


def test_no_two_classes_have_one_name():
    modules = [module for root in SETUPTOOLS["package-dir"].values() for module in (ROOT / root).rglob("*.py")]
    names = Counter(name for module in modules for name in re.findall(r"^class (\w+)", module.read_text(), re.M))
    assert "Game" in names
    assert [name for name, count in names.items() if count > 1] == []
