"""The rules of the games: every axiom, and the definitions that the axioms use.

There are no quantifiers. An axiom holds for all values of its parameters, and where it needs "there is",
a primitive function names the thing that there is. A definition and an abbreviation mean the same; they
differ only in how proofs unfold them.
"""

from typing import Annotated

from grundy.proofs.logic.syntax import Bool, Int, abbreviation, axiom, definition, primitive
from grundy.proofs.logic.terms import INT, And, Given, If, Not, Or, Sort, Store, Term

# Any impartial game in which play from each position has a bounded length

POSITION = Sort("Position")
Position = Annotated[Term, POSITION]


@primitive
def is_option(p: Position, q: Position) -> Bool:
    """One move leads from p to q."""


@primitive
def height(p: Position) -> Int:
    """A bound on the length of play from p."""


@axiom
def play_ends(p: Position, q: Position) -> Bool:
    """Heights are natural numbers, and every move lowers the height."""
    return And(height(p) >= 0, Given(is_option(p, q)).then(height(q) < height(p)))


# Who wins: whoever cannot move loses


@primitive
def wins(p: Position) -> Bool:
    """The player to move from p can force a win."""


@primitive
def winning_option(p: Position) -> Position:
    """Where a winner moves to."""


@axiom
def a_lost_option_wins(p: Position, q: Position) -> Bool:
    """A player who can move to a lost position wins."""
    return Given(is_option(p, q), Not(wins(q))).then(wins(p))


@axiom
def a_win_has_a_lost_option(p: Position) -> Bool:
    """A player wins in no other way."""
    return Given(wins(p)).then(is_option(p, winning_option(p)), Not(wins(winning_option(p))))


# Who wins in misère play: whoever cannot move wins


@primitive
def wins_misere(p: Position) -> Bool:
    """The player to move from p can force a win in misère play."""


@primitive
def misere_option(p: Position) -> Position:
    """Where that player moves to, if there is any move."""


@axiom
def a_misere_loser_can_move(p: Position) -> Bool:
    """A player who cannot move wins."""
    return Given(Not(wins_misere(p))).then(is_option(p, misere_option(p)))


@axiom
def a_misere_lost_option_wins(p: Position, q: Position) -> Bool:
    """A player who can move to a lost position wins."""
    return Given(is_option(p, q), Not(wins_misere(q))).then(wins_misere(p))


@axiom
def a_misere_win_has_a_lost_option(p: Position, q: Position) -> Bool:
    """A player who can move wins in no other way."""
    return Given(wins_misere(p), is_option(p, q)).then(
        is_option(p, misere_option(p)), Not(wins_misere(misere_option(p)))
    )


# The Grundy value: the least natural number that is not the value of an option


@primitive
def grundy(p: Position) -> Int:
    """The Grundy value of p."""


@primitive
def option_with_value(p: Position, n: Int) -> Position:
    """An option of p whose value is n."""


@axiom
def value_is_natural(p: Position) -> Bool:
    """The value is a natural number."""
    return grundy(p) >= 0


@axiom
def no_option_has_the_value(p: Position, q: Position) -> Bool:
    """No option has the same value."""
    return Given(is_option(p, q)).then(grundy(q) != grundy(p))


@axiom
def smaller_values_are_options(p: Position, n: Int) -> Bool:
    """Each smaller natural number is the value of some option."""
    q = option_with_value(p, n)
    return Given(n >= 0, n < grundy(p)).then(is_option(p, q), grundy(q) == n)


# Two games side by side: a move is a move in one of them


@primitive
def beside(p: Position, q: Position) -> Position:
    """The games p and q, played side by side."""


@primitive
def moved_part(p: Position, q: Position, r: Position) -> Position:
    """What became of the part that was moved in, when p beside q went to r."""


@axiom
def either_part_may_move(p: Position, q: Position, r: Position) -> Bool:
    """A move in either part is a move in the whole."""
    return And(
        Given(is_option(p, r)).then(is_option(beside(p, q), beside(r, q))),
        Given(is_option(q, r)).then(is_option(beside(p, q), beside(p, r))),
    )


@axiom
def only_a_part_may_move(p: Position, q: Position, r: Position) -> Bool:
    """The whole has no other moves."""
    part = moved_part(p, q, r)
    return Given(is_option(beside(p, q), r)).then(
        Or(And(is_option(p, part), r == beside(part, q)), And(is_option(q, part), r == beside(p, part)))
    )


# A finite multigraph: a ground vertex, and slots numbered from 0, each empty or holding an edge.
# Vertices are any integers, and an edge is known by its slot. Loops and parallel edges are allowed.

