"""Give the solver's answer for misère Hackenbush only once the proved checks have established the same winner."""

from grundy.games.hackenbush.certifying import accepted_certificate
from grundy.games.hackenbush.graphs import Graph, Graphs
from grundy.games.hackenbush.moves import solve_graphs
from grundy.model.answer import Answer
from grundy.model.errors import CertificateError
from grundy.proofs.hackenbush.misere_check import add_heaps
from grundy.solver.hackenbush.steps import first_wins_misere


def certify_misere(graphs: Graphs) -> Answer:
    """Return the solver's answer in misère play, or raise CertificateError if the certificates do not establish it."""
    answer = solve_graphs(graphs, misere=True)
    first_wins = certified_winner(graphs)
    if answer.first_wins != first_wins:
        shown = f"which show that the {'first' if first_wins else 'second'} player wins"
        raise CertificateError(f"the solver's answer is not that of its certificates, {shown}")
    return answer


def certified_winner(graphs: Graphs) -> bool:
    """Say whether the first player wins the graphs side by side, by the misère check's loop over their certificates."""
    total, has_large_heap = 0, False
    for number, graph in enumerate(graphs, 1):
        passes, total, has_large_heap = _with_heaps_of(graph, total, has_large_heap)
        if not passes:
            raise CertificateError(f"the certificate of graph {number} shows that a cycle touches the ground")
    return first_wins_misere(total, has_large_heap)


def _with_heaps_of(graph: Graph, total: int, has_large_heap: bool) -> tuple[bool, int, bool]:
    ends, certificate = accepted_certificate(graph)
    if graph.is_large:
        from grundy.games.hackenbush.certifying_misere_compiled import add_heaps_in_arrays

        return add_heaps_in_arrays(ends, certificate, total, has_large_heap)
    return add_heaps(ends, certificate, total, has_large_heap)
