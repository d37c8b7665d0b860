"""Give the solver's answer for Hackenbush only once the proved check has accepted a certificate for it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from itertools import chain
from operator import mul
from typing import Any

from grundy.games.hackenbush.bundles import Bundled
from grundy.games.hackenbush.graphs import Graph, Graphs, plain
from grundy.model.answer import Answer
from grundy.model.errors import CertificateError
from grundy.proofs.hackenbush.check import GROUND, VALUE, Certificate, Row, accepts
from grundy.solver.hackenbush.certificate import make_certificate
from grundy.solver.sums import add_game

MAX_KEPT_COPIES = 4
STAND_IN_NOTE = "the certificate is for a graph that stands in for the large bundles; that step is checked, not proved"


def certify_graphs(graphs: Graphs, answer: Answer) -> Answer:
    """Return the solver's answer in normal play, if it is the one that the graphs' certificates establish."""
    values = (int(accepted_certificate(graph)[1][VALUE][GROUND]) for graph in graphs)
    value = reduce(add_game, values, 0)
    if (answer.value, answer.first_wins) != (value, value != 0):
        raise CertificateError(f"the solver's answer is not that of its certificate, which shows the value {value}")
    return answer


def certify_bundles(position: Bundled, answer: Answer) -> Answer:
    """Certify the graph that stands in for the bundles, and say so if it has fewer edges than they have."""
    copies, ends = plain(position.copies), plain(position.graph.ends)
    kept = (count if count <= MAX_KEPT_COPIES else MAX_KEPT_COPIES - count % 2 for count in copies)
    expected = chain.from_iterable(map(mul, zip(ends[::2], ends[1::2], strict=True), kept))
    if list(expected) != list(plain(position.stand_in.ends)):
        raise CertificateError("the solver's stand-in is not the graph of these bundles")
    with left_as_they_are([position.stand_in]):
        certify_graphs((position.stand_in,), answer)
    return replace(answer, note=STAND_IN_NOTE) if max(copies, default=0) > MAX_KEPT_COPIES else answer


@contextmanager
def left_as_they_are(graphs: Iterable[Graph], *others: Sequence[int]) -> Iterator[None]:
    """Raise CertificateError if the block writes to an array of the input, which the solver and the check share."""
    arrays: list[Any] = [each for each in (*(graph.ends for graph in graphs), *others) if type(each) is not tuple]
    before = [array.tobytes() for array in arrays]
    yield
    if before != [array.tobytes() for array in arrays]:
        raise CertificateError("the solver changed its input")


def accepted_certificate(graph: Graph) -> tuple[Row, Certificate]:
    """Give the graph's ends and a certificate that the check has accepted for them, or raise CertificateError.

    The ends are the graph's own, unless its vertex numbers are so sparse that the solver renumbers them.
    """
    compact = graph.compact()
    place, component, value = graph.fold.tree.place, graph.fold.component, graph.fold.value
    is_renamed = is_renaming
    if graph.is_large:
        from grundy.games.hackenbush.certifying_compiled import checked_in_arrays, is_renaming_in_arrays

        is_renamed = is_renaming if type(graph.ends) is tuple else is_renaming_in_arrays  # tuples may pass 64 bits
        ends, certificate, is_accepted = checked_in_arrays(compact.ends, place, component, value)
    else:
        try:
            ends, certificate = compact.ends, make_certificate(compact.ends, place, component, value)
        except IndexError:
            raise CertificateError("the solver's arrays do not fit the graph") from None
        is_accepted = accepts(ends, certificate)
    if compact is not graph and not is_renamed(graph.ends, compact.ends):
        raise CertificateError("the solver renumbered the vertices, and the result is another graph")
    if not is_accepted:
        raise CertificateError(f"the check rejects the solver's certificate for a graph of {graph.size} edges")
    return ends, certificate


def is_renaming(ends: Row, renamed: Row) -> bool:
    """Say whether the vertices correspond one to one, with the ground as itself. That keeps the value."""
    if len(ends) != len(renamed):
        return False
    pairs = {(GROUND, GROUND), *zip(ends, renamed, strict=True)}
    return len(pairs) == len({old for old, _ in pairs}) == len({new for _, new in pairs})
