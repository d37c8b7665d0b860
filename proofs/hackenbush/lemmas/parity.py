"""This module counts edges modulo 2. Every first parameter here is a graph, whose slots are counted over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grundy.proofs.hackenbush.rules import slots
from grundy.proofs.logic.kernel import Instance
from grundy.proofs.logic.syntax import Formula, sentence_of, variables_of
from grundy.proofs.logic.terms import BOOL, FALSE, INT, And, Function, Given, If, Term, Xor, variable
from grundy.proofs.tactics.lemmas import By, Induction, Proof, make_lemma, terms, unfold
from grundy.proofs.tactics.searches import COUNT, IndexSearch, last_below

LABEL = variable("label", INT)


def number_of_slots(graph: Term, *_: Term) -> Term:
    """Return the limit of a search over all the edges of a graph."""
    return slots(graph)


@dataclass(frozen=True)
class EdgeSet:
    has: Callable[[Term], Term]
    odd_below: Callable[[Term], Term]  # an odd number of its edges are in the first so many slots
    recurrence: Callable[[Term], list[Instance]]  # how odd_below goes from one count to the next

    def is_odd(self, graph: Term) -> Term:
        return self.odd_below(slots(graph))

    def only_if(self, condition: Term) -> "EdgeSet":
        """Return this set where the condition holds, and the empty set elsewhere."""
        return EdgeSet(
            lambda e: And(condition, self.has(e)), lambda count: And(condition, self.odd_below(count)), self.recurrence
        )


def just(edge: Term) -> EdgeSet:
    return EdgeSet(lambda e: e == edge, lambda count: And(edge >= 0, edge < count), lambda count: [])


SetFamily = Callable[..., EdgeSet]


def counted_by(parity: Function, has: Formula) -> SetFamily:
    def family(*values: Term | int) -> EdgeSet:
        arguments = terms(*values)
        return EdgeSet(
            lambda e: has(*arguments, e),
            lambda count: parity(*arguments, count),
            lambda count: [unfold(parity(*arguments, count))],
        )

    return family


def make_edge_set(name: str, sentence: str, parameters: Sequence[Term], has: Formula) -> SetFamily:
    def body() -> Term:
        return If(COUNT <= 0, FALSE, Xor(parity(*parameters, COUNT - 1), has(*parameters, COUNT - 1)))

    parity = Function(f"odd_{name}", f"This set is odd: {sentence}", (*parameters, COUNT), BOOL, body, (COUNT,))
    return counted_by(parity, has)


def edge_set(has: Formula) -> SetFamily:
    """Define a family of edge sets by a condition, whose last parameter is the edge that may be a member."""
    return make_edge_set(has.__name__, sentence_of(has), variables_of(has)[:-1], has)


class OddOneOut:
    """If the sizes of some sets add up to an odd number, some edge is in an odd number of them.

    This is how parities are shown to cancel: name that edge, and show that it cannot exist.
    """

    def __init__(self, name: str, sentence: str, parameters: Sequence[Term], sets: Callable[..., list[EdgeSet]]):
        def in_odd_number(*arguments: Term) -> Term:
            return Xor(*(each.has(arguments[-1]) for each in sets(*arguments[:-1])))

        self._function = last_below(name, sentence, parameters, in_odd_number)

        def proof(*_: Term) -> Proof:
            found, listed = self._function(*parameters, COUNT), sets(*parameters)
            goal = Given(Xor(*(each.odd_below(COUNT) for each in listed))).then(
                found >= 0, found < COUNT, in_odd_number(*parameters, found)
            )
            recurrences = [fact for each in listed for fact in each.recurrence(COUNT)]
            return goal, By([Induction(count=COUNT - 1), unfold(found), *recurrences], measure=[COUNT])

        sentence = f"Unless the parities of the sets cancel, some edge is as follows. {sentence}"
        self._lemma = make_lemma(f"{name}_exists", sentence, (*parameters, COUNT), proof)

    def __call__(self, graph: Term, *others: Term | int) -> Term:
        return self._function(graph, *others, slots(graph))

    def exists(self, graph: Term, *others: Term | int) -> Instance:
        return self._lemma(graph, *others, slots(graph))


def odd_one_out(sets: Callable[..., list[EdgeSet]]) -> OddOneOut:
    return OddOneOut(sets.__name__, sentence_of(sets), variables_of(sets), sets)


class Partition:
    """A partition splits a set of edges by a label that is itself a slot. If the set is odd, so is some part.

    The source gives, for its last parameter, whether that edge is a member and what its label is.
    """

    def __init__(self, source: Callable[..., tuple[Term, Term]]) -> None:
        name, sentence, parameters = source.__name__, sentence_of(source), variables_of(source)[:-1]
        graph, labelled = parameters[0], (*parameters, LABEL)

        def with_label(test: Callable[[Term, Term], Term]) -> Formula:
            def has(*arguments: Term) -> Term:
                member, label = source(*arguments[:-2], arguments[-1])
                return And(member, test(label, arguments[-2]))

            return has

        earlier = make_edge_set(f"{name}_before", sentence, labelled, with_label(lambda a, b: And(a >= 0, a < b)))
        part = make_edge_set(f"{name}_part", sentence, labelled, with_label(lambda a, b: a == b))
        self._earlier, self._part = earlier, part
        self.odd_label = IndexSearch(
            f"{name}_odd_label", sentence, parameters, lambda *a: part(*a).is_odd(a[0]), limit=number_of_slots
        )

        def one_more_part(*arguments: Term) -> list[EdgeSet]:
            *fixed, label = arguments
            before = (earlier(*fixed, label - 1), part(*fixed, label - 1))
            return [earlier(*fixed, label), *(each.only_if(label > 0) for each in before)]

        miscounted = OddOneOut(
            f"{name}_miscounted",
            "The edge is miscounted when one more part is added to the earlier parts.",
            labelled,
            one_more_part,
        )

        def proof(*_: Term) -> Proof:
            goal = Given(slots(graph) >= LABEL, earlier(*labelled).is_odd(graph)).then(
                self.odd_part(*parameters).is_odd(graph)
            )
            found = self.odd_label.finds(*parameters, rival=LABEL - 1)
            return goal, By([Induction(label=LABEL - 1), miscounted.exists(*labelled), found], measure=[LABEL])

        self._lemma = make_lemma(f"{name}_has_odd_part", f"An odd set has an odd part. {sentence}", labelled, proof)

    def whole(self, graph: Term, *others: Term) -> EdgeSet:
        return self._earlier(graph, *others, slots(graph))

    def odd_part(self, *arguments: Term) -> EdgeSet:
        return self._part(*arguments, self.odd_label(*arguments))

    def has_odd_part(self, graph: Term, *others: Term) -> Instance:
        return self._lemma(graph, *others, slots(graph))
