"""Write out the sorts and definitions that formulas need, each once and after those that it uses."""

import inspect
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from grundy.proofs import notation
from grundy.proofs.logic.terms import Function, Sort, Term, subterms
from grundy.proofs.programs import checks, tracer
from grundy.proofs.quantifiers import is_binder, with_bounded_quantifiers


class Glossary:
    """A glossary remembers what it has explained. It leaves out the functions named in `left_out`."""

    def __init__(self, left_out: Collection[str]) -> None:
        self._left_out = left_out
        self._seen: set[Function | Sort] = set()

    def entries(self, terms: Iterable[Term]) -> Iterator[str]:
        """Explain whatever is new in the terms."""
        for part in subterms(*terms):
            yield from self._sort(part.sort)
            if isinstance(part.head, Function) and not is_binder(part.head) and part.head.name not in self._left_out:
                yield from self._function(part.head)

    def _sort(self, sort: Sort) -> Iterator[str]:
        if sort not in self._seen and (sort.element or sort.constructors):
            self._seen.add(sort)
            fields = [kind for made, _ in sort.constructors for kind in sort.fields(made).values()]
            for inner in [sort.element] if sort.element else fields:
                yield from self._sort(inner)
            yield textwrap.fill(notation.sort_definition(sort), 100, subsequent_indent="  ")

    def _function(self, function: Function) -> Iterator[str]:
        if function in self._seen:
            return
        self._seen.add(function)
        if is_check_condition(function):
            source = _source(inspect.unwrap(_captured(function.define, "bodies")), "check")
            heading = f"{function.name}({', '.join(getattr(each.head, 'name', '') for each in function.parameters)})"
            yield noted(f"{function.sentence} Translated from {source}.", heading)
        elif function.body is None:
            yield noted(function.sentence, notation.definition(function))
        else:
            body, sentence = with_bounded_quantifiers(function.body, function.parameters), function.sentence
            if _written_in(function) == tracer.__name__:
                sentence += f" Translated from {_source(function.define, 'step')}."
            yield from self.entries([body])
            yield noted(sentence, notation.equation(function, body))


def is_check_condition(function: Function) -> bool:
    """Say whether the function is translated from a certificate's check."""
    return _written_in(function) == checks.__name__


def noted(sentence: str, formula: str) -> str:
    return "\n".join([*textwrap.wrap(sentence, 100, initial_indent="# ", subsequent_indent="# "), formula])


def _written_in(function: Function) -> str:
    return getattr(function.define, "__module__", "")


def _captured(closure: Any, name: str) -> Any:
    return inspect.getclosurevars(closure).nonlocals[name]


def _source(closure: Callable[..., Any] | None, name: str) -> str:
    """Name the Python function that a translator holds under this name, and its file."""
    python = _captured(closure, name)
    return f"{python.__name__} in {python.__module__.removeprefix('grundy.').replace('.', '/')}.py"
