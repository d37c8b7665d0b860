"""Arrange the proofs for a reader: the theorems, their lemmas by topic, and diagrams of their dependencies."""

import inspect
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import networkx

from grundy.presenting.pages.diagram import Diagram, Link, Node
from grundy.presenting.pages.explanation import counted
from grundy.proofs import notation
from grundy.proofs.logic.kernel import Proposition, Theorem, functions_behind
from grundy.proofs.logic.terms import Function, Term, subterms
from grundy.proofs.tactics.lemmas import MODULE_OF

MAX_LEMMAS_DRAWN = 5


@dataclass(frozen=True)
class LibraryEntry:
    name: str
    sentence: str
    formal: str
    script: str = ""
    premises: Sequence[str] = ()
    definitions: Sequence[str] = ()
    axioms: Sequence[str] = ()


@dataclass(frozen=True)
class Topic:
    name: str
    paragraphs: list[str]
    lemmas: list[LibraryEntry]  # with any theorem that serves as a lemma too


def title(name: str) -> str:
    return name.replace("_", " ")


def _proposition_entry(proposition: Proposition) -> LibraryEntry:
    formal = notation.statement(proposition.variables, proposition.formula)
    return LibraryEntry(
        proposition.name, proposition.sentence, formal, definitions=_direct_definitions(proposition.formula)
    )


def _direct_definitions(formula: Term | None) -> list[str]:
    heads = [] if formula is None else [part.head for part in subterms(formula)]
    return sorted({head.name for head in heads if isinstance(head, Function)})


class Library:
    """A library lists the lemmas, definitions and axioms behind the proved theorems."""

    def __init__(self, proved: Iterable[Theorem], axioms: Sequence[Proposition]) -> None:
        self._axioms = axioms
        self._theorems = {theorem.proposition.name: theorem for theorem in proved}
        self._scripts = {o.name: o.script for theorem in self._theorems.values() for o in theorem.obligations}
        self._lemmas = _lemmas_under(self._theorems.values())
        self._module = {
            each.proposition: MODULE_OF[each.proposition] for each in self._lemmas if each.proposition in MODULE_OF
        }
        for lemma in reversed(self._lemmas):  # a generated lemma goes with one that cites it
            self._module |= dict.fromkeys(
                (p.proposition for p in lemma.premises if p.proposition not in MODULE_OF),
                self._module[lemma.proposition],
            )
        cited = {premise.proposition for lemma in self._lemmas for premise in lemma.premises}
        self._cited = [lemma for lemma in self._lemmas if lemma.proposition in cited]
        self._topic_sizes = Counter(self._module[lemma.proposition] for lemma in self._cited)

    def has(self, name: str) -> bool:
        return name in self._theorems

    def theorem(self, name: str) -> LibraryEntry:
        return self._entry(self._theorems[name])

    def _entry(self, theorem: Theorem) -> LibraryEntry:
        return replace(
            _proposition_entry(theorem.proposition),
            script=self._scripts[theorem.proposition.name],
            premises=[premise.proposition.name for premise in theorem.premises],
            axioms=[axiom.name for axiom in self._axioms if axiom in theorem.axioms],
        )

    def axioms(self) -> list[LibraryEntry]:
        return list(map(_proposition_entry, self._axioms))

    def definitions(self) -> tuple[list[LibraryEntry], list[LibraryEntry]]:
        """List the definitions that the axioms and theorems use, and then those that only lemmas use."""
        stated = [*self._axioms, *(theorem.proposition for theorem in self._theorems.values())]
        public = functions_behind(proposition.formula for proposition in stated)
        private = [f for f in functions_behind(lemma.proposition.formula for lemma in self._lemmas) if f not in public]
        return self._definition_entries(public), self._definition_entries(private)

    def _definition_entries(self, functions: Iterable[Function]) -> list[LibraryEntry]:
        return [
            LibraryEntry(
                f.name,
                f.sentence,
                notation.definition(f),
                self._scripts.get(f"{f.name}_terminates", ""),
                definitions=[name for name in _direct_definitions(f.body) if name != f.name],
            )
            for f in sorted(functions, key=lambda function: function.name)
        ]

    def topics(self) -> list[Topic]:
        graph = self._topic_graph(self._lemmas)
        return [
            Topic(
                _short(module),
                (inspect.getdoc(sys.modules[module]) or "").split("\n\n"),
                [self._entry(lemma) for lemma in self._cited if self._module[lemma.proposition] == module],
            )
            for module in networkx.lexicographical_topological_sort(graph.reverse())
            if self._topic_sizes[module]
        ]

    def _topic_graph(self, lemmas: Sequence[Theorem]) -> "networkx.DiGraph[str]":
        graph: networkx.DiGraph[str] = networkx.DiGraph()
        graph.add_nodes_from(self._module[lemma.proposition] for lemma in lemmas)
        for lemma in lemmas:
            cited = (
                self._module[premise.proposition] for premise in lemma.premises if premise.proposition in MODULE_OF
            )
            graph.add_edges_from(
                (self._module[lemma.proposition], other) for other in cited if other != self._module[lemma.proposition]
            )
        return graph

    def dependencies(self, *names: str) -> Diagram:
        """Draw the lemmas that theorems rest on, or their topics if there are many. Implied links are left out."""
        theorems = [self._theorems[name] for name in names]
        lemmas = _lemmas_under(premise for theorem in theorems for premise in theorem.premises)
        cited = [p.proposition for theorem in theorems for p in theorem.premises if p.proposition.justify]
        label, rests = ("this theorem", "It rests") if len(names) == 1 else ("these theorems", "They rest")
        nodes = {label: Node(label, is_root=True)}
        graph: networkx.DiGraph[str]
        if len(lemmas) <= MAX_LEMMAS_DRAWN:
            graph = networkx.DiGraph([(label, proposition.name) for proposition in cited])
            for lemma in lemmas:
                own = lemma.proposition.name
                nodes[own] = Node(title(own), target=own)
                graph.add_edges_from((own, p.proposition.name) for p in lemma.premises if p.proposition.justify)
            legend = f"{rests} on {counted(len(lemmas), 'lemma')}."
        else:
            graph = self._topic_graph(lemmas)
            graph.add_edges_from((label, self._module[proposition]) for proposition in cited)
            used = Counter(self._module[lemma.proposition] for lemma in lemmas)
            nodes |= {module: self._topic_node(module, count) for module, count in used.items()}
            legend = f"{rests} on {len(lemmas)} lemmas, shown by topic with how many of its lemmas are used."
        index = {key: number for number, key in enumerate(nodes)}
        links = [Link(index[a], index[b]) for a, b in sorted(networkx.transitive_reduction(graph).edges)]
        return Diagram(list(nodes.values()), links, [legend, "Lines lead down to what is used."])

    def _topic_node(self, module: str, used: int) -> Node:
        size, name = self._topic_sizes[module], _short(module)
        return Node(f"{title(name)} ({size if used == size else f'{used} of {size}'})", target=f"topic-{name}")


def _short(module: str) -> str:
    """Name a topic by its module, or by its game where all the lemmas are in one module."""
    return module.removesuffix(".lemmas").rpartition(".")[2]


def _lemmas_under(roots: Iterable[Theorem]) -> list[Theorem]:
    """List the roots and every lemma that they rest on, each after its premises. Axioms are left out."""
    found: dict[Proposition, Theorem] = {}

    def visit(theorem: Theorem) -> None:
        if theorem.proposition not in found and theorem.proposition.justify:
            for premise in theorem.premises:
                visit(premise)
            found[theorem.proposition] = theorem

    for root in roots:
        visit(root)
    return list(found.values())
