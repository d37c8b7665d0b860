"""Keeps the conditions that a proof about a user's game needs, and says whether they have all been accepted."""

from collections.abc import Sequence

from grundy.proofs.impartial import conditions, octal
from grundy.proofs.impartial.accepting import Accepted
from grundy.proofs.impartial.conditions import Condition
from grundy.proofs.logic.terms import ProofError, Term
from grundy.proofs.programs.games import Formula, TranslatedRules

Needs = tuple[Condition, ...]


class Ledger:
    """Conditions are made here, so the code that searches for their proofs cannot weaken one or leave one out."""

    def __init__(self, rules: TranslatedRules) -> None:
        self.rules = rules
        self.of_the_rules: Needs = tuple(conditions.of_the_rules(rules))
        self.periods: list[octal.Period] = []  # whose values a proof of a formula may rest on
        self._accepted: dict[Condition, Accepted] = {}
        self._endings: list[Needs] = []
        self._octal: dict[tuple[int, ...], Needs] = {}
        self._routes: dict[int, tuple[Formula, list[Needs]]] = {}

    def record(self, accepted: Accepted) -> None:
        if type(accepted) is not Accepted:
            raise ProofError("only the kernel or the automata can accept a condition")
        self._accepted[accepted.condition] = accepted

    def play_ends(self, measure: Sequence[Term]) -> Condition:
        self._endings.append((conditions.play_ends(self.rules, tuple(measure)),))
        return self._endings[-1][0]

    def is_octal_game(self, digits: tuple[int, ...]) -> Needs:
        return self._octal.setdefault(digits, tuple(octal.is_octal_game(self.rules, digits)))

    def by_equation(self, formula: Formula) -> Needs:
        return self._route(formula, *conditions.of_the_formula(self.rules, formula))

    def by_period(self, formula: Formula, digits: tuple[int, ...], period: octal.Period) -> Needs:
        """`period` must hold the true first values of the octal game. Whoever draws a conclusion must check that."""
        self.periods.append(period)
        octal.require_periodic_for_ever(digits, period)
        table = octal.matches_table(self.rules, formula, period)
        return self._route(formula, *self.is_octal_game(digits), conditions.formula_returns(self.rules, formula), table)

    def _route(self, formula: Formula, *needs: Condition) -> Needs:
        self._routes.setdefault(id(formula), (formula, []))[1].append(needs)
        return needs

    def proof_of_formula(self, formula: Formula) -> list[Accepted]:
        """Give all that shows the formula right at every position, or raise ProofError."""
        return self._with_rules(self._routes.get(id(formula), (formula, []))[1])

    def proof_of_period(self, digits: tuple[int, ...], period: octal.Period) -> list[Accepted]:
        """Give all that shows the game to have these values, repeating for ever, or raise ProofError."""
        octal.require_periodic_for_ever(digits, period)
        return self._with_rules([self.is_octal_game(digits)])

    def _with_rules(self, routes: Sequence[Needs]) -> list[Accepted]:
        return [
            *self._first_complete([self.of_the_rules]),
            *self._first_complete(self._endings),
            *self._first_complete(routes),
        ]

    def _first_complete(self, routes: Sequence[Needs]) -> list[Accepted]:
        for needs in routes:
            if all(condition in self._accepted for condition in needs):
                return [self._accepted[condition] for condition in needs]
        raise ProofError("the proof is not complete")
