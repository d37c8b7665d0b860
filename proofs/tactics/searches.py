"""This module defines bounded "there is" and "for all", each with the lemma that makes it usable."""

from collections.abc import Callable, Sequence

from grundy.proofs.logic.kernel import Instance
from grundy.proofs.logic.syntax import CONDITION_OF, Formula, sentence_of, variables_of
from grundy.proofs.logic.terms import INT, And, Function, Given, If, Not, Term, variable
from grundy.proofs.tactics.lemmas import By, Induction, Proof, make_lemma, terms, unfold

COUNT, INDEX = variable("count", INT), variable("index", INT)


def last_below(name: str, sentence: str, parameters: Sequence[Term], condition: Formula) -> Function:
    """f(..., count) is the greatest natural number below count that meets the condition, or -1."""

    def body() -> Term:
        return If(COUNT <= 0, -1, If(condition(*parameters, COUNT - 1), COUNT - 1, last(*parameters, COUNT - 1)))

    last = Function(name, sentence, (*parameters, COUNT), INT, body, (COUNT,))
    return last


class IndexSearch:
    """A search gives the last index below a limit that meets a condition, or -1."""

    def __init__(
        self, name: str, sentence: str, parameters: Sequence[Term], condition: Formula, limit: Formula
    ) -> None:
        self._function, self._limit = last_below(name, sentence, parameters, condition), limit

        def proof(*_: Term) -> Proof:
            found = self._function(*parameters, COUNT)
            goal = And(
                found >= -1,
                Given(found >= 0).then(found < COUNT, condition(*parameters, found)),
                Given(INDEX >= 0, INDEX < COUNT, condition(*parameters, INDEX)).then(found >= INDEX),
            )
            return goal, By([Induction(count=COUNT - 1), unfold(found)], measure=[COUNT])

        sentence = f"The search {name} finds the last of what it looks for, if there is any. {sentence}"
        self._lemma = make_lemma(f"{name}_is_found", sentence, (*parameters, COUNT, INDEX), proof)

    def __call__(self, *arguments: Term | int) -> Term:
        return self._function(*arguments, self._limit(*terms(*arguments)))

    def finds(self, *arguments: Term | int, rival: Term | int = 0) -> Instance:
        """Cite that the index found meets the condition, and is no earlier than a rival that does."""
        return self._lemma(*arguments, self._limit(*terms(*arguments)), rival)


def search(limit: Formula) -> Callable[[Formula], IndexSearch]:
    """Turn a condition, whose last parameter is the index, into a search below the limit."""
    return lambda source: IndexSearch(source.__name__, sentence_of(source), variables_of(source)[:-1], source, limit)


class Universal:
    """This class gives the lemmas for a `for_all_below` function. The arguments of each end with the count."""

    def __init__(self, function: Function) -> None:
        parameters, holds = function.parameters[:-1], CONDITION_OF[function]
        name = f"exception_to_{function.name}"
        self.exception = last_below(name, f"Where {function.name} fails.", parameters, lambda *a: Not(holds(*a)))

        def proof(*_: Term) -> Proof:
            everywhere, exception = function(*parameters, COUNT), self.exception(*parameters, COUNT)
            goal = If(
                everywhere,
                Given(INDEX >= 0, INDEX < COUNT).then(holds(*parameters, INDEX)),
                And(exception >= 0, exception < COUNT, Not(holds(*parameters, exception))),
            )
            return goal, By([Induction(count=COUNT - 1), unfold(everywhere), unfold(exception)], measure=[COUNT])

        sentence = f"Either {function.name} holds at each index, or it has an exception. {function.sentence}"
        self._lemma = make_lemma(f"{function.name}_or_exception", sentence, (*parameters, COUNT, INDEX), proof)

    def at(self, *arguments: Term | int, index: Term | int = 0) -> Instance:
        """Cite that the condition holds at the index if it holds everywhere, and otherwise fails at the exception."""
        return self._lemma(*arguments, index)

    def follows(self, new: Sequence[Term], old: Sequence[Term]) -> list[Instance]:
        """Cite what shows that the condition holds of `new` arguments if it holds, index by index, of `old` ones."""
        return [self.at(*new), self.at(*old, index=self.exception(*new))]
