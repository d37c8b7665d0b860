"""Write tests to a folder as `.in` and `.ans` files, and read a folder of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from grundy.answers.referee import Referee
from grundy.judging.sets.examining import read_test, with_given_answer
from grundy.judging.sets.model import Test, flawed_test
from grundy.model.errors import GrundyError
from grundy.system.files import DRAFT, RECORD, open_folder

ANSWER_SUFFIXES = (".ans", ".out")
NUMBERED = re.compile(r"[0-9]+\.(in|ans|out)", re.IGNORECASE)
IGNORED = ("._", ".DS_Store", "__MACOSX", RECORD, DRAFT)  # how the names of macOS's and grundy's own files begin


@dataclass(frozen=True)
class StoredTest:
    """A test as a folder holds it, before it is checked."""

    name: str
    input: bytes = b""
    answer: str | None = None
    flaw: str = ""  # why it has no input


def write_tests(tests: Sequence[Test], path: Path) -> tuple[list[Test], list[str]]:
    """Replace an earlier set with these tests. Give them with their names, and the numbers that the user holds."""
    with open_folder(path) as folder:
        files = [file for file in path.iterdir() if NUMBERED.fullmatch(file.name)]
        held = {file.stem for file in files if not folder.is_free(file.name)}
        width = max(2, len(str(len(tests) + len(held))))
        names = (name for number in count(1) if (name := f"{number:0{width}}") not in held)
        named = [replace(test, name=next(names)) for test in tests]
        texts: dict[str, str] = {}
        for test in named:
            assert test.answer is not None
            texts |= {f"{test.name}.in": test.file.text, f"{test.name}.ans": test.answer}
        folder.replace((file.name for file in files if file.stem not in held), texts)
    return named, sorted(held)


def stored_tests(path: Path) -> tuple[list[StoredTest], list[str]]:
    """Give the tests in a folder and its subfolders, with 2 before 10, and the names of all that is no test."""
    if not path.is_dir():
        raise GrundyError(f"{path}: no such folder")
    tests, others = _stored_in(path, "")
    if all(test.flaw for test in tests):
        raise GrundyError(f"{path} holds no .in file")
    return sorted(tests, key=lambda test: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), test.name)), others


def _stored_in(path: Path, prefix: str) -> tuple[list[StoredTest], list[str]]:
    with open_folder(path) as folder:
        entries = sorted(entry for entry in path.iterdir() if not entry.name.startswith(IGNORED))
        subfolders = [each for each in entries if each.is_dir() and not each.is_symlink() and each.name[0] != "."]
        files = [entry for entry in entries if entry not in subfolders]
        tests, used = _paired(files, prefix)
        for gone in map(Path, folder.missing()):
            if NUMBERED.fullmatch(gone.name) and (name := prefix + gone.stem) not in tests:
                flaw = f"its files are gone: write the set again, or delete {prefix}{RECORD} to keep it as it is"
                tests[name] = StoredTest(name, flaw=flaw)
    found, others = list(tests.values()), [prefix + file.name for file in files if file not in used]
    for subfolder in subfolders:
        its_tests, its_others = _stored_in(subfolder, f"{prefix}{subfolder.name}/")
        found, others = found + its_tests, others + its_others
    return found, others


def _paired(files: Sequence[Path], prefix: str) -> tuple[dict[str, StoredTest], set[Path]]:
    """Match inputs with answers, whatever the case of their suffixes. Give the tests by name, and the files used."""
    by_name = {(file.stem, file.suffix.lower()): file for file in files}
    tests, used = {}, set()
    for (stem, suffix), file in by_name.items():
        name = prefix + stem
        if suffix == ".in" and file.is_file():
            answers = (by_name[stem, each] for each in ANSWER_SUFFIXES if (stem, each) in by_name)
            answer = next(filter(Path.is_file, answers), None)
            text = answer.read_text("utf-8-sig", "replace") if answer else None
            tests[name] = StoredTest(name, file.read_bytes(), text)
            used |= {file, answer or file}
        elif suffix == ".in" or (suffix == ".ans" and (stem, ".in") not in by_name):
            tests[name] = StoredTest(name, flaw="no .in file")
            used.add(file)
    return tests, used


def examined(stored: StoredTest, referee: Referee) -> Test:
    """Check a stored test's input and its answer."""
    if stored.flaw:
        return flawed_test(stored.flaw, name=stored.name)
    test = replace(read_test(referee, stored.input, f"{stored.name}.in"), name=stored.name)
    if stored.answer is None:
        return replace(test, flaw=test.flaw or "no .ans or .out file")
    return with_given_answer(referee, test, stored.answer)
