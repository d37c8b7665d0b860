"""Record each finished shard as a row of an SQLite database, so that a sweep can resume.

A row belongs to one run, which is a family, a bound and a hash of the code. Other runs' rows are kept, and
never counted. A row's outcome is a JSON object, which ends with a checksum of the whole row.
"""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from grundy.model.errors import GrundyError
from grundy.verification.evidence import Counterexample, Tally
from grundy.verification.scheduling import Execute, Jobs, Outcomes

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"grdy")
ROLLBACK_HEADERS = (b"", bytes(8), bytes.fromhex("d9d505f920a163d7"))  # as a killed run may leave its journal
SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS shards (run TEXT, number INTEGER, outcome TEXT, PRIMARY KEY (run, number));
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""


def _require_no_namesake(path: Path) -> None:
    """Refuse a file of the user's that SQLite would take for the database's own journal, and delete."""
    for file in (Path(f"{path.resolve()}-{ending}") for ending in ("journal", "wal")):
        with suppress(FileNotFoundError), file.open("rb") as stream:
            if stream.read(8) not in ROLLBACK_HEADERS:
                raise GrundyError(f"{path} cannot serve as a resume file, as SQLite would delete {file}")


class Journal:
    def __init__(self, path: Path, run: str) -> None:
        self._path, self._run = path, run
        self.unrecorded: list[str] = []  # for each shard that could not be recorded, why
        with self._naming_the_file():
            _require_no_namesake(path)
            self._database = sqlite3.connect(path.absolute(), isolation_level=None)
            try:
                self._check_format()
                rows = self._database.execute("SELECT number, outcome FROM shards WHERE run = ?", [run])
                self.finished = {number: self._decode(number, text) for number, text in rows}
                others = self._database.execute("SELECT count(*) FROM shards WHERE run != ?", [run])
                self.of_other_runs: int = others.fetchone()[0]
            except BaseException:
                self.close()
                raise

    def require_writable(self) -> None:
        """Try a write and take it back, so that a read-only file is refused before any work is done."""
        with self._naming_the_file():
            self._database.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {FORMAT_VERSION}; ROLLBACK;")

    def resume(self, jobs: Jobs, execute: Execute) -> Outcomes:
        """Yield the outcomes on file, and then the rest as they are run and recorded."""
        yield from self.finished.items()
        for number, outcome in execute(job for job in jobs if job[0] not in self.finished):
            if not outcome.undecided:
                self._record(number, outcome)
            yield number, outcome

    def close(self) -> None:
        self._database.close()

    def _check_format(self) -> None:
        owner, version = (
            self._database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if self._path.stat().st_size == 0:
            self._database.executescript(SCHEMA)
        elif owner != APPLICATION_ID:
            raise GrundyError(f"{self._path} is not the resume file of a sweep")
        elif version != FORMAT_VERSION:
            raise GrundyError(f"{self._path} has format {version}, and this grundy reads format {FORMAT_VERSION}")

    def _record(self, number: int, outcome: Tally) -> None:
        row = [self._run, number, self._encode(number, outcome)]
        try:
            self._database.execute("INSERT OR IGNORE INTO shards VALUES (?, ?, ?)", row)
        except sqlite3.Error as error:
            self.unrecorded.append(str(error))
            with suppress(sqlite3.Error):
                self._database.execute("PRAGMA busy_timeout = 0")  # later shards must not wait for the same lock

    def _encode(self, number: int, outcome: Tally) -> str:
        row = json.dumps([self._run, number, vars(outcome)], default=asdict)
        return json.dumps(vars(outcome) | {"checksum": hashlib.sha256(row.encode()).hexdigest()}, default=asdict)

    def _decode(self, number: int, text: str) -> Tally:
        """Take a row only if it is exactly what recording its outcome would write."""
        with suppress(ValueError, TypeError, LookupError, RecursionError):
            fields = json.loads(text)
            del fields["checksum"]
            found = fields["counterexample"] and Counterexample(**fields["counterexample"])
            outcome = Tally(**fields | {"counterexample": found, "tally": Counter(fields["tally"])})
            if self._encode(number, outcome) == text:
                return outcome
        raise GrundyError(
            f"{self._path} is damaged: the row of shard {number!r:.20} does not match its checksum; "
            "delete that row from the table `shards`, or start a new file"
        )

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:  # SQLite's messages can quote damaged bytes
            raise GrundyError(f"{self._path} cannot serve as a resume file: {error}") from error
