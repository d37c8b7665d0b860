"""A playable diagram of a small trie, from the rules alone."""

from collections.abc import Callable

from grundy.brute.word_match.rules import EMPTY_STRING, WordMatch
from grundy.games.word_match.matches import Match
from grundy.presenting.pages.diagram import MAX_POSITIONS, Diagram, Link, Node, Play, PlayStyle
from grundy.presenting.pages.explanation import counted

STYLE: PlayStyle = {"prompt": "pick a letter", "board": "walk"}


def match_rules(rounds: int) -> str:
    return (
        f"A word match of {counted(rounds, 'round')}: two players take turns to add a letter to a string, which must "
        "stay a prefix of some word. Normal play: whoever cannot move loses the round, and starts the next with an "
        "empty string. Whoever wins the last round takes the match."
    )


def trie_board(match: Match, abilities: Callable[[str], tuple[bool, bool]], winning: list[str]) -> Diagram:
    """Draw the trie. `abilities` gives, for a prefix, whether the player to move can force a win and a loss."""
    game = WordMatch(sorted(set(match.words)), match.rounds)
    strings, links = [""] * len(game.extensions), []
    for node, extensions in enumerate(game.extensions):
        for letter, child in extensions.items():
            strings[child] = strings[node] + letter
            links.append(Link(node, child, letter, wins=strings[child] in winning, name=f"play {letter}"))
    marks = ("W" * can_win + "L" * can_lose or "-" for can_win, can_lose in map(abilities, strings))
    nodes = [Node(mark, node == EMPTY_STRING) for node, mark in enumerate(marks)]
    legend = ["W: the player to move can force a win of the round.", "L: that player can force a loss."]
    legend += ["A star marks a winning first letter."] if winning else []
    too_large = f"it has more than {MAX_POSITIONS:,} positions"
    play = Play(STYLE, rounds=match.rounds) if len(links) * match.rounds < MAX_POSITIONS else too_large
    return Diagram(nodes, links, legend, rules=match_rules(match.rounds), play=lambda _boards: play)
