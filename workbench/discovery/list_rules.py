"""Try the usual rules for a list of heaps. One that fits is proved for each short length, which is no full proof."""

from contextlib import suppress
from itertools import islice

from grundy.answers.searching import searcher_for
from grundy.brute.search import OutOfBudgetError
from grundy.discovery.faults import require_sound_rules
from grundy.discovery.guessing.formulas import list_guesses
from grundy.discovery.proof import Argument
from grundy.discovery.rule import LOST_SHOWN, Discovery
from grundy.inputs.positions import SmallPositions
from grundy.model.answer import Wanted
from grundy.model.deadline import Deadline
from grundy.model.errors import OutOfTimeError
from grundy.model.parts import LoadedGame
from grundy.proofs.automatic.engines import Engines
from grundy.proofs.automatic.prover import Prover
from grundy.proving import theorems
from grundy.proving.rules import Rule
from grundy.proving.translation import NumericGame

LIST_POSITIONS = 400


class ListExplorer:
    def __init__(self, loaded: LoadedGame, game: NumericGame, found: Discovery, deadline: Deadline) -> None:
        self._loaded, self._game, self._found, self._deadline = loaded, game, found, deadline

    def run(self, wants_value: bool) -> None:
        game, found, searcher = self._game, self._found, searcher_for(self._loaded.rules)
        answers = {}
        with suppress(OutOfBudgetError, OutOfTimeError), Deadline(self._deadline.left):
            for position in islice(SmallPositions(self._loaded, game.shape.read), LIST_POSITIONS):
                answers[position] = searcher.answer(position, Wanted(move=False))
        found.searched = f"the {len(answers):,} smallest lists"
        found.first_lost = [position for position, answer in answers.items() if not answer.first_wins][:LOST_SHOWN]
        found.obstacle = "none of the usual rules for a list fits; if its heaps are independent, make it a Sum"
        for has_values in (True, False)[not wants_value :]:
            for guess in list_guesses("heaps", has_values):
                rule = guess.rule(game.shape, ["heaps"])
                if all(rule.module.solve(p) == (a.value if has_values else a.first_wins) for p, a in answers.items()):
                    found.guess = rule
                    if self._holds_at_each_length(rule):
                        return
                    found.guess = None

    def _holds_at_each_length(self, rule: Rule) -> bool:
        game, arguments, example = self._game, [], None
        for translation in map(game.translated, game.lengths):
            prover = Prover(translation.ledger, Engines(self._deadline.left, automata_first=True))
            position = require_sound_rules(self._loaded, game, prover)
            example = position if example is None else example
            formula = translation.formula(rule)
            if prover.any_fault(prover.ledger.by_equation(formula)):
                return False
            arguments.append(Argument(prover.rules, formula, prover.measure, prover.ledger.proof_of_formula(formula)))
        theorem = theorems.by_formula(game, example, rule)
        self._found.theorem = theorems.with_lost(theorem, rule.for_the_winner(), prover.engines.settle)
        self._found.arguments = arguments
        return True
