import os
import subprocess
import sys
import time
from functools import partial

import pytest

from grundy.verification.evidence import Tally
from grundy.verification.workers import run_in_workers


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (partial(time.sleep, 600), "timed out after 5 s"),
        (partial(os._exit, 3), "crashed with exit code 3"),
        (partial(os._exit, 0), "crashed with exit code 0"),
        (partial(sys.exit, 0), "crashed with exit code 0"),
    ],
)
def test_work_that_never_answers_costs_only_its_own_outcome(work, cause):
    outcomes = dict(run_in_workers(enumerate([work, partial(Tally, cases=7)]), deadline=5))
    assert cause in outcomes[0].undecided
    assert outcomes[1].cases == 7


def test_a_worker_that_is_killed_leaves_no_temporary_folder(tmp_path):
    work = f"import os, tempfile; os.symlink(tempfile.mkdtemp(), {str(tmp_path / 'link')!r}); os.kill(os.getpid(), 9)"
    list(run_in_workers([(0, partial(exec, work))], deadline=None))
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "link").exists()) == (True, False)


def test_workers_die_quietly_with_a_killed_parent():
    work = "import time; print('busy', flush=True); time.sleep(600)"
    code = (
        "from functools import partial; from grundy.verification.workers import run_in_workers; "
        f"list(run_in_workers([(0, partial(exec, {work!r}))], deadline=None))"
    )
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, bufsize=0) as process:
        assert process.stderr.readline() == b"busy\n"
        process.kill()
        assert process.communicate(timeout=60)[1] == b""  # returns only when no worker holds the pipe