SLOT = Sort.datatype("Slot", empty={}, edge={"first_end": INT, "second_end": INT})
GRAPH = Sort.datatype("Graph", graph={"ground": INT, "slots": INT, "contents": Sort("Slots", element=SLOT)})
Slot = Annotated[Term, SLOT]
Graph = Annotated[Term, GRAPH]
Vertex = Int
Edge = Int

EMPTY, edge, is_edge = SLOT.make("empty")(), SLOT.make("edge"), SLOT.test("edge")
first_end, second_end = SLOT.field("first_end"), SLOT.field("second_end")
graph, ground, slots, contents = GRAPH.make("graph"), *map(GRAPH.field, ("ground", "slots", "contents"))


@abbreviation
def present(g: Graph, e: Edge) -> Bool:
    """Slot e holds an edge."""
    return And(e >= 0, e < slots(g), is_edge(contents(g)[e]))


@abbreviation
def end_a(g: Graph, e: Edge) -> Vertex:
    """One end of e."""
    return first_end(contents(g)[e])


@abbreviation
def end_b(g: Graph, e: Edge) -> Vertex:
    """The other end of e."""
    return second_end(contents(g)[e])


@abbreviation
def joins(g: Graph, e: Edge, u: Vertex, v: Vertex) -> Bool:
    """e is an edge between u and v, in either direction."""
    return And(present(g, e), Or(contents(g)[e] == edge(u, v), contents(g)[e] == edge(v, u)))


@abbreviation
def cut(g: Graph, e: Edge) -> Graph:
    """The graph with slot e emptied."""
    return graph(ground(g), slots(g), Store(contents(g), e, EMPTY))


# Connection to the ground


@primitive
def grounded(g: Graph, v: Vertex) -> Bool:
    """Some path leads from v to the ground."""


@primitive
def path_edge(g: Graph, v: Vertex) -> Edge:
    """The first edge of that path."""


@primitive
def path_length(g: Graph, v: Vertex) -> Int:
    """The length of that path."""


@abbreviation
def path_next(g: Graph, v: Vertex) -> Vertex:
    """The next vertex on that path."""
    e = path_edge(g, v)
    return If(end_a(g, e) == v, end_b(g, e), end_a(g, e))


@axiom
def the_ground_is_grounded(g: Graph) -> Bool:
    """The ground is grounded."""
    return grounded(g, ground(g))


@axiom
def an_edge_connects(g: Graph, e: Edge) -> Bool:
    """If one end of an edge is grounded, so is the other."""
    return Given(present(g, e)).then(grounded(g, end_a(g, e)) == grounded(g, end_b(g, e)))


@axiom
def grounded_has_a_path(g: Graph, v: Vertex) -> Bool:
    """Any other grounded vertex has an edge to a grounded vertex with a shorter path."""
    u = path_next(g, v)
    return Given(grounded(g, v), v != ground(g)).then(
        joins(g, path_edge(g, v), v, u), grounded(g, u), path_length(g, u) >= 0, path_length(g, u) < path_length(g, v)
    )


# Green Hackenbush. An edge that has fallen keeps its slot, but can no longer be cut.


@definition
def live(g: Graph, e: Edge) -> Bool:
    """The edge e is there, and connected to the ground."""
    return And(present(g, e), grounded(g, end_a(g, e)))


@primitive
def game_of(g: Graph) -> Position:
    """Green Hackenbush, played on g."""


@primitive
def edge_cut_by(g: Graph, q: Position) -> Edge:
    """The edge whose cut leads from g to the option q."""


@axiom
def any_live_edge_may_be_cut(g: Graph, e: Edge) -> Bool:
    """Cutting a live edge is a move."""
    return Given(live(g, e)).then(is_option(game_of(g), game_of(cut(g, e))))


@axiom
def every_move_is_a_cut(g: Graph, q: Position) -> Bool:
    """There are no other moves."""
    e = edge_cut_by(g, q)
    return Given(is_option(game_of(g), q)).then(live(g, e), q == game_of(cut(g, e)))


AXIOMS = (
    play_ends,
    a_lost_option_wins,
    a_win_has_a_lost_option,
    a_misere_loser_can_move,
    a_misere_lost_option_wins,
    a_misere_win_has_a_lost_option,
    value_is_natural,
    no_option_has_the_value,
    smaller_values_are_options,
    either_part_may_move,
    only_a_part_may_move,
    the_ground_is_grounded,
    an_edge_connects,
    grounded_has_a_path,
    any_live_edge_may_be_cut,
    every_move_is_a_cut,
)
