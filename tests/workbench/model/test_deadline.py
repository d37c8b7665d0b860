"""Deadlines interrupt work, count work where asked to, and leave out time spent waiting for a core."""

import builtins
import io
from itertools import count

import pytest

from grundy.model import deadline
from grundy.model.deadline import CountedDeadline, Deadline, own_time, watching
from grundy.model.errors import OutOfTimeError


def test_a_counted_deadline_stops_at_the_same_step_every_time():
    def work():
        for _ in count():
            steps.append(0)

    counts = []
    for _ in range(3):
        steps = []
        with watching(), pytest.raises(OutOfTimeError), CountedDeadline(0.1):
            work()
        counts.append(len(steps))
    assert counts == [counts[0]] * 3
    assert counts[0] > 1000


def test_an_outer_deadline_is_not_caught_by_the_code_inside():
    def work():
        while True:
            try:
                with Deadline(1000):
                    sum(range(1000))
            except Exception:
                continue

    expected = pytest.raises(OutOfTimeError, match=r"the job was still running after 0\.01 s, the limit that -s sets")
    with watching(), expected, Deadline(0.01, "the job", option="-s"):
        work()


def test_time_spent_waiting_for_a_core_does_not_count(monkeypatch):
    now, waited = 100.0, 0
    monkeypatch.setattr(deadline, "_queue", deadline._Queue())
    monkeypatch.setattr(deadline.time, "monotonic", lambda: now)
    monkeypatch.setattr(builtins, "open", lambda *_, **__: io.BytesIO(b"1 %d 1" % (waited * 10**9)))
    limit = Deadline(10, clock=own_time)
    now, waited = 150.0, 45
    assert (limit.has_passed, limit.left) == (False, 5)
    now = 156.0
    assert limit.has_passed
