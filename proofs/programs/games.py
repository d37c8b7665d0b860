"""A user's game as definitions: which tuples of natural numbers are positions, the moves, and the formula."""

import ast
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from grundy.proofs.logic.terms import BOOL, FALSE, INT, TRUE, And, Function, If, Term, subterms, variable
from grundy.proofs.programs.arithmetic import compare_numbers
from grundy.proofs.programs.containers import go_through, number, truth
from grundy.proofs.programs.formulas import as_formula, as_integer, conjunction, is_boolean, is_number
from grundy.proofs.programs.paths import Hazard, Index, LeftError, Names, Path, TranslationError
from grundy.proofs.programs.running import as_python, below
from grundy.proofs.programs.translator import Translator
from grundy.proofs.programs.values import Parts, by_cases

# A constant range is first kept as a loop, which gives fewer moves. Where that fails, it is written out.
ATTEMPTS = ((8, True), (5000, False))  # the longest range to write out, and whether arithmetic must be linear
MAX_MOVES = 5000
MAX_TERM_DEPTH = 400  # as terms are walked by recursion

UNUSED = variable("unused", INT)

Point = tuple[Term, ...]


class TranslatedMove(NamedTuple):
    """For any natural values of the indices that meet the guard, a move leads to these parts side by side."""

    indices: tuple[Index, ...]
    guard: Term
    parts: tuple[Point, ...]
    place: str  # the line that yields it
    is_sum: bool = False  # the option is written as a Sum, though it may have one part


@dataclass(frozen=True)
class TranslatedRules:
    """The rules at positions of one length. A position that is a single number has length 1."""

    variables: Point
    is_tuple: bool
    misere: bool
    is_position: dict[int, Function]  # by length: this one and, for a list, the shorter ones
    moves: tuple[TranslatedMove, ...]
    position_hazards: tuple[Hazard, ...]  # of is_position, on any natural numbers
    option_hazards: tuple[Hazard, ...]  # of options, on a position
    names: Names

    def options_at(self) -> Callable[..., Iterator[tuple[tuple[int, ...], ...]]]:
        """Give a function from a position's numbers to its options, each as its parts. It may raise TooLongError."""
        families = [_enumerator(self.variables, move) for move in self.moves]
        return lambda *numbers: (option for family in families for option in family(numbers))


@dataclass(frozen=True)
class Formula:
    """A claim about each position: whether the first player wins, or the Grundy value."""

    functions: dict[int, Function]  # by length, as in Rules
    hazards: tuple[Hazard, ...] = ()  # where it raises, or gives something that is no value

    @property
    def is_value(self) -> bool:
        return next(iter(self.functions.values())).result is INT

    def __call__(self, point: Point) -> Term:
        return applied(self.functions, point)


def applied(functions: dict[int, Function], point: Point) -> Term:
    return functions[len(point)](*(point or [0]))


def on_naturals(name: str, sentence: str, parameters: Point, body: Term) -> Function:
    """Define a function that is false, or 0, unless all its arguments are natural numbers."""
    guarded = only_on_naturals(parameters, body)
    return Function(name, sentence, parameters, body.sort, lambda: guarded, is_abbreviation=True)


def only_on_naturals(parameters: Point, body: Term) -> Term:
    return If(And(*(each >= 0 for each in parameters)), body, FALSE if body.sort is BOOL else 0)


