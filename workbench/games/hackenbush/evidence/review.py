"""The review of the usual arguments for Green Hackenbush. Its figures come from exhaustive search alone."""

from dataclasses import replace

from grundy.brute.hackenbush.rules import Hackenbush
from grundy.games.hackenbush.boards import graphs_board
from grundy.games.hackenbush.evidence import claims
from grundy.games.hackenbush.evidence.outline import fusion_outline
from grundy.games.hackenbush.evidence.witnesses import VERDICTS, draw_witness
from grundy.games.hackenbush.graphs import cycle
from grundy.presenting.report.review import Figure, Picture, Reasoning, ReasoningStep, Review
from grundy.presenting.report.sources import BOUTON, WINNING_WAYS
from grundy.proofs.hackenbush.lemmas.certified_misere import (
    accepted_certificates_give_the_misere_winner,
    the_misere_check_stays_in_bounds,
)
from grundy.proofs.hackenbush.lemmas.certified_value import (
    an_accepted_certificate_gives_the_value,
    the_check_stays_in_bounds,
)
from grundy.proofs.hackenbush.lemmas.cycles import (
    a_cut_leaves_two_chains,
    cycle_parity,
    no_cut_of_an_even_cycle_leaves_zero,
    no_cut_of_an_odd_cycle_leaves_one,
    the_middle_cut_leaves_zero,
)
from grundy.proofs.hackenbush.lemmas.fusion import fusion_on_a_cycle, fusion_principle
from grundy.proofs.hackenbush.lemmas.grafts import substitution
from grundy.proofs.hackenbush.lemmas.misere import misere_forest, misere_side_by_side
from grundy.proofs.hackenbush.lemmas.relabelled_heaps import labels_do_not_change_the_heaps
from grundy.proofs.hackenbush.lemmas.relabelling import labels_do_not_matter
from grundy.proofs.hackenbush.lemmas.solver_fold import the_fold_is_the_value
from grundy.proofs.hackenbush.lemmas.trees import a_leaf_has_value_zero, tree_rule
from grundy.proofs.impartial.lemmas.sprague_grundy import nim_sum, won_exactly_when_nonzero
from grundy.verification.evidence import CheckMethod

CYCLES_SHOWN = (3, 4, 5, 6)
MOVES = (
    "Each graph has one vertex on the ground. Two players take turns to cut an edge, and whatever no longer "
    "reaches the ground falls off."
)


def _cycles_figure() -> Figure:
    """Show small cycles, with each edge marked by the value that its cut leaves."""
    pictures = []
    for length in CYCLES_SHOWN:
        rules, board = Hackenbush(cycle(length).edges), graphs_board((cycle(length),))
        search = rules.search()
        left = [search.value(option) for option in rules.options(rules.start)]
        links = [replace(link, label=str(value)) for link, value in zip(board.links, left, strict=True)]
        diagram = replace(board, links=links, nodes=[replace(node, label="") for node in board.nodes])
        caption = f"Length {length}: value {search.value(rules.start)}"
        pictures.append(Picture(diagram, f"A cycle of length {length}", caption))
    return Figure([pictures], "Each edge is marked with the value that its cut leaves, by exhaustive search.")


