"""The one list of claims."""

from collections.abc import Sequence
from functools import partial

from grundy.errors import GrundyError
from grundy.verification import bounded, exhaustive
from grundy.verification.evidence import Check, Claim, Method, Piece
from grundy.verification.false_rules import cycles_as_heaps, drop_even_cycles, sj_on_trees
from grundy.verification.properties import LARGE, run_property
from grundy.verification.proved import run_proof
from grundy.verification.workers import Work

TRIE_ALPHABET, TRIE_DEPTH, TRIE_ROUNDS, LONGEST_CYCLE = "ab", 6, 10, 24


def all_claims(deep: bool = False) -> list[Claim]:
    return [
        Claim(
            "match-table",
            "The first player takes a k-round word match exactly when a round's starter can force a win, "
            "and either can also force a loss or k is odd.",
            [
                _proof("match-table", "every trie and every k"),
                _smt(
                    f"any trie of alphabet {len(TRIE_ALPHABET)} and depth {TRIE_DEPTH}, k = 1 to {TRIE_ROUNDS}",
                    partial(bounded.match_table, TRIE_ALPHABET, TRIE_DEPTH, TRIE_ROUNDS),
                ),
                exhaustive.TRIES.check(16 if deep else 13),
                _property("matches", "real words against search"),
                _property("compiled matches", "the same, compiled"),
                _property("match laws", f"k against k + 2, respelling and prefixes, to {LARGE} letters"),
            ],
        ),
        Claim(
            "nim-sum",
            "Two games side by side have the XOR of their Grundy values, and the player to move wins "
            "exactly when the value is not 0.",
            [
                _proof("nim-sum", "every two finite games"),
                exhaustive.PAIRS.check(6),
                _property("pairs", "shuffled pairs of multigraphs against search"),
                _property("doubling", f"a doubled position has value 0, to {2 * LARGE} edges"),
            ],
        ),
        Claim(
            "tree-rule",
            "In Green Hackenbush a leaf has value 0, a vertex has the XOR of (child + 1), and a branch may be "
            "replaced by any other of equal value.",
            [
                _proof("tree-rule", "every finite multigraph"),
                exhaustive.TREES.check(13 if deep else 12),
                _property("trees", "shuffled trees against search"),
                _property("stalk", f"a trunk adds 1, to {LARGE} edges"),
            ],
        ),
        Claim(
            "cycle-parity",
            "A bare cycle through the ground has value 1 if its length is odd, and 0 if it is even.",
            [
                _proof("cycle-parity", "every length"),
                _smt(
                    f"lengths 1 to {LONGEST_CYCLE}, with cuts and connectivity",
                    partial(bounded.cycle_parity, LONGEST_CYCLE),
                ),
                _smt("the three steps of the XOR argument, on 64 bits", bounded.cycle_arithmetic),
                exhaustive.CYCLES.check(32),
                exhaustive.rule_check(drop_even_cycles, "christmas-trees", 8),
                _property("christmas trees", "shuffled POJ 3710 shapes against search"),
                _property("cycle in a tree", f"a cycle in a tree counts as its parity, to length {LARGE}"),
            ],
        ),
        Claim(
            "fusion",
            "Merging two vertices of a cycle keeps the Grundy value, and folding the solver's steps over the "
            "bridges and cycle edges of any multigraph gives its value.",
            [
                _proof("fusion", "every finite multigraph"),
                exhaustive.MULTIGRAPHS.check(10 if deep else 8),
                exhaustive.labelled_graphs(8 if deep else 7),
                exhaustive.MERGES.check(6),
                _property("multigraphs", "shuffled multigraphs with fallen parts against search"),
                _property("compiled multigraphs", "the same, compiled"),
                _property("fusion laws", f"renumbering and merging, to {LARGE} edges"),
            ],
        ),
        Claim(
            "misere-forest",
            "In misère play, graphs that each stand on one ground edge play like misère Nim, with a heap of "
            "(value on top + 1) for each.",
            [
                _proof("misere-forest", "every finite multigraph in which no cycle touches the ground"),
                exhaustive.MISERE_TREES.check(13 if deep else 12),
                exhaustive.MISERE_STALKS.check(6 if deep else 5),
                _property("misere trees", "shuffled trees against search"),
            ],
        ),
        Claim(
            "bundles",
            "Five or more parallel edges may be replaced by three or four, of the same parity.",
            [exhaustive.BUNDLES.check(3)],
        ),
        Claim(
            "winning-moves",
            "The move that the solver gives leaves the opponent a lost position.",
            [
                exhaustive.GRAPH_MOVES.check(7),
                exhaustive.MATCH_MOVES.check(8),
                _property("moves", "shuffled multigraphs, a cut to each smaller value, searched"),
                _property("large moves", f"a cut to a smaller value is found and passes its check, to {LARGE} edges"),
            ],
        ),
        Claim(
            "drop-even-cycles",
            "In any cactus, an even cycle may be dropped and an odd one turned into an edge, discarding "
            "whatever grows from them.",
            [exhaustive.rule_check(drop_even_cycles, family, 6) for family in ("cacti", "simple-cacti")],
            is_false=True,
        ),
        Claim(
            "sj-on-trees",
            "In misère play on a forest, the SJ rule may be applied to the value of each whole tree.",
            [exhaustive.rule_check(sj_on_trees, "trees", 6, misere=True)],
            is_false=True,
        ),
        Claim(
            "cycles-as-heaps",
            "The heap rule for misère play still holds where a cycle touches the ground, once the cycle is fused.",
            [exhaustive.rule_check(cycles_as_heaps, "christmas-trees", 6, misere=True)],
            is_false=True,
        ),
    ]


def select_claims(ids: Sequence[str], deep: bool = False) -> list[Claim]:
    """No ids means all claims."""
    claims = {claim.id: claim for claim in all_claims(deep)}
    for claim_id in ids:
        if claim_id not in claims:
            raise GrundyError(f"no claim is called {claim_id!r}; choose from {', '.join(claims)}")
    return [claim for claim in claims.values() if claim.id in ids or not ids]


def _proof(claim_id: str, bound: str) -> Check:
    return Check(Method.PROOF, bound, [Piece(partial(run_proof, claim_id))])


def _smt(bound: str, work: Work) -> Check:
    return Check(Method.SMT_BOUNDED, bound, [Piece(work)])


def _property(name: str, bound: str) -> Check:
    return Check(Method.PROPERTY, bound, [Piece(partial(run_property, name))])
