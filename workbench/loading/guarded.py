"""A user's problem as the commands see it: each of its methods is called under guard, and its result is checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from numbers import Integral
from random import Random
from typing import Any

from grundy.brute.search import DEFAULT_BUDGET, OutOfBudgetError
from grundy.brute.sums import Sum, parts_of
from grundy.core.answer import Answer
from grundy.core.engine import use_defaults
from grundy.core.errors import RulesError, shown
from grundy.core.found_rule import FoundRule
from grundy.core.game import Game, Problem
from grundy.core.positions import Snapshot, hashable, is_immutable
from grundy.core.reader import Reader
from grundy.core.searcher import BY_PARTS, Searcher, Wanted
from grundy.core.shapes import plain_text, shape_of
from grundy.core.small_positions import SKIPPED, SmallPositions
from grundy.inventing.smallest import MAX_REJECTED_IN_A_ROW, smallest_inputs
from grundy.loading.calls import blame, call, collection, each
from grundy.loading.case_answer import CaseAnswer
from grundy.loading.hooks import HOOKS, hooks_of, settings_of
from grundy.loading.searching import GuardedSearcher, options_for_search
from grundy.solver.sums import nim_sum


class OwnProblem(Problem[Any]):
    """Each method here stands in for the user's. Those that the user does not give are replaced by the default."""

    is_own = True

    def __init__(self, own: Game[Any], name: str, seconds: float) -> None:
        """`seconds` is the time limit for any one call of the user's code."""
        self.own, self.seconds, self.shape = own, seconds, shape_of(type(own))
        self.hooks = hooks_of(own)
        vars(self).update(settings_of(own, name))
        self.own_methods = self.hooks.keys()
        use_defaults(self, {*HOOKS} - self.hooks.keys() - {"read", "write", "positions"})
        # A game that reads, writes and lists its own positions may use any, whatever its class says.
        self._required_shape = None if {"read", "write", "positions"} <= self.hooks.keys() else self.shape
        options = options_for_search(self, self.hooks["options"], self.hooks.get("is_position"), self._required_shape)
        self._searcher = GuardedSearcher(self, options, seconds)

    def adopt(self, rule: FoundRule) -> None:
        self.rule, self.hooks["solve"] = rule, rule.solve
        del vars(self)["solve"]  # the default

    def _ask(self, method: str, position: Any, *others: Any) -> Any:
        """Call a method whose first argument is a position, which it must leave as it is."""
        before = None if is_immutable(position) else Snapshot(position)
        result = call(self.seconds, _naming(method, position), self.hooks[method], position, *others)
        if before:
            before.require_unchanged(method)
        return result

    def _call(self, method: str, *arguments: Any) -> Any:
        return call(self.seconds, lambda: method, self.hooks[method], *arguments)

    def _each(self, method: str, *arguments: Any) -> Iterator[Any]:
        return each(self.seconds, _naming(method, *arguments), self.hooks[method], *arguments)

    def options(self, position: Any) -> Iterator[Any]:
        """The caller sets the time limit, as one for each option would slow search down."""
        doing, before = _naming("options", position), None if is_immutable(position) else Snapshot(position)
        try:
            for option in collection(self.hooks["options"](position), doing):
                if before:
                    before.require_unchanged("options")
                yield hashable(option)
        except (Exception, SystemExit) as error:
            blame(error, doing())
        if before:
            before.require_unchanged("options")

    def options_as_range(self, position: Any) -> range:
        options = self._ask("options", position)
        return options if type(options) is range else range(0)

    def why_outside(self, position: Any) -> str:
        if self._required_shape and not self._required_shape.fits(position):
            return f"it is not {self._required_shape}"
        return super().why_outside(position)

    def is_position(self, position: Any) -> bool:
        return bool(self._ask("is_position", position))

    def name_move(self, position: Any, option: Any) -> str | None:
        name = self._ask("name_move", position, option)
        return None if name is None else " ".join(str(name).split())

    def searcher(self) -> Searcher[Any]:
        return self._searcher

    def solve(self, position: Any) -> Answer:
        if type(position) is not Sum:
            answer = Answer.of(self._ask("solve", position), "solve", has_values=not self.misere)
            return Answer(answer.first_wins, answer.value, answer.move, position=position)
        parts = parts_of(position)
        if len(parts) == 1:
            return replace(self.solve(parts[0]), position=position)
        if self.misere or (values := self._values_of(parts)) is None:
            try:
                return self._searcher.answer(position, DEFAULT_BUDGET, Wanted(move=False))
            except OutOfBudgetError as error:
                cause = "in misère play" if self.misere else "while solve gives a bool, and not the Grundy value"
                raise OutOfBudgetError(DEFAULT_BUDGET, f"; a Sum has to be searched {cause}") from error
        total = nim_sum(values)
        return Answer(total != 0, total, by=BY_PARTS, position=position)

    def _values_of(self, parts: Sequence[Any]) -> list[int] | None:
        """Solve each distinct part once. None means that `solve` gives only winners, which XOR cannot combine."""
        distinct, solve = list(dict.fromkeys(parts)), self.hooks["solve"]
        results: list[Any] = []

        def solve_all() -> None:
            for part in distinct:
                results.append(solve(part))

        if is_immutable(tuple(distinct)):
            call(self.seconds, lambda: f"solve({shown(distinct[min(len(results), len(distinct) - 1)])})", solve_all)
        else:
            results = [self._ask("solve", part) for part in distinct]
        if not {int}.issuperset(map(type, results)):
            results = [Answer.of(result, "solve", has_values=True).value for result in results]
        return None if None in results else list(map(dict(zip(distinct, results, strict=True)).__getitem__, parts))

    def winning_move(self, position: Any) -> Any:
        return self._ask("winning_move", position)

    def read(self, reader: Reader) -> Any:
        start = reader.offset
        position = hashable(call(self.seconds, lambda: "read", self.own.read, reader))
        if reader.offset == start:
            raise RulesError("read must take at least one token from its reader")
        self._require_shape("read", parts := parts_of(position))
        for part in dict.fromkeys(parts) if "is_position" in self.hooks else ():
            if not self.is_position(part):
                reader.fail(f"{shown(part)} is not a position of this game")
        return position

    def read_file(self, reader: Reader) -> list[Any]:
        cases = each(self.seconds, lambda: "read_file", self.hooks["read_file"], reader)
        listed = list(islice(cases, len(reader.data) + 1))
        if len(listed) > len(reader.data):
            raise RulesError("read_file gives more cases than the input has characters")
        self._require_shape("read_file", [part for case in listed for part in parts_of(case)])
        return listed

    def _require_shape(self, method: str, parts: Sequence[Any]) -> None:
        if self._required_shape and not all(map(self._required_shape.fits, parts)):
            stray = next(part for part in parts if not self._required_shape.fits(part))
            advice = "; for games side by side, return grundy.Sum(*heaps)" * isinstance(stray, tuple)
            raise RulesError(f"{method} gave {shown(stray)}, which is not {self._required_shape}{advice}")

    def write(self, position: Any) -> str:
        """Without the user's own, this is only a way to show a position. It need not suit the user's `read`."""
        if "write" in self.hooks:
            return _text("write", self._ask("write", position))
        if type(position) is Sum:
            return " + ".join(map(self.write, position)) or "nothing"
        return self.shape.write(position) if self.shape and self.shape.fits(position) else plain_text(position)

    def write_file(self, cases: Sequence[Any]) -> str:
        before = [Snapshot(position) for position in cases if not is_immutable(position)]
        text = _text("write_file", self._call("write_file", list(cases)))
        for snapshot in before:
            snapshot.require_unchanged("write_file")
        return text

    def output(self, answer: Answer, case: int) -> str:
        line = self._call("output", CaseAnswer(self, answer), case)
        return _text("output", str(line) if isinstance(line, Integral) else line)

    def accepts(self, answer: Answer, case: int, output: Reader) -> bool:
        verdict = self._call("accepts", CaseAnswer(self, answer), case, output)
        if verdict is None:
            raise RulesError("accepts must return True or False, not None")
        return bool(verdict)

    def positions(self) -> Iterable[Any]:
        """Without the user's own, list what `read` accepts or, where that is a Sum of numbers, single parts."""
        if "positions" in self.hooks:
            return self._each("positions")
        inputs = smallest_inputs(self.read)
        first = next(inputs, None)
        if first and type(first.position) is Sum and self.shape:
            parts = (sample.position for sample in smallest_inputs(self.shape.read))
            return (
                part
                for part in SmallPositions(self, parts, self.is_position, MAX_REJECTED_IN_A_ROW)
                if part is not SKIPPED
            )
        return (sample.position for sample in chain([first] if first else [], inputs))

    def illegal_positions(self) -> Iterable[Any]:
        return self._each("illegal_positions")

    def extremes(self, size: int) -> Iterable[Any]:
        return self._each("extremes", size)

    def smaller(self, position: Any) -> Iterator[Any]:
        before = None if is_immutable(position) else Snapshot(position)
        for smaller in self._each("smaller", position):
            if before:
                before.require_unchanged("smaller")
            yield smaller

    def size(self, position: Any) -> int:
        if not isinstance(size := self._ask("size", position), Integral) or size < 0:
            raise RulesError(f"size({shown(position)}) must be a natural number, not {shown(size)}")
        return int(size)

    def breach(self, position: Any) -> str | None:
        breach = self._ask("breach", position)
        return _text("breach", breach) if breach else None

    def random(self, size: int, rng: Random) -> Any:
        return hashable(call(self.seconds, _naming("random", size), self.hooks["random"], size, rng))

    def respell(self, position: Any, rng: Random) -> Any:
        if (other := self._ask("respell", position, rng)) is None:
            raise RulesError(f"respell({shown(position)}) must return a position, not None")
        return hashable(other)

    def probe(self, position: Any, answer: Answer) -> Any:
        return hashable(self._ask("probe", position, answer))


def _naming(method: str, *arguments: Any) -> Callable[[], str]:
    return lambda: f"{method}({', '.join(map(shown, arguments))})"


def _text(method: str, result: object) -> str:
    if not isinstance(result, str):
        raise RulesError(f"{method} must return a string, not {shown(result)}")
    return result
