"""A test set is replaced whole or not at all, at whichever step the writer is stopped."""

import errno
import fcntl
import os
import signal
import sys
from itertools import count

import pytest

from grundy.answers.referee import InputFile
from grundy.judging.sets import model
from grundy.judging.sets.folders import stored_tests, write_tests
from grundy.model.errors import GrundyError
from grundy.system.files import open_folder

OLD = {"01": "same", "03": "old 3", "04": "old 4", "05": "old 5"}
NEW = {"01": "same", "03": "new 3", "04": "new 4"}
MINE = {"02.in": "mine", "02.ans": "mine", "notes.txt": "mine"}
STEPS = {"open", "write", "flush", "fsync", "mkdir", "rename", "replace", "unlink", "rmdir"}


def write(folder, texts):
    write_tests([model.Test(InputFile((), text), text, None) for text in texts.values()], folder)


def files_of(texts):
    return MINE | {name + suffix: text for name, text in texts.items() for suffix in (".in", ".ans")}


def visible(folder):
    return {file.name: file.read_text() for file in folder.glob("[!.]*")}


def old_set(folder):
    folder.mkdir()
    for name, text in MINE.items():
        (folder / name).write_text(text)
    write(folder, OLD)
    return folder


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def interrupt():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.raise_signal(signal.SIGINT)


def fill_the_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def is_stopped(work, step, stop):
    """Do the work in a child process, and stop it before one of its calls on files. Tell whether it got that far."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    steps = count()

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in STEPS and next(steps) == step:
            stop()

    try:
        sys.setprofile(watch)
        work()
    finally:
        os._exit(next(steps) > step)


def read_whole(folder):
    """Read the folder as `--run` does, and tell whether it holds the new set. It must hold that or the old one."""
    tests, _ = stored_tests(folder)
    found = {test.name: test.answer for test in tests if test.input.decode() == test.answer}
    assert len(found) == len(tests)
    assert found.pop("02") == "mine"
    assert found in (OLD, NEW)
    assert visible(folder) == files_of(found)
    return found == NEW


@pytest.mark.parametrize("stop", [kill, interrupt, fill_the_disk])
def test_a_writer_is_stopped_at_each_step(tmp_path, stop):
    outcomes = []
    for step in count():
        folder = old_set(tmp_path / str(step))
        if not is_stopped(lambda folder=folder: write(folder, NEW), step, stop):
            break
        left = visible(folder)
        if stop is kill:
            assert any(MINE.items() <= left.items() <= files_of(texts).items() for texts in (OLD, NEW))
        else:
            assert left in (files_of(OLD), files_of(NEW))
        outcomes.append(read_whole(folder))
        write(folder, {"01": "next"})
        assert sorted(os.listdir(folder)) == sorted([".grundy-files", *files_of({"01": "next"})])
    assert (outcomes[0], outcomes[-1], outcomes) == (False, True, sorted(outcomes))


def killed_after_the_commit(folder):
    for step in count():
        attempt = old_set(folder / str(step))
        assert is_stopped(lambda attempt=attempt: write(attempt, NEW), step, kill)
        if (attempt / ".grundy-pending").exists():
            break
    return attempt, step


def test_the_run_that_finishes_the_work_is_killed_at_each_step_too(tmp_path):
    _, commit = killed_after_the_commit(tmp_path)
    for step in count():
        folder = old_set(tmp_path / f"again-{step}")
        assert is_stopped(lambda folder=folder: write(folder, NEW), commit, kill)
        if not is_stopped(lambda folder=folder: stored_tests(folder), step, kill):
            break
        assert read_whole(folder)
    assert step > len(files_of(NEW))


def test_an_edit_after_a_kill_is_kept(tmp_path):
    folder, _ = killed_after_the_commit(tmp_path)
    for name in ("03.in", "05.in"):
        (folder / name).write_text("edited")
    with pytest.raises(GrundyError, match=r"03\.in was not written by grundy"):
        stored_tests(folder)
    (folder / "03.in").rename(folder / "kept")
    stored_tests(folder)
    assert visible(folder) == files_of(NEW) | {"kept": "edited", "05.in": "edited"}


def test_an_open_folder_is_locked_against_another_run(tmp_path):
    other = os.open(tmp_path, os.O_RDONLY)
    with open_folder(tmp_path), pytest.raises(BlockingIOError):
        fcntl.flock(other, fcntl.LOCK_EX | fcntl.LOCK_NB)
    os.close(other)
