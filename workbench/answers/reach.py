"""Learn how large an input search can answer, without waiting long on those that it cannot."""

import math

STEP = 4  # an input up to this many times the largest one answered is likely to be within reach


class Reach:
    """Tracks the magnitudes that search has answered and failed on. Large inputs come in no order of magnitude."""

    def __init__(self, seconds_for_a_step: float, seconds_for_a_leap: float) -> None:
        self._seconds_for_a_step, self._seconds_for_a_leap = seconds_for_a_step, seconds_for_a_leap
        self._answered = 1
        self._failed_step: float = math.inf
        self._failed_leap: float = math.inf

    def seconds_for(self, magnitude: int) -> float:
        """Give the time that a search of this magnitude deserves, which is 0 if it is not worth trying."""
        if magnitude >= self._failed_step:
            return 0
        if self._is_a_step(magnitude):
            return self._seconds_for_a_step
        return self._seconds_for_a_leap if magnitude < self._failed_leap else 0

    def record(self, magnitude: int, was_answered: bool) -> None:
        if was_answered:
            self._answered = max(self._answered, magnitude)
            self._failed_step = max(self._failed_step, magnitude + 1)
        elif self._is_a_step(magnitude):
            self._failed_step = min(self._failed_step, max(magnitude // 2, min(magnitude, self._answered + 1)))
        else:
            self._failed_leap = min(self._failed_leap, math.isqrt(magnitude * self._answered))

    def _is_a_step(self, magnitude: int) -> bool:
        return magnitude <= STEP * self._answered
