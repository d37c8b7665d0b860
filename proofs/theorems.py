"""Which theorems carry which claim. Importing this proves nothing."""

from functools import cache

from grundy.proofs import statements
from grundy.proofs.lemmas import cycles, fusion, games, grafts, misere, relabelling, solver_fold, trees, word_match
from grundy.proofs.logic.kernel import Kernel, Proposition, Theorem
from grundy.proofs.logic.syntax import variables_of
from grundy.proofs.logic.terms import ProofError
from grundy.proofs.rules import AXIOMS

THEOREMS: dict[str, tuple[Proposition, ...]] = {
    "match-table": (
        word_match.only_the_abilities_matter,
        word_match.solver_finds_the_abilities,
        word_match.match_table,
    ),
    "nim-sum": (games.won_exactly_when_nonzero, games.nim_sum),
    "tree-rule": (trees.a_leaf_has_value_zero, trees.tree_rule, grafts.substitution, relabelling.labels_do_not_matter),
    "cycle-parity": (
        cycles.a_cut_leaves_two_chains,
        cycles.no_cut_of_an_even_cycle_leaves_zero,
        cycles.no_cut_of_an_odd_cycle_leaves_one,
        cycles.the_middle_cut_leaves_zero,
        cycles.cycle_parity,
        relabelling.labels_do_not_matter,
    ),
    "fusion": (solver_fold.the_fold_is_the_value, fusion.fusion_principle, fusion.fusion_on_a_cycle),
    "misere-forest": (misere.misere_forest,),
}


@cache
def shared_kernel() -> Kernel:
    """One for the process, so that a lemma which several claims use is checked once."""
    return Kernel(AXIOMS)


def prove(claim_id: str) -> list[Theorem]:
    """The claim's theorems, each of which is exactly the statement of its name."""
    proved = [shared_kernel().prove(proposition) for proposition in THEOREMS[claim_id]]
    for theorem in proved:
        name = theorem.proposition.name
        statement = getattr(statements, name)
        if theorem.proposition.formula is not statement(*variables_of(statement)):
            raise ProofError(f"what was proved as {name} is not the statement of that name")
    return proved
