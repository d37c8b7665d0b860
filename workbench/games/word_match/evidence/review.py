"""The review of the usual argument for the word match. Its figures come from exhaustive search alone."""

from itertools import count

from grundy.brute.word_match.rules import EMPTY_STRING, WordMatch
from grundy.brute.word_match.tries import tries
from grundy.games.word_match.boards import trie_board
from grundy.games.word_match.evidence import claims
from grundy.games.word_match.matches import Match
from grundy.inputs.reader import Reader
from grundy.judges.cf455b import PROBLEM as CF455B
from grundy.presenting.pages.diagram import MAX_DRAWN, Diagram
from grundy.presenting.report.review import Figure, Picture, Reasoning, ReasoningStep, Review
from grundy.proofs.word_match.bounded import ROWS
from grundy.proofs.word_match.certificates import match_certificate, match_check_is_safe
from grundy.proofs.word_match.lemmas import match_table, only_the_abilities_matter, solver_finds_the_abilities
from grundy.verification.evidence import CheckMethod, Counterexample

ROUNDS_SHOWN = 4


def _searched_trie(match: Match) -> Diagram:
    game = WordMatch(match.words, rounds=1)
    search = game.search()

    def abilities(string: str) -> tuple[bool, bool]:
        position = game.start
        for letter in string:
            position = game.play(position, letter)
        return search.wins(position), search.wins(position, misere=True)

    return trie_board(match, abilities, [])


def _table_figure() -> Figure:
    """Show a smallest trie for each row of the four-case table."""
    found: dict[tuple[bool, bool], list[str | Picture]] = {}
    candidates = (words for edges in count(1) for words in tries(edges))
    while len(found) < len(ROWS):
        words = next(candidates)
        search, diagram = WordMatch(words, rounds=1).search(), _searched_trie(Match(words, rounds=1))
        row = search.wins((EMPTY_STRING, 1)), search.wins((EMPTY_STRING, 1), misere=True)
        winners = ("first" if search.wins((EMPTY_STRING, k)) else "second" for k in range(1, ROUNDS_SHOWN + 1))
        picture = Picture(diagram, f"The trie of {', '.join(words)}")
        found.setdefault(row, [*("yes" if ability else "no" for ability in row), picture, ", ".join(winners)])
    note = f"{' '.join(diagram.legend)} The tries and their winners were found by exhaustive search."
    headings = ("can force a win", "can force a loss", "smallest trie", f"winner for k = 1 to {ROUNDS_SHOWN}")
    return Figure([found[row] for row in ROWS], note, headings)


def _draw_witness(witness: Counterexample) -> Diagram | None:
    if witness.problem != CF455B.name or witness.size >= MAX_DRAWN:
        return None
    return _searched_trie(CF455B.read_file(Reader(witness.input.encode()))[0])


ARGUMENTS = (
    Reasoning(
        "The word match",
        "Two players take turns adding a letter to a string, which must stay a prefix of some word. Whoever cannot "
        "loses the round and starts the next. Only the last of k rounds counts.",
        (
            ReasoningStep(
                "Put the words in a trie. A round is a walk down from the root, and ends only at a leaf.",
                checks=((claims.MATCH_TABLE, CheckMethod.PROPERTY),),
            ),
            ReasoningStep(
                "At each node, work out whether the player to move can force a win of the round, and whether that "
                "player can force a loss. Either holds when it fails at some child.",
                (solver_finds_the_abilities,),
            ),
            ReasoningStep(
                "From here on, only those two abilities at the root are used.",
                gap="The usual argument never shows that nothing else about a round matters.",
                repair="Once the later rounds are decided, a player wants just one of the two results of this one. "
                "That is a theorem, by induction on the trie.",
                repaired_by=(only_the_abilities_matter,),
            ),
            ReasoningStep(
                "A starter who cannot force a win of a round loses the match, however many rounds it has.",
                (match_table,),
            ),
            ReasoningStep(
                "A starter who can force either result takes the match. The usual plan is to lose on purpose until "
                "the last round, and then win it.",
                (match_table,),
                gap="For two rounds, the usual argument assumes a starter who cannot lose, and then has that starter "
                "lose on purpose.",
                repair="The premise must be that the starter can force either result. The first two tries below "
                "differ in just that, and have different winners over two rounds.",
            ),
            ReasoningStep(
                "If a starter can force only a win, the start changes hands each round, and the parity of k decides. "
                "That completes the table.",
                (match_table,),
                ((claims.MATCH_TABLE, CheckMethod.SMT_BOUNDED), (claims.MATCH_TABLE, CheckMethod.EXHAUSTIVE)),
                figure=_table_figure,
            ),
            ReasoningStep(
                "So a program that builds the trie and fills in the two abilities prints the winner.",
                gap="The argument is about a trie. It does not show that a program builds the trie of its words, or "
                "visits every node.",
                repair="The solver's trie and abilities make a certificate, which a short check holds to the words, "
                "letter by letter. Whatever passes is right about the match as defined on the words themselves.",
                repaired_by=(match_certificate, match_check_is_safe),
            ),
        ),
        sources=("The game and the argument: Codeforces 455B, “A Lot of Games”, and a blog write-up of it.",),
    ),
)
ONLY_CHECKED = ("Reading words, and building the trie.",)
REVIEW = Review(claims.DOSSIER, ARGUMENTS, ONLY_CHECKED, _draw_witness)