class GameTranslator:
    def __init__(
        self,
        game: Any,
        sum_type: type,
        names: Sequence[str],
        is_tuple: bool,
        is_list: bool = False,
        bools: Collection[int] = (),
    ) -> None:
        """`names` are for the numbers of a position. The options of a list may be shorter lists.

        The numbers at the places `bools` are 0 or 1, and the user's code sees them as False or True.
        """
        self._game, self._sum_type, self._is_tuple, self._names = game, sum_type, is_tuple, Names()
        self._variables = tuple(map(self._names.fresh, names))
        self._lengths = range(0 if is_list else len(names), len(names) + 1)
        self._members = tuple(each >= 1 if place in bools else each for place, each in enumerate(self._variables))
        self._unused_lengths: set[int] = set()  # at which is_position plainly accepts nothing
        self._bounds = [self._variables[place] <= 1 for place in sorted(bools)]

    def rules(self, misere: bool) -> TranslatedRules:
        functions = {}
        for length in self._lengths:
            test, position_hazards = self._run(self._game, "is_position", length, truth)
            test = FALSE if test is None else conjunction([*self._bounds, test])
            self._unused_lengths |= {length} if test is FALSE else set()
            functions[length] = self._define("is_position", "The rules apply to these numbers.", length, test)
        moves, option_hazards = self._run(self._game, "options", len(self._variables), self._as_moves)
        return TranslatedRules(
            self._variables,
            self._is_tuple,
            misere,
            functions,
            moves or (),
            position_hazards,
            option_hazards,
            self._names,
        )

    def formula(self, owner: object, name: str = "solve") -> Formula:
        """Translate the `solve` of the game, or of any other object or module, as a function with this name."""
        results = {}
        for length in self._lengths:
            results[length], hazards = self._run(owner, "solve", length, _as_answer)
        sorts = {result.sort for result in results.values() if result is not None}
        if len(sorts) > 1:
            raise TranslationError("solve gives an int for some lengths of list, and a bool for others")
        nothing, sentence = Term(0) if INT in sorts else FALSE, "What solve gives for these numbers."
        return Formula(
            {n: self._define(name, sentence, n, nothing if body is None else body) for n, body in results.items()},
            hazards,
        )

    def _define(self, name: str, sentence: str, length: int, body: Term) -> Function:
        """A function needs a parameter, so the one for the empty list is given one that it ignores."""
        full_name = name if length == len(self._variables) else f"{name}_of_{length}"
        return on_naturals(full_name, sentence, self._variables[:length] or (UNUSED,), body)

    def _run(self, owner: object, method: str, length: int, finish: Callable[[Path, Any], Any]) -> Any:
        """Translate a call on a general position. Give what `finish` makes of the result, and the hazards.

        The result is None if the call always raises, or if there is plainly no position of this length.
        """
        if length in self._unused_lengths and method != "is_position":
            return None, ()
        position = self._members[:length] if self._is_tuple else self._variables[0]
        for max_unrolled, is_linear in ATTEMPTS:
            path = Path(self._names, max_unrolled, is_linear)
            path.place, translator = method, Translator(path, self._sum_type)
            try:
                result = finish(path, translator.call(translator.method(owner, method), [position]))
                hazards = tuple(path.hazards())
                _require_shallow(result, hazards)
                return result, hazards
            except LeftError:
                return None, (*path.hazards(), Hazard((), TRUE, f"{path.place}: {method} raises"))
            except RecursionError:
                refusal = TranslationError(f"{path.place}: this is too long or too deeply nested to translate")
            except TranslationError as error:
                refusal = error
        raise refusal

    def _as_moves(self, path: Path, options: Any) -> tuple[TranslatedMove, ...]:
        moves: list[TranslatedMove] = []

        def add(option: Any) -> None:
            if len(moves) == MAX_MOVES:
                path.refuse(f"there are more than {MAX_MOVES:,} kinds of move")
            guard, parts = conjunction(path.guard), self._parts(path, option)
            moves.append(TranslatedMove(path.indices, guard, parts, path.place, type(option) is Parts))

        def add_all(found: Any) -> None:
            if type(found) is str:
                path.raises("options gives a string")
            go_through(path, found, lambda option: by_cases(path, option, add))

        by_cases(path, options, add_all)
        return tuple(move._replace(guard=path.resolved(move.guard)) for move in moves)

    def _parts(self, path: Path, option: Any) -> tuple[Point, ...]:
        if type(option) is Parts:
            return tuple(point for part in option.parts for point in self._parts(path, part))
        numbers = option if self._is_tuple else (option,)
        if type(numbers) is not tuple or not all(map(is_number, numbers)) or len(numbers) not in self._lengths:
            path.refuse("an option must be numbers in the shape of a position, or a Sum of such")
        return (tuple(map(as_integer, numbers)),)


def _require_shallow(result: Term | tuple[TranslatedMove, ...], hazards: Sequence[Hazard]) -> None:
    """Raise RecursionError now, where it is a refusal, if walking these terms might raise it later."""
    moves = () if isinstance(result, Term) else result
    terms = [term for move in moves for term in (move.guard, *chain(*move.parts))]
    terms += [result] if isinstance(result, Term) else []
    depths: dict[Term, int] = {}
    for term in subterms(*terms, *(hazard.condition for hazard in hazards)):
        depths[term] = 1 + max((depths[each] for each in term.arguments), default=0)
        if depths[term] > MAX_TERM_DEPTH:
            raise RecursionError


def _as_answer(path: Path, result: Any) -> Term:
    answer = number(path, result)
    if is_boolean(answer):
        return as_formula(answer)
    path.may_raise(compare_numbers(ast.Lt, answer, 0), "the value may be negative")
    return as_integer(answer) if type(answer) is int and answer >= 0 else If(as_integer(answer) < 0, 0, answer)


def _enumerator(
    variables: Point, move: TranslatedMove
) -> Callable[[tuple[int, ...]], Iterator[tuple[tuple[int, ...], ...]]]:
    """Give a function that lists the options of one kind of move, by trying each value of its indices."""
    known = [*variables, *(index.variable for index in move.indices)]
    limits = [as_python([index.limit], known[: len(variables) + depth]) for depth, index in enumerate(move.indices)]
    outcome = as_python([move.guard, *(number for part in move.parts for number in part)], known)

    def options(numbers: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], ...]]:
        if len(numbers) < len(known):
            for index in below(limits[len(numbers) - len(variables)](*numbers)[0]):
                yield from options((*numbers, index))
        elif next(results := iter(outcome(*numbers))):
            yield tuple(tuple(islice(results, len(part))) for part in move.parts)

    return options
