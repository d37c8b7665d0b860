"""Put as many cases in one file as the format allows and the program can answer quickly."""

import math
from collections import deque
from collections.abc import Iterator

from grundy.inputs.cases import Statement
from grundy.judging.judge import Trial
from grundy.judging.stage import Entry

MAX_BATCH_SIZE = 5000  # the total size of a file of several cases
BATCH_SECONDS = 0.1  # how much longer a file may take than starting the program does


class Batcher:
    """Grows the files while they take little longer than starting the program does."""

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._cases, self._max_cases = 1, statement.format.most_cases
        self._fastest = math.inf

    @property
    def usual_seconds(self) -> float:
        """Give the time that the program takes on a small input."""
        return self._fastest if self._fastest < math.inf else BATCH_SECONDS

    def batches(self, entries: Iterator[Entry], put_back: deque[Entry], are_illegal: bool) -> Iterator[list[Entry]]:
        """Group entries into files. Those of one file are alike in their breach, and in having an answer.

        An entry that does not fit waits in `put_back`, from which `entries` must take first.
        """
        statement, batch = self._statement, list[Entry]()
        size = weight = 0
        first_kind: object = None
        for entry in entries:
            case = entry.answered.case
            size, weight = size + statement.size(case), weight + statement.weight(case)
            kind = entry.answered.answer is None, are_illegal and statement.breach(case)
            if batch and (
                size > MAX_BATCH_SIZE or weight > statement.format.total_size or kind != first_kind or entry.file
            ):
                put_back.appendleft(entry)
            else:
                batch.append(entry)
                first_kind = kind
                if len(batch) < self._cases and not entry.file:
                    continue
            yield batch
            batch, size, weight = [], 0, 0
        if batch:
            yield batch

    def learn_from(self, trial: Trial) -> None:
        seconds, cases = trial.run.seconds, len(trial.file.cases)
        self._fastest = min(self._fastest, seconds)
        if seconds > 1.5 * self._fastest + 2 * BATCH_SECONDS and trial.run.cpu_seconds > 2 * BATCH_SECONDS:
            self._cases = max(1, min(self._cases, cases // 2))
        elif cases >= self._cases and seconds < 2 * self._fastest + BATCH_SECONDS:
            self._cases = min((4 if self._fastest > BATCH_SECONDS else 2) * self._cases, self._max_cases)

    def keep_below(self, cases: int) -> None:
        """Never again put this many cases in a file."""
        self._cases = self._max_cases = max(1, min(self._max_cases, cases // 2))
