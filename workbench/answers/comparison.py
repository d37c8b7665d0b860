"""Compare a solver with exhaustive search. `check`, `prove`, `audit`, `verify` and `check_rule` all use this."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from grundy.answers.chain import Chain
from grundy.answers.output import case_output, is_right
from grundy.brute.search import OutOfBudgetError
from grundy.brute.sums import Sum
from grundy.model.answer import BY_PARTS, WINNER_ONLY, WINNERS, Answer, Move, Searched, Wanted
from grundy.model.deadline import Deadline
from grundy.model.errors import ContradictionError, GrundyError, OutOfTimeError, RaisedError, describe_exception, shown
from grundy.model.positions import Each, starts_of

COMPARED = {"value": "the value", "can_win": "forcing a win of a round", "can_lose": "forcing a loss of a round"}
GRACE_SECONDS = 0.2  # for a position that is begun just before a deadline


def difference(claimed: Answer, searched: Searched) -> str:
    """Say how a claimed answer differs from search's in value, winner or move, or give "" if it does not.

    A value or a move is compared only where both sides have one. Any winning move will do.
    """
    truth = searched.answer
    for field, what in COMPARED.items():
        said, found = getattr(claimed, field), getattr(truth, field)
        if said is not None and found is not None and said != found:
            return f"{what}: search finds {found}, the solver says {said}"
    if claimed.outcome is not truth.outcome:
        claim = f"says that {WINNERS[claimed.outcome]}" if claimed.is_draw or truth.is_draw else "disagrees"
        return f"search finds that {WINNERS[truth.outcome]}; the solver {claim}"
    return "" if claimed.move is None else _move_difference(claimed.move, searched)


def _move_difference(name: object, searched: Searched) -> str:
    if searched.winning_moves is None or name in (names := [move.data for move in searched.winning_moves]):
        return ""
    return f"the move: {shown(name)} is none of the winning moves that search finds, {shown(names)}"


def solver_fault(
    searched: Searched, solve: Callable[[], Answer], winning_move: Callable[[], Move | None] | None = None
) -> str:
    """Ask a solver, and say how it is wrong, or give "" if it is right. Its move is asked for where search has one."""
    try:
        fault = difference(solve(), searched)
        if fault or not searched.winning_moves or not winning_move:
            return fault
        move = winning_move()
    except RaisedError as error:
        return str(error)
    except (GrundyError, MemoryError):
        raise
    except Exception as error:
        return f"the solver raised {describe_exception(error)}"
    if move is None:
        return f"the move: the solver gives none, and search finds {shown(searched.winning_moves[0].data)}"
    return _move_difference(move.data, searched)


def fault_at(
    chain: Chain, position: Any, searched: Searched, is_input: bool = True, claim: Answer | None = None
) -> str:
    """Say how the chain's solver is wrong at a position that search has answered, or give "" if it is right.

    If the position `is_input`, what the judge would print is compared too. `claim` saves asking the solver again.
    """
    method, form = chain.solver, chain.game.format
    assert method is not None
    claims: list[Answer] = []

    def solve() -> Answer:
        claims.append(method.answer(position, WINNER_ONLY) if claim is None else claim)
        return claims[0]

    has_move = method.solver.winning_move and type(position) is not Sum and chain.game.solver
    if type(position) is Each:
        fault = _fault_at_a_start(chain, position, searched) or solver_fault(searched, solve)
    else:
        fault = solver_fault(searched, solve, partial(method.own_move, position) if has_move else None)
    if fault or not (is_input and form.output and chain.game.own):
        return fault
    claimed = chain.detailed(claims[0], position)
    try:
        output = case_output(form, claimed, 1)
    except (RaisedError, ContradictionError) as error:
        return str(error)
    truth = searched.answer
    if (move := vars(claimed).get("move")) is not None:  # the output names one move, and any winning move will do
        if fault := _move_difference(move, Searched(truth, chain.searcher.winning_moves(starts_of(position)[0]))):
            return fault
        truth = replace(truth, move=move)
    right = chain.detailed(truth, position)
    if is_right(form, [right], output):
        return ""
    return f"the output: by search it is {shown(case_output(form, right, 1))}, and by the solver {shown(output)}"


def _fault_at_a_start(chain: Chain, starts: Each, searched: Searched) -> str:
    names_move = chain.game.solver and chain.game.solver.winning_move
    for number, (start, answer) in enumerate(zip(starts, searched.answer.each or (), strict=True), start=1):
        if fault := fault_at(chain, start, chain.searcher.search(start) if names_move else Searched(answer), False):
            return f"start {number}: {fault}"
    return ""


@dataclass
class Comparison:
    """Compares a solver with search, position after position, and keeps count."""

    chain: Chain
    deadline: Deadline
    cases: int = 0
    fault: str = ""  # how the solver is wrong at `position`
    position: Any = None
    stop: str = ""  # why search went no further
    doubt: str = ""  # why the solver gave no answer
    used_xor: bool = False
    _slowest: float = 0

    def run(self, positions: Iterable[Any], are_inputs: bool = True) -> bool:
        """Go through positions until one shows a fault or cannot be compared. Tell whether all of them agreed."""
        for position in positions:
            if self.cases and self.deadline.left <= 2 * self._slowest:
                self.stop = "then its time was up"
                return False
            if not self._agrees(position, are_inputs):
                return False
        return True

    def _agrees(self, position: Any, is_input: bool) -> bool:
        method, searcher = self.chain.solver, self.chain.searcher
        assert method is not None
        try:
            with self._allowance() as allowance:
                claim = self._claim(position)
        except OutOfTimeError:
            self.doubt = str(self.deadline.error(f"solve({shown(position)})"))
            return False
        self._slowest = max(self._slowest, allowance.spent)
        names_move = (method.solver.winning_move and self.chain.game.solver) or (
            claim is not None and claim.move is not None
        )
        try:
            with self._allowance():
                wanted = Wanted(value=claim is not None and claim.value is not None, move=False)
                searched = searcher.search(position) if names_move else Searched(searcher.answer(position, wanted))
                fault = fault_at(self.chain, position, searched, is_input, claim)
        except OutOfBudgetError as error:
            self.stop = f"then on {shown(position)}, {error}"
            return False
        except OutOfTimeError:
            self.stop = f"then its time was up, on {shown(position)}"
            return False
        self.cases += 1
        self.used_xor |= searched.answer.by == BY_PARTS
        if fault:
            self.fault, self.position = fault, position
        return not fault

    def _claim(self, position: Any) -> Answer | None:
        """Ask the solver, to learn what search must find. If it raises, the comparison will say so."""
        assert self.chain.solver is not None
        try:
            return self.chain.solver.answer(position, WINNER_ONLY)
        except (RaisedError, OutOfBudgetError):
            return None

    def _allowance(self) -> Deadline:
        return Deadline(max(self.deadline.left, GRACE_SECONDS))
