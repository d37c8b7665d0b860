"""Present a counterexample in the report: its board, who should win, and what the false rule says instead."""

from collections.abc import Callable
from functools import partial

from grundy.brute.hackenbush.rules import Hackenbush
from grundy.games.hackenbush.boards import graphs_board
from grundy.games.hackenbush.evidence import claims
from grundy.games.hackenbush.evidence.false_rules import cycles_as_heaps, drop_even_cycles, sj_on_trees
from grundy.games.hackenbush.evidence.searches import Edges, searched_value
from grundy.games.hackenbush.game import GreenHackenbush
from grundy.games.hackenbush.graphs import joined
from grundy.inputs.reader import Reader
from grundy.judges import find_problem
from grundy.presenting.pages.diagram import MAX_DRAWN, Diagram
from grundy.verification.evidence import Counterexample


def draw_witness(witness: Counterexample) -> Diagram | None:
    problem = find_problem(witness.problem)
    if not isinstance(problem, GreenHackenbush) or witness.size >= MAX_DRAWN:
        return None
    return graphs_board(problem.read_file(Reader(witness.input.encode()))[0], problem.misere)


def _edges(witness: Counterexample) -> Edges:
    return joined(find_problem(witness.problem).read_file(Reader(witness.input.encode()))[0]).edges


def _player(first_wins: bool) -> str:
    return f"the {'first' if first_wins else 'second'} player"


def _on_value(rule: Callable[[Edges], int], witness: Counterexample) -> str:
    edges = _edges(witness)
    actual, claimed = searched_value(edges), rule(edges)
    return (
        f"Search finds the value {actual}, so {_player(actual != 0)} should win. "
        f"The false rule gives {claimed}, and so names {_player(claimed != 0)}."
    )


def _on_misere_winner(rule: Callable[[Edges], bool], witness: Counterexample) -> str:
    edges = _edges(witness)
    game = Hackenbush(edges)
    return (
        f"Search finds that {_player(game.search().wins(game.start, misere=True))} should win in misère play. "
        f"The false rule names {_player(rule(edges))}."
    )


VERDICTS: dict[str, Callable[[Counterexample], str]] = {
    claims.DROP_EVEN_CYCLES.id: partial(_on_value, drop_even_cycles),
    claims.SJ_ON_TREES.id: partial(_on_misere_winner, sj_on_trees),
    claims.CYCLES_AS_HEAPS.id: partial(_on_misere_winner, cycles_as_heaps),
}