ARGUMENTS = (
    Reasoning(
        "Green Hackenbush",
        f"{MOVES} Whoever cannot move loses.",
        (
            ReasoningStep(
                "The first player wins when the Grundy value is not 0, and separate graphs combine by XOR.",
                (won_exactly_when_nonzero, nim_sum),
            ),
            ReasoningStep(
                "In a tree, a leaf has value 0 and, by the colon principle, a vertex has the XOR of (child + 1).",
                (a_leaf_has_value_zero, tree_rule),
            ),
            ReasoningStep(
                "Cutting a bare cycle leaves the value of two chains, whose lengths add up to one less than its own.",
                (a_cut_leaves_two_chains,),
            ),
            ReasoningStep(
                "In an even cycle those lengths have opposite parity. No cut leaves 0, so the value is 0.",
                (no_cut_of_an_even_cycle_leaves_zero, cycle_parity),
            ),
            ReasoningStep(
                "In an odd cycle they have equal parity. No cut leaves 1, so the value is 1.",
                (no_cut_of_an_odd_cycle_leaves_one,),
                ((claims.CYCLE_PARITY, CheckMethod.SMT_BOUNDED),),
                gap="That shows only that the value is at most 1. If no cut left 0, the value would be 0.",
                repair="Cut the middle edge: two equal chains are left, whose value is 0.",
                repaired_by=(the_middle_cut_leaves_zero, cycle_parity),
                figure=_cycles_figure,
            ),
            ReasoningStep(
                "So, wherever a cycle hangs, drop it if it is even and turn it into one edge if it is odd.",
                checks=(
                    (claims.CYCLE_PARITY, CheckMethod.EXHAUSTIVE),
                    (claims.DROP_EVEN_CYCLES, CheckMethod.EXHAUSTIVE),
                ),
                gap="It is taken for granted that a cycle in the middle of a tree may be replaced by a branch of "
                "equal value.",
                repair="That is the colon principle, which holds for a branch that touches the rest at one vertex. "
                "POJ 3710 promises as much. Once something grows from a cycle the rule is false, as the witness shows.",
                repaired_by=(substitution, labels_do_not_matter),
            ),
            ReasoningStep(
                "The usual argument stops there. By the fusion principle, the vertices of a cycle in any graph may be "
                "merged, and its edges then count as loops.",
                (fusion_on_a_cycle, fusion_principle, the_fold_is_the_value),
                ((claims.FUSION, CheckMethod.EXHAUSTIVE),),
            ),
            ReasoningStep(
                "A program must still find the cycles and add up the values. Its answer is right if it comes with a "
                "certificate that passes a check at each vertex and edge.",
                (an_accepted_certificate_gives_the_value, the_check_stays_in_bounds),
            ),
        ),
        sources=(
            "The argument, up to dropping cycles: a blog write-up of POJ 3710, “Christmas Game”.",
            f"The colon and fusion principles: {WINNING_WAYS}.",
            f"XOR for heaps of Nim: {BOUTON}.",
        ),
    ),
    Reasoning(
        "Misère forests",
        f"{MOVES} Here each graph is a tree, and whoever cannot move wins.",
        (
            ReasoningStep("Work out the value of each tree as in normal play, by the colon principle.", (tree_rule,)),
            ReasoningStep(
                "Apply the SJ rule to those values: play as in Nim, unless none is above 1.",
                checks=((claims.SJ_ON_TREES, CheckMethod.EXHAUSTIVE),),
                gap="That rule assumes that play stops once every tree has value 0, and in this game it goes on.",
                repair="Take a heap for each edge at a root, not for each tree. Then misère Nim is right.",
                repaired_by=(misere_forest, misere_side_by_side, labels_do_not_change_the_heaps),
            ),
            ReasoningStep(
                "A program's winner is right if each graph has a certificate for its value in which every edge at the "
                "ground is a bridge, and the values on those bridges give that winner.",
                (accepted_certificates_give_the_misere_winner, the_misere_check_stays_in_bounds),
            ),
            ReasoningStep(
                "It is tempting to go further, and fuse a cycle at the ground into heaps of size 1.",
                checks=((claims.CYCLES_AS_HEAPS, CheckMethod.EXHAUSTIVE),),
            ),
        ),
        sources=(
            "The SJ rule on whole trees: published solutions of HDU 3590, “PP and QQ”.",
            f"Misère Nim: {BOUTON}.",
        ),
    ),
)
ONLY_CHECKED = (
    "Reading a graph, and finding its spanning tree, its bridges and its 2-edge-connected components.",
    "The stand-in for a bundle of parallel edges.",
)
REVIEW = Review(
    claims.DOSSIER,
    ARGUMENTS,
    ONLY_CHECKED,
    draw_witness,
    VERDICTS,
    outlines={claims.FUSION.id: fusion_outline},
    known_as=dict.fromkeys((claims.TREE_RULE.id, tree_rule.name, substitution.name), "colon principle"),
)
