"""Write the axioms and the theorems as one Markdown page, from the terms that the kernel is given."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from grundy.presenting.report.consistency import MODEL_ARGUMENT
from grundy.presenting.report.glossary import Glossary, is_check_condition, noted
from grundy.proofs import notation
from grundy.proofs.logic.kernel import Proposition, functions_behind
from grundy.proofs.logic.terms import Function, Term
from grundy.proofs.quantifiers import skolem_functions, with_bounded_quantifiers, with_witnesses_hidden
from grundy.verification.evidence import Claim
from grundy.verification.proved import theorems_of

COMMAND = "grundy report --statements -o docs/statements.md"
# These theorems only carry a step of the usual argument. Any other is shown in full, unless it is on array bounds.
SUPPORTING = (
    "only_the_abilities_matter",
    "solver_finds_the_abilities",
    "labels_do_not_matter",
    "labels_do_not_change_the_heaps",
    "a_cut_leaves_two_chains",
    "no_cut_of_an_even_cycle_leaves_zero",
    "no_cut_of_an_odd_cycle_leaves_one",
    "the_middle_cut_leaves_zero",
    "fusion_principle",
)
SEARCHES = ("heap_leaving", "take_leaving")  # a theorem that names what one finds is shown as saying that it exists
# The page gives these functions a sentence where they are used, and leaves their recursions to the report.
DESCRIBED = {
    "xor": "",
    "octal_value": "octal_value(code, n) is defined by a search through the moves, which the report spells out. You "
    "need not read it: the first theorem determines the value, by induction on n. That theorem is shown slightly "
    "weakened, as the kernel's form names the move that is here only said to exist.",
}
INTRODUCTION = f"""\
# The axioms and theorems

This page is generated from the formulas that the kernel is given, by
`{COMMAND}`. That runs no proof; `grundy verify` does.
[Proofs](proofs.md) says what else is trusted. Only the formulas are proved, so read each against its sentence.
You may stop after the argument that the axioms have a model.

- Int is the integers, \N{CIRCLED PLUS} is bitwise XOR, \N{XOR} is exclusive or, and div rounds down.
- Arithmetic binds tightest, then comparisons, then \N{LOGICAL AND} \N{LOGICAL OR} \N{XOR}, then \
\N{RIGHTWARDS DOUBLE ARROW} \N{LEFT RIGHT DOUBLE ARROW}. A quantifier reaches as far right as it can.
- A sort `a(x: X) | b` holds the finite terms built by a and b. The function x reads that field, and is_a tests for a.
- A sort `Int \N{RIGHTWARDS ARROW} X` holds arrays, and store(a, i, x) is the array a with x at i.
- Each function is introduced once, where first used. One with no `:=` is primitive, or translated from Python."""


def statements_page(claims: Sequence[Claim]) -> str:
    stated = [(claim, listed) for claim in claims if (listed := theorems_of(claim))]
    axioms = list(dict.fromkeys(a for _, listed in stated for each in listed for a in each.theory.axioms))
    theorems = list(dict.fromkeys(p for _, listed in stated for each in listed for p in each.propositions))
    glossary = Glossary(DESCRIBED)
    games, certificates = list[tuple[Claim, list[Proposition]]](), list[tuple[Claim, list[Proposition]]]()
    for claim, listed in stated:
        shown = [p for each in listed for p in each.propositions if not _is_supporting(p)]
        (certificates if any(map(_check_conditions, shown)) else games).append((claim, shown))
    parts = [
        INTRODUCTION,
        *_axioms(axioms, theorems, glossary),
        "## Theorems about the games",
        *(part for claim, shown in games for part in _claim(claim, shown, glossary)),
        "## The axioms have a model",
        MODEL_ARGUMENT.strip(),
        "## Optional: theorems about certificates",
        "These say that whatever passes a check is right. They hold of the conditions as translated from Python, so\n"
        "you need not read those to trust an accepted answer.",
        *(part for claim, shown in certificates for part in _claim(claim, shown, glossary)),
        "## Optional: supporting theorems",
        "These carry steps of the usual arguments, or keep a check within its arrays. `grundy report -o OUT.html`\n"
        "shows their formulas.",
        "\n".join(_filled(f"- `{p.name}`: {p.sentence}", "  ") for p in theorems if _is_supporting(p)),
    ]
    return "\n\n".join(parts) + "\n"


def _check_conditions(theorem: Proposition) -> list[Function]:
    return list(filter(is_check_condition, functions_behind([theorem.formula])))


def _is_supporting(theorem: Proposition) -> bool:
    return theorem.name in SUPPORTING or any(each.name.endswith("_raises") for each in _check_conditions(theorem))


def _axioms(axioms: Sequence[Proposition], theorems: Sequence[Proposition], glossary: Glossary) -> Iterator[str]:
    yield "## Axioms"
    yield _filled(
        "Where an axiom says \N{THERE EXISTS}, the kernel's form has a witness function. No theorem mentions one, so "
        "the two forms prove the same theorems."
    )
    witnesses, entries = skolem_functions(axioms, theorems), list[str]()
    for axiom in axioms:
        formula = _readable(axiom, witnesses)
        entries += glossary.entries([formula])
        entries.append(noted(f"AXIOM {axiom.name}. {axiom.sentence}", notation.statement(axiom.variables, formula)))
    yield _block(entries)


def _claim(claim: Claim, theorems: Sequence[Proposition], glossary: Glossary) -> Iterator[str]:
    yield f"### {claim.id}"
    behind = functions_behind(theorem.formula for theorem in theorems)
    formulas = [_readable(theorem, [f for f in behind if f.name in SEARCHES]) for theorem in theorems]
    if entries := list(glossary.entries(formulas)):
        yield _block(entries)
    yield from (_filled(DESCRIBED[f.name]) for f in behind if DESCRIBED.get(f.name))
    for theorem, formula in zip(theorems, formulas, strict=True):
        yield _filled(f"**Theorem** `{theorem.name}`. {theorem.sentence}")
        yield _block([notation.statement(theorem.variables, formula)])


def _readable(proposition: Proposition, witnesses: Sequence[Function]) -> Term:
    hidden = with_witnesses_hidden(proposition.formula, witnesses, proposition.variables)
    return with_bounded_quantifiers(hidden, proposition.variables)


def _block(entries: Iterable[str]) -> str:
    return "```text\n" + "\n\n".join(entries) + "\n```"


def _filled(text: str, indent: str = "") -> str:
    """Wrap a paragraph. No line may start with a plus or minus, which Markdown would take for a bullet."""
    tied = text.replace(" + ", "\0+ ").replace(" - ", "\0- ")
    return textwrap.fill(tied, 120, subsequent_indent=indent, break_on_hyphens=False).replace("\0", " ")
