import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import time

import pytest
from harness import COMMAND, claims_of, edited_source, run

from grundy.verification import cluster
from grundy.verification.evidence import Counterexample, Outcome
from grundy.verification.exhaustive import SWEEPS
from grundy.verification.journal import Journal

TRIES_TO_13_EDGES = 6 * 53_272


def evidence_of(done):
    (claim,) = claims_of(done).values()
    return claim["evidence"][0]


def shards_in(path):
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as file,
    ):
        return file.execute("SELECT count(*) FROM shards").fetchone()[0]
    return 0


def wait_for_shards(process, path, count):
    while shards_in(path) < count:
        assert process.poll() is None
        time.sleep(0.01)


@pytest.mark.parametrize("family", SWEEPS)
def test_every_family_sweeps(family):
    outcomes = [piece.run() for piece in SWEEPS[family](4).pieces]
    assert sum(outcome.cases for outcome in outcomes) >= 17
    assert not any(outcome.counterexample for outcome in outcomes)


def test_a_killed_run_resumes_with_no_shard_lost_or_doubled(tmp_path):
    arguments = ["sweep", "tries", "--max", "13", "--json", "--resume", str(tmp_path / "run")]
    with subprocess.Popen([COMMAND, *arguments], start_new_session=True) as process:
        wait_for_shards(process, tmp_path / "run", 13)
        os.killpg(process.pid, signal.SIGKILL)
    resumed, again = evidence_of(run(*arguments)), evidence_of(run(*arguments))
    assert (resumed["status"], resumed["cases"], again["cases"]) == ("checked", TRIES_TO_13_EDGES, TRIES_TO_13_EDGES)
    assert 13 <= int(resumed["note"].split()[0]) < int(again["note"].split()[0])


def test_results_from_other_bounds_or_code_are_not_counted(tmp_path):
    def sweep(most, **options):
        return evidence_of(run("sweep", "trees", "--max", most, "--json", "--resume", tmp_path / "run", **options))

    assert sweep(4)["cases"] == 17
    assert sweep(3)["note"].startswith("0 of 4 shards came from the resume file, and 5")
    env = edited_source(tmp_path, "solver/steps.py", "(value_on_top + 1)", "(value_on_top | 1)")
    for _ in range(2):
        assert sweep(4, env=env)["counterexample"]["input"] == "3 2\n1 2\n2 3\n"
    assert sweep(4)["note"].startswith("5 of 5")


def test_format_1_is_read_and_undecided_shards_are_not_kept(tmp_path):
    stored = {"cases": 2, "fault": "", "undecided": "", "note": "", "tally": {"x": 1}, "seconds": 0.5}
    stored["counterexample"] = {"size": 1, "problem": "p", "input": "i", "detail": "d"}
    with contextlib.closing(sqlite3.connect(tmp_path / "run")) as file:
        file.executescript(
            "PRAGMA application_id = 1735550073; PRAGMA user_version = 1;"
            "CREATE TABLE shards (run TEXT, number INTEGER, outcome TEXT, PRIMARY KEY (run, number));"
            f"INSERT INTO shards VALUES ('r', 0, '{json.dumps(stored)}');"
        )
    with contextlib.closing(Journal(tmp_path / "run", "r")) as journal:
        outcomes = dict(
            journal.resume([(0, 0), (1, 0)], lambda jobs: ((n, Outcome(undecided="lost")) for n, _ in jobs))
        )
    assert outcomes[0] == Outcome(2, Counterexample(1, "p", "i", "d"), tally={"x": 1}, seconds=0.5)
    assert shards_in(tmp_path / "run") == 1


def test_a_file_that_is_not_ours_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("my thesis\n")
    for name, script in (
        ("other", "CREATE TABLE t (x)"),
        ("later", "PRAGMA application_id = 1735550073; PRAGMA user_version = 2"),
    ):
        with contextlib.closing(sqlite3.connect(tmp_path / name)) as file:
            file.executescript(script)
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        assert run("sweep", "trees", "--max", 2, "--resume", path).returncode == 2
        assert path.read_bytes() == before


@pytest.mark.parametrize("arguments", [["ferns", "--max", 3], ["simple-graphs", "--max", 9], ["trees", "--max", 1000]])
def test_refusals(arguments):
    assert run("sweep", *arguments).returncode == 2


def test_a_dask_cluster_that_loses_a_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "local_directory": tmp_path}
    with distributed.LocalCluster(host="127.0.0.1", silence_logs=50, **options) as local:
        victim = local.workers[0].pid
        arguments = [
            "tries",
            "--max",
            "13",
            "--json",
            "--resume",
            tmp_path / "run",
            "--scheduler",
            local.scheduler_address,
        ]
        with subprocess.Popen([COMMAND, "sweep", *arguments], stdout=subprocess.PIPE) as process:
            wait_for_shards(process, tmp_path / "run", 6)
            os.kill(victim, signal.SIGKILL)
            killed_after = shards_in(tmp_path / "run")
            (claim,) = json.loads(process.communicate()[0])["claims"]
    assert killed_after < shards_in(tmp_path / "run")
    assert (claim["status"], claim["evidence"][0]["cases"]) == ("checked", TRIES_TO_13_EDGES)


def test_a_worker_with_other_code_gives_no_result():
    assert "other code" in cluster._attempt_with_same_code(lambda: Outcome(1), "another hash").undecided
