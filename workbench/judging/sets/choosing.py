"""Choose a few dozen tests from the audit's stages. They are taken by count, not by the clock, so a seed repeats."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from grundy.answers.referee import Answered, Referee, file_with
from grundy.brute.outcomes import LOSS, WIN, Outcome
from grundy.inputs.layout import Layout
from grundy.inputs.supply import Supply
from grundy.judging.sets.examining import answered_test
from grundy.judging.sets.model import Test
from grundy.judging.stage import Entry, Stage
from grundy.judging.stages import Stages
from grundy.model.positions import Each

SMALL_DRAWS, RANDOM_DRAWS, INVENTED_DRAWS, MAX_DROPPED = 800, 150, 400, 100_000
SHARE_IF_NOT_PACKED = 0.25  # of those draws, where a file holds one case and only a few are kept
SMALL_SEARCH_SECONDS, CLIMB_SECONDS = 10, 3
# How many tests of one case there are for each winner.
SMALL_TESTS, RANDOM_TESTS, FIRST_AT_THE_LIMITS, LARGEST_AT_THE_LIMITS, LONG_SHAPES = 4, 3, 5, 2, 5
MAX_PACKED_CASES, MAX_PACKED_SIZE = 500, 20_000  # in a file of many different cases

Cases = Sequence[Answered]


class Chooser:
    """Chooses the tests that depend on no program. `notes` then says what was left out, and why."""

    def __init__(self, supply: Supply, referee: Referee, seed: int, layout: Layout | None) -> None:
        self._statement, self._referee, self._layout = supply.statement, referee, layout
        self._stages, self._invented = Stages(supply, referee, seed), supply.invented
        self._has_solver = referee.chain.solver is not None
        self._share = 1 if supply.statement.format.most_cases > 1 or not supply.invented else SHARE_IF_NOT_PACKED
        self.notes: list[str] = []

    def tests(self) -> Iterator[Test]:
        seen, winners = set[str](), set[str]()
        for purpose, files in (("small", self._small), ("random", self._random), ("limits", self._limits)):
            for cases in filter(None, files()):
                if (file := file_with(self._statement, cases, self._layout)).text in seen:
                    continue
                seen.add(file.text)
                test = answered_test(self._referee, file, purpose) if self._referee.is_legal_file(file) else None
                if test and test.answer is not None:
                    winners.update(test.winners)
                    yield test
                else:
                    why = "some have no known answer" if test else "read refuses the file as a whole"
                    self.notes.append(f"Left out a file of {len(cases):,} cases ({purpose}): {why}.")
        if len(winners) == 1 and "draw" not in winners:
            self.notes.append(f"No input was found that the {winners.pop()} player is known to lose.")
        if self._referee.was_cut_by_the_clock:
            self.notes.append("Some answers took too long by the clock, so another run may choose other tests.")
        self.notes += self._stages.remarks

    def _small(self) -> Iterator[Cases]:
        self._referee.search_seconds = SMALL_SEARCH_SECONDS
        stage = self._stages.small()
        cases = self._answered(_take(stage, int(SMALL_DRAWS * (self._share if self._has_solver else 0.25))), "small")
        if stage.why_it_ended:
            self.notes.append(f"The small inputs ended early: {stage.why_it_ended}.")
        chosen = {case for group in self._by_winner(cases) for case in (*group[:2], *_spread(group, SMALL_TESTS - 2))}
        yield from ([case] for case in cases if case in chosen)
        yield self._packed(cases)

    def _random(self) -> Iterator[Cases]:
        entries = _take(self._stages.random(), int(INVENTED_DRAWS * self._share) if self._invented else RANDOM_DRAWS)
        cases = self._in_order(self._answered(entries, "random"))
        chosen = {case for group in self._by_winner(cases) for case in _spread(group, RANDOM_TESTS)}
        yield from ([case] for case in cases if case in chosen)
        yield self._packed(cases[::-1])

    def _limits(self) -> Iterator[Cases]:
        stage = self._stages.limits()
        entries = list(filter(None, stage.entries()))
        if stage.why_it_ended:
            self.notes.append(f"The limits are not covered: {stage.why_it_ended}.")
        entries += filter(None, self._stages.climb(CLIMB_SECONDS).entries())
        cases = self._answered([entry for entry in entries if not entry.file], "limits")
        groups = self._by_winner(cases)
        has_several_starts = any(type(each.case.position) is Each for each in cases)
        if not has_several_starts and len(groups) == 1:
            self.notes.append("All the inputs at the limits have the same winner; none with the other was found.")
        largest = LONG_SHAPES if self._invented and self._invented.survey.has_shapes else LARGEST_AT_THE_LIMITS
        chosen = {
            case for group in groups for case in (*group[:FIRST_AT_THE_LIMITS], *self._in_order(group)[-largest:])
        }
        yield from ([case] for case in cases if case in chosen)
        yield self._packed(cases)
        yield from (entry.file for entry in entries if entry.file)

    def _in_order(self, cases: Cases) -> list[Answered]:
        if self._invented:
            return sorted(cases, key=lambda each: self._statement.rank([each.case])[:2])
        return sorted(cases, key=lambda each: self._statement.size(each.case))

    def _answered(self, entries: Iterable[Entry], stage: str) -> list[Answered]:
        """Keep each input once, if its answer is known."""
        cases = list({entry.answered.case.text: entry.answered for entry in entries}.values())
        kept = [case for case in cases if case.answer is not None or self._referee.oracle]
        if len(kept) < len(cases):
            remedy = "a solve method" if self._referee.format.accepts else "a solve method or --oracle"
            self.notes.append(
                f"Left out {len(cases) - len(kept):,} of {len(cases):,} inputs ({stage}), which have no known answer: "
                f"{self._referee.why_unanswered}. They need {'a faster solver' if self._has_solver else remedy}."
            )
        return kept

    def _by_winner(self, cases: Cases) -> list[list[Answered]]:
        """Group cases by their winner. Those that only an accepted solution answers go by its output."""
        groups: dict[frozenset[Outcome], list[Answered]] = {}
        lost_outputs = (self._referee.format.verdicts[1].split(), ["0"])
        for case in cases:
            if case.answer is not None:
                outcomes = case.answer.plain.outcomes
            else:
                tokens = (self._referee.expected(file_with(self._statement, [case], self._layout)) or "").split()
                outcomes = [WIN if all(tokens[-len(lost) :] != lost for lost in lost_outputs) else LOSS]
            groups.setdefault(frozenset(outcomes), []).append(case)
        return list(groups.values())

    def _packed(self, cases: Cases) -> Cases:
        """Put as many of the cases in one file as the statement allows, or none if that is only one."""
        form, packed = self._referee.format, list[Answered]()
        size = weight = 0
        for each in cases:
            its_size, its_weight = self._statement.size(each.case), self._statement.weight(each.case)
            if size + its_size <= MAX_PACKED_SIZE and weight + its_weight <= form.total_size:
                packed.append(each)
                size, weight = size + its_size, weight + its_weight
        packed = packed[: min(form.most_cases, MAX_PACKED_CASES)]
        return packed if len(packed) > 1 else []


def _take(stage: Stage, count: int) -> list[Entry]:
    return list(islice(filter(None, islice(stage.entries(), count + MAX_DROPPED)), count))


def _spread(cases: Cases, count: int) -> list[Answered]:
    """Pick cases at even steps, ending with the last."""
    return [cases[(len(cases) * step - 1) // count] for step in range(1, count + 1)]
