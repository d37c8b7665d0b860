"""Explain a position of any game by search: its value, and what each move leaves."""

from typing import Any

from grundy.explaining.explanation import Diagram, Explanation, Link, Node, abridged, counted, winner_sentence
from grundy.problem import Problem

MOST_MOVES = 40


def explain_by_search(problem: Problem[Any], position: Any) -> Explanation:
    answer, game = problem.search(position), problem.game(position)
    search = game.search()
    names, results, winning = [], [], []
    for move in dict.fromkeys(game.moves(game.start)):
        option = game.play(game.start, move)
        result = search.wins(option, misere=True) if problem.misere else search.value(option)
        names.append(problem.name_move(position, move))
        results.append(("won" if result else "lost") if problem.misere else str(result))
        winning.append(not result)

    moves = [problem.describe_move(position, name) for name in names]
    good = [move for move, wins in zip(moves, winning, strict=True) if wins]
    what = "the outcome for the opponent" if problem.misere else "the value"
    lines = [f"{move}: {result}" for move, result in zip(moves, results, strict=True)]
    sections = {f"Each move, with {what} that it leaves": _at_most(lines) or ["there is none"]}
    headline = f"{winner_sentence(answer.first_wins)}, in misère play."
    if not problem.misere:
        headline = f"{winner_sentence(answer.first_wins)}: the value is {answer.value}."
        left = abridged(sorted(set(results), key=int), most=MOST_MOVES)
        sections["The value is the least number that no move leaves"] = [f"mex {{{left}}} = {answer.value}"]
    sections["Winning moves"] = _at_most(good) or ["none"]
    if len(moves) > MOST_MOVES:
        return Explanation(headline, sections)
    nodes = [Node(" ".join(problem.write(position).split()), is_root=True), *(Node(str(name)) for name in names)]
    links = [Link(0, i + 1, results[i], wins=winning[i], name=moves[i]) for i in range(len(moves))]
    legend = [f"Each move is marked with {what} that it leaves.", *(["A star marks a winning move."] if good else [])]
    return Explanation(headline, sections, Diagram(nodes, links, legend, is_sideways=True))


def _at_most(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_MOVES
    return [*lines[:MOST_MOVES], f"and {counted(more, 'more move')}"] if more > 0 else lines
