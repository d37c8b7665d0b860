"""The page of axioms and theorems is current and complete."""

import re

from harness import ROOT, run

from grundy.games import dossiers
from grundy.presenting.report.consistency import MODEL_ARGUMENT
from grundy.presenting.report.glossary import Glossary
from grundy.presenting.report.statements import COMMAND, SUPPORTING, statements_page
from grundy.proofs.logic.terms import INT
from grundy.proofs.programs.checks import LIST, traced_check
from grundy.verification.dossier import select_claims
from grundy.verification.proved import theorems_of

CLAIMS = select_claims(dossiers())
LISTED = [theorems for claim in CLAIMS for theorems in theorems_of(claim)]
AXIOMS = {axiom.name for each in LISTED for axiom in each.theory.axioms}


def test_the_committed_page_is_current(tmp_path):
    run("report", "--statements", "-o", str(tmp_path / "page.md"))
    written, committed = (path.read_text("utf-8") for path in (tmp_path / "page.md", ROOT / "docs" / "statements.md"))
    assert written == committed, f"run {COMMAND}"


def test_the_page_has_every_axiom_and_theorem():
    page, theorems = statements_page(CLAIMS), {p.name for each in LISTED for p in each.propositions}
    assert set(re.findall(r"# AXIOM (\w+)", page)) == AXIOMS
    shown = set(re.findall(r"\*\*Theorem\*\* `(\w+)`", page))
    listed = set(re.findall(r"^- `(\w+)`:", page, re.MULTILINE))
    assert shown | listed == theorems
    assert set(SUPPORTING) <= listed
    assert all({p.name for p in each.propositions} & shown for each in LISTED)


def test_the_argument_for_a_model_names_every_axiom():
    assert set(re.findall(r"`(\w+)`", MODEL_ARGUMENT)) == AXIOMS


def is_positive(numbers, i):
    """The number is positive."""
    return numbers[i] > 0


def test_a_translated_check_is_named_and_not_spelled_out():
    for function in traced_check(is_positive, [LIST, INT]):
        *_, entry = Glossary(()).entries([function(*function.parameters)])
        assert re.search(r"Translated from is_positive in \S*test_statements.py", entry.replace("\n# ", " "))
        assert entry.endswith(f"{function.name}(numbers, i)")
