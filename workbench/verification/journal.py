"""The file that lets a sweep resume: an SQLite database with a row for each finished shard.

A row belongs to one run, which is a family, a bound and a hash of the code. Other runs' rows are kept, and
never counted.
"""

import json
import sqlite3
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from grundy.errors import GrundyError
from grundy.verification.evidence import Counterexample, Outcome
from grundy.verification.runner import Execute, Jobs, Outcomes

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"grdy")
SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS shards (run TEXT, number INTEGER, outcome TEXT, PRIMARY KEY (run, number));
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""


class Journal:
    def __init__(self, path: Path, run: str) -> None:
        self._run = run
        try:
            self._database = database = sqlite3.connect(path.absolute(), isolation_level=None)
            owner, version = (
                database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            if path.stat().st_size == 0:
                database.executescript(SCHEMA)
            elif owner != APPLICATION_ID:
                raise GrundyError(f"{path} is not the resume file of a sweep")
            elif version != FORMAT_VERSION:
                raise GrundyError(f"{path} has format {version}, and this grundy reads format {FORMAT_VERSION}")
            rows = database.execute("SELECT number, outcome FROM shards WHERE run = ?", [run])
            self.finished = {number: _decode(text) for number, text in rows}
            self.of_other_runs: int = database.execute("SELECT count(*) FROM shards WHERE run != ?", [run]).fetchone()[
                0
            ]
        except sqlite3.Error as error:
            raise GrundyError(f"{path} cannot serve as a resume file: {error}") from error

    def resume(self, jobs: Jobs, execute: Execute) -> Outcomes:
        """What is on file, and then the rest as it is run and recorded."""
        yield from self.finished.items()
        for number, outcome in execute(job for job in jobs if job[0] not in self.finished):
            if not outcome.undecided:
                text = json.dumps(vars(outcome), default=asdict)
                self._database.execute("INSERT OR IGNORE INTO shards VALUES (?, ?, ?)", [self._run, number, text])
            yield number, outcome

    def close(self) -> None:
        self._database.close()


def _decode(text: str) -> Outcome:
    fields = json.loads(text)
    found = fields["counterexample"] and Counterexample(**fields["counterexample"])
    return Outcome(**fields | {"counterexample": found, "tally": Counter(fields["tally"])})
