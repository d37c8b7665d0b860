"""The manual, the page for review and the import rules all list just the files that a theorem rests on."""

import ast
import re
import tomllib

from harness import ROOT

from grundy.discovery.proof_page import ALSO_TRUSTED, TRUSTED_FILES

MANUAL = (ROOT / "docs" / "proving.md").read_text().partition("## What is trusted")[2].replace("`", "")
ROWS = re.findall(r"^\| (\S+) \| (.*\.py) \| (.*) \|$", MANUAL, re.MULTILINE)
LISTED = {ROOT / folder / name for folder, names, _ in ROWS for name in names.split(", ")}


def files_of(module):
    parts = module.split(".")[1:]
    paths = (base.joinpath(*parts).with_suffix(".py") for base in (ROOT, ROOT / "workbench"))
    return [path for path in paths if module.startswith("grundy.") and path.is_file()]


def imports_of(node):
    """Give the files of ours that are imported anywhere in a module, but for those that only name types."""
    if isinstance(node, ast.Import):
        return [path for each in node.names for path in files_of(each.name)]
    if isinstance(node, ast.ImportFrom):
        assert not node.level
        return [
            path for name in (node.module, *(f"{node.module}.{n.name}" for n in node.names)) for path in files_of(name)
        ]
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return []
    return [path for child in ast.iter_child_nodes(node) for path in imports_of(child)]


def test_the_manual_lists_just_what_the_theorems_import():
    reached = [ROOT / "workbench" / "proving" / "theorems.py"]
    for path in reached:
        reached += set(imports_of(ast.parse(path.read_text()))).difference(reached)
    assert set(reached) == LISTED


def test_the_packages_of_trusted_files_hold_no_code():
    for folder in {path.parent for path in LISTED}:
        assert len(ast.parse((folder / "__init__.py").read_text()).body) == 1, folder


def test_the_page_has_the_same_list():
    assert [(folder, names.replace(" ", ".py, ") + ".py", role) for folder, names, role in TRUSTED_FILES] == ROWS
    assert [item for item in ALSO_TRUSTED if item not in " ".join(MANUAL.split())] == []


def test_the_import_rules_fence_the_same_files():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    (fence,) = (each for each in contracts if "trusted" in each["name"])
    assert fence["allowed_imports"] == [f"grundy.** -> {module}" for module in fence["source_modules"]]
    fenced = {path for module in fence["source_modules"] if "*" not in module for path in files_of(module)}
    assert fenced | set((ROOT / "workbench" / "proving").glob("[!_]*.py")) == LISTED
