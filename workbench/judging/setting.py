"""Get a game ready for judging: its inputs, a rule in place of a missing solver, and an accepted solution."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from grundy.answers.chain import Chain, RuleRequest
from grundy.answers.referee import InputFile, Referee, file_with
from grundy.brute.sums import Sum
from grundy.discovery.stand_ins import find_rule
from grundy.inputs.layout import Layout
from grundy.inputs.supply import Supply, supply_for
from grundy.judging.programs.building import Program, RunOptions, build, temporary_folder
from grundy.judging.programs.running import Runner
from grundy.model.deadline import Deadline
from grundy.model.errors import GrundyError, shown
from grundy.model.parts import LoadedGame

WITHIN_SEARCH = 2000  # combinations of an input's numbers
MIN_PATIENCE, PATIENCE_SHARE = 3, 1 / 3  # seconds for one answer, and their share of a larger budget
MIN_PREPARING_SECONDS = 20
ORACLE_TIME_FACTOR = 5  # of the time limit, for each of its runs


@dataclass(frozen=True)
class Setting:
    """What programs are judged by. Each audit takes a referee of its own, so that one does not affect the next."""

    supply: Supply
    chain: Chain
    budget: float
    seed: int
    allow: type[Deadline] = Deadline
    oracle: Callable[[InputFile], str] | None = None
    oracle_layout: Layout | None = None

    def referee(self) -> Referee:
        patience = max(PATIENCE_SHARE * self.budget, MIN_PATIENCE)
        return Referee(self.chain, self.supply.statement, patience, self.allow, self.oracle)

    def with_oracle(self, runner: Runner, layout: Layout | None) -> "Setting":
        @lru_cache(maxsize=8)
        def output_for(text: str) -> str:
            run = runner.submit(text).result()
            if run.limit_passed or run.status or not run.output.split():
                how = (
                    f"passed its {run.limit_passed} limit"
                    if run.limit_passed
                    else f"gave no answer (status {run.status})"
                )
                raise GrundyError(f"the oracle cannot be trusted: it {how} on {shown(text, 200)}")
            return run.output

        def oracle(file: InputFile) -> str:
            is_invented = all(each.case.transcript for each in file.cases)
            return output_for(file_with(self.supply.statement, file.cases, layout).text if is_invented else file.text)

        return replace(self, oracle=oracle, oracle_layout=layout)


def setting_for(game: LoadedGame, budget: float, seed: int, allow: type[Deadline] = Deadline) -> Setting:
    """Survey a game's inputs and, if it has no solver and they go beyond search, look for a rule."""
    with Deadline(max(budget, MIN_PREPARING_SECONDS), "listing the smallest inputs"):
        supply = supply_for(game)
    chain, invented = Chain(game, find_rule=find_rule), supply.invented
    highs = (
        [high for site, (_, high) in invented.survey.widest.items() if site not in invented.survey.counts]
        if invented
        else []
    )
    if not game.solver and (supply.given.largest or math.prod(high + 1 for high in highs) > WITHIN_SEARCH):
        first = next(filter(None, invented.small() if invented else supply.given.small()), None)
        has_sums = first is not None and type(first.position) is Sum
        chain.look_for_rule(RuleRequest(has_sums, math.inf if supply.given.largest else sum(highs)))
        if invented and chain.solver:
            invented.rule = chain.solver.solver
    return Setting(supply, chain, budget, seed, allow)


@contextmanager
def built(words: Sequence[str], options: RunOptions) -> Iterator[Program]:
    with temporary_folder() as folder:
        yield build(words, options, folder)


@contextmanager
def running(program: Program) -> Iterator[Runner]:
    with temporary_folder() as folder, closing(Runner(program, folder)) as runner:
        yield runner


def oracle_options(options: RunOptions) -> RunOptions:
    time_limit = ORACLE_TIME_FACTOR * (options.time_limit or 2)
    return RunOptions(time_limit=time_limit, memory=options.memory, stack=options.stack)
