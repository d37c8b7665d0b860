"""Explain a word match: the abilities at each node of the trie, the row of the table, and the plan."""

from collections.abc import Iterator
from dataclasses import replace

from grundy.games.word_match.boards import match_rules, trie_board
from grundy.games.word_match.matches import Match
from grundy.presenting.pages.diagram import MAX_DRAWN
from grundy.presenting.pages.explanation import Explanation, abridged, counted, winner_sentence
from grundy.solver.word_match.rounds import Round, letters_that_force, winning_letters
from grundy.solver.word_match.steps import first_wins_match

ABILITIES = {
    (True, True): "can force a win or a loss",
    (True, False): "can force a win only",
    (False, True): "can force a loss only",
    (False, False): "can force neither",
}


def _row_outcome(can_win: bool, can_lose: bool) -> str:
    """Say in words when the first player takes the match, according to the solver's table."""
    odd, even = (first_wins_match(can_win, can_lose, rounds) for rounds in (1, 2))
    return ("always" if odd else "never") if odd == even else f"when k is {'odd' if odd else 'even'}"


def explain_match(match: Match) -> Explanation:
    solved = match.solve_round()
    row = bool(solved.can_win[0]), bool(solved.can_lose[0])
    plan, diagram = list(_plan(solved, match.rounds)), None
    if solved.trie.nodes <= MAX_DRAWN:
        abilities = _abilities_by_string(solved)
        sections = {"The trie, with what the player to move can force in one round": list(_trie_lines(abilities))}
        board = trie_board(match, abilities.__getitem__, list(map(chr, winning_letters(solved, match.rounds))))
        diagram = replace(board, summary=[f"Plan for the {'; '.join(plan)}."])
    else:
        size = f"{counted(len(match.words), 'word')}, in a trie of {counted(solved.trie.nodes, 'node')}"
        sections = {"Too large to show in full": [size]}
    sections["The row of the table"] = [
        f"the starter of a round {ABILITIES[row]}, so the first player takes the match {_row_outcome(*row)}"
    ]
    sections["The plan"] = plan
    headline = f"{winner_sentence(first_wins_match(*row, match.rounds))} the match of {counted(match.rounds, 'round')}."
    return Explanation(headline, sections, diagram, match_rules(match.rounds))


def _abilities_by_string(solved: Round) -> dict[str, tuple[bool, bool]]:
    strings = [""]
    for node in range(1, solved.trie.nodes):
        strings.append(strings[solved.trie.parent[node]] + chr(solved.trie.letter[node]))
    return dict(sorted((s, (bool(solved.can_win[n]), bool(solved.can_lose[n]))) for n, s in enumerate(strings)))


def _trie_lines(abilities: dict[str, tuple[bool, bool]]) -> Iterator[str]:
    extended = {string[:-1] for string in abilities if string}
    for string, row in abilities.items():
        yield f"{string or '(start)'}: {ABILITIES[row]}{'' if string in extended else ' (stuck)'}"


def _rounds(first: int, last: int) -> str:
    return f"round {first}" if first == last else f"rounds {first} to {last}"


def _every_other(first: int, last: int) -> str:
    if last - first > 4:
        return f"rounds {first}, {first + 2}, ..., {last}"
    return ("round " if first == last else "rounds ") + ", ".join(map(str, range(first, last + 1, 2)))


def _plan(solved: Round, rounds: int) -> Iterator[str]:
    to_win, to_lose = (
        abridged(map(chr, letters_that_force(solved.trie, ability)), " or ")
        for ability in (solved.can_win, solved.can_lose)
    )
    if not solved.can_win[0]:
        yield f"second player: win {_rounds(1, rounds)}, which the first player has to start and cannot force a win of"
    elif rounds == 1:
        yield f"first player: win round 1 by playing {to_win}"
    elif solved.can_lose[0]:
        yield f"first player: lose {_rounds(1, rounds - 1)} by playing {to_lose}, then win with {to_win}"
    else:
        player, own, theirs = ("first", 1, 2) if rounds % 2 else ("second", 2, 1)
        yield f"{player} player: lose {_every_other(theirs, rounds - 1)}, whose starter cannot force a loss"
        yield f"so start {_every_other(own, rounds)}, and win by playing {to_win}"
