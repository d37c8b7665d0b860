"""The usual argument for each game, step by step, with what carries each step and where it has gaps."""

from dataclasses import dataclass

from grundy.verification.evidence import Method


@dataclass(frozen=True)
class Step:
    text: str
    theorems: tuple[str, ...] = ()  # by name
    checks: tuple[tuple[str, Method], ...] = ()  # a claim, and one kind of its evidence
    gap: str = ""
    repair: str = ""
    repaired_by: tuple[str, ...] = ()  # theorems
    figure: str = ""  # "table" or "cycles"


@dataclass(frozen=True)
class Argument:
    title: str
    rules: str
    steps: tuple[Step, ...]


ARGUMENTS = (
    Argument(
        "The word match",
        "Two players take turns adding a letter to a string, which must stay a prefix of some word. Whoever cannot "
        "loses the round and starts the next. Only the last of k rounds counts.",
        (
            Step(
                "Put the words in a trie. A round is a walk down from the root, and ends only at a leaf.",
                checks=(("match-table", Method.PROPERTY),),
            ),
            Step(
                "At each node, work out whether the player to move can force a win of the round, and whether that "
                "player can force a loss. Either holds when it fails at some child.",
                ("solver_finds_the_abilities",),
            ),
            Step(
                "From here on, only those two abilities at the root are used.",
                gap="The usual argument never shows that nothing else about a round matters.",
                repair="Once the later rounds are decided, a player wants just one of the two results of this one. "
                "That is a theorem, by induction on the trie.",
                repaired_by=("only_the_abilities_matter",),
            ),
            Step(
                "A starter who cannot force a win is made to lose every round, and so to start the last one.",
                ("match_table",),
            ),
            Step(
                "A starter who can force either result loses on purpose until the last round, and then wins it.",
                ("match_table",),
                gap="For two rounds, the usual argument assumes a starter who cannot lose, and then has that starter "
                "lose on purpose.",
                repair="The premise must be that the starter can force either result. The first two tries below "
                "differ in just that, and have different winners over two rounds.",
            ),
            Step(
                "If a starter can force only a win, the start changes hands each round, and the parity of k decides. "
                "That completes the table.",
                ("match_table",),
                (("match-table", Method.SMT_BOUNDED), ("match-table", Method.EXHAUSTIVE)),
                figure="table",
            ),
        ),
    ),
    Argument(
        "Green Hackenbush",
        "A move cuts an edge, and whatever no longer reaches the ground falls off. Whoever cannot move loses.",
        (
            Step(
                "The first player wins when the Grundy value is not 0, and separate graphs combine by XOR.",
                ("won_exactly_when_nonzero", "nim_sum"),
            ),
            Step(
                "In a tree, a leaf has value 0 and a vertex has the XOR of (child + 1).",
                ("a_leaf_has_value_zero", "tree_rule"),
            ),
            Step(
                "Cutting a bare cycle leaves two chains, whose lengths add up to one less than its own.",
                ("a_cut_leaves_two_chains",),
            ),
            Step(
                "In an even cycle those lengths have opposite parity. No cut leaves 0, so the value is 0.",
                ("no_cut_of_an_even_cycle_leaves_zero",),
            ),
            Step(
                "In an odd cycle they have equal parity. No cut leaves 1, so the value is 1.",
                ("no_cut_of_an_odd_cycle_leaves_one",),
                (("cycle-parity", Method.SMT_BOUNDED),),
                gap="That shows only that the value is at most 1. If no cut left 0, the value would be 0.",
                repair="Cut the middle edge: two equal chains are left, whose value is 0.",
                repaired_by=("the_middle_cut_leaves_zero", "cycle_parity"),
                figure="cycles",
            ),
            Step(
                "So, wherever a cycle hangs, drop it if it is even and turn it into one edge if it is odd.",
                checks=(("cycle-parity", Method.EXHAUSTIVE), ("drop-even-cycles", Method.EXHAUSTIVE)),
                gap="It is taken for granted that a cycle in the middle of a tree may be replaced by a branch of "
                "equal value.",
                repair="That is a theorem, for a branch that touches the rest at one vertex. POJ 3710 promises as "
                "much. Once something grows from a cycle the rule is false, as the witness shows.",
                repaired_by=("substitution", "labels_do_not_matter"),
            ),
            Step(
                "The usual argument stops there. In any graph, the vertices of a cycle may be merged, and its edges "
                "then count as loops.",
                ("fusion_on_a_cycle", "fusion_principle", "the_fold_is_the_value"),
                (("fusion", Method.EXHAUSTIVE),),
            ),
        ),
    ),
    Argument(
        "Misère forests",
        "The same game on trees, but whoever cannot move wins.",
        (
            Step("Work out the value of each tree as in normal play.", ("tree_rule",)),
            Step(
                "Apply the SJ rule to those values: play as in Nim, unless none is above 1.",
                checks=(("sj-on-trees", Method.EXHAUSTIVE),),
                gap="That rule assumes that play stops once every tree has value 0, and in this game it goes on.",
                repair="Take a heap for each edge at a root, not for each tree. Then misère Nim is right.",
                repaired_by=("misere_forest",),
            ),
            Step(
                "It is tempting to go further, and fuse a cycle at the ground into heaps of size 1.",
                checks=(("cycles-as-heaps", Method.EXHAUSTIVE),),
            ),
        ),
    ),
)
