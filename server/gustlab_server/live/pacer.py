"""Turns real time into whole steps, and lets a room that cannot keep up run slower."""

import math

from gustlab import STEPS_PER_SECOND

BEATS_PER_SECOND = 30  # a beat is some steps and then a frame
BEAT = 1 / BEATS_PER_SECOND
# A room makes up for a hitch of up to this many seconds. Time beyond it is given up.
MAX_BACKLOG = 0.5
MAX_CATCH_UP = 6  # beats' worth of steps in one beat
# A room whose steps take more than this in a beat, in seconds, takes them off the event loop.
LIGHT_SECONDS = 0.005
SHARE_WINDOW = 1.0  # seconds over which the share of real time is taken
KEEPING_UP = 0.97
_COST_SMOOTHING = 0.2
_SLACK = 1e-6  # absorbs rounding in sums of fractional steps


class Pacer:
    """Beats lie on a fixed grid of monotonic time, so that being late once adds up to nothing."""

    def __init__(self, now: float) -> None:
        self.clock = now  # the time of the latest beat
        self.is_heavy = False
        self.is_late = False  # whether other work made it miss a beat
        self.share = 1.0  # of the time asked for, the part that was simulated
        self.lag = 0.0  # the fraction of a step by which frames should trail the world
        self._step_cost = 0.0  # processor seconds, smoothed
        self._owed = 0.0
        self._window_start = now
        self._asked = self._given_up = 0.0

    @property
    def slow(self) -> float | None:
        """The share for people to read, or None while the room keeps up."""
        return None if self.share >= KEEPING_UP else round(self.share, 2)

    def until_next_beat(self, now: float) -> float:
        return max(0.0, self.clock + BEAT - now)

    def restart(self, now: float) -> None:
        """Go on from `now`, owing nothing for the time between."""
        self.clock = self._window_start = now
        self._owed = self._asked = self._given_up = 0.0
        self.share = 1.0

    def beat(self, now: float, speed: float) -> int:
        """Begin a beat, and give the number of steps to take in it. Speed 0 is a pause."""
        beats = max(1, math.floor((now - self.clock) / BEAT))
        self.clock += beats * BEAT
        if not speed:
            # The next step is all but due, so slow motion goes on from the state that is shown.
            self._owed, self.lag, self.share = 1 - 10 * _SLACK, 0.0, 1.0
            self.is_heavy = self.is_late = False
            return 0
        per_beat = speed * STEPS_PER_SECOND / BEATS_PER_SECOND
        wanted = self._owed + beats * per_beat
        self.is_heavy = math.ceil(per_beat) * self._step_cost > LIGHT_SECONDS
        self.is_late = beats > 1 and not self.is_heavy
        # Catching up is spread over several beats, so that commands and frames get their turn.
        budget = BEAT if self.is_heavy else 2 * LIGHT_SECONDS
        affordable = max(1, int(budget / self._step_cost) if self._step_cost else int(per_beat))
        steps = min(math.floor(wanted + _SLACK), affordable, math.ceil(MAX_CATCH_UP * per_beat))
        self._owed = min(wanted - steps, MAX_BACKLOG * speed * STEPS_PER_SECOND)
        self.lag = 0.0 if per_beat.is_integer() else min(1.0, max(0.0, 1 - self._owed))
        self._account(now, asked=beats * per_beat, given_up=wanted - steps - self._owed)
        return steps

    def record(self, steps: int, seconds: float) -> None:
        """Note how much processor time a beat's steps took."""
        cost = seconds / steps
        self._step_cost += (cost - self._step_cost) * (_COST_SMOOTHING if self._step_cost else 1)

    def _account(self, now: float, *, asked: float, given_up: float) -> None:
        self._asked += asked
        self._given_up += given_up
        if now - self._window_start >= SHARE_WINDOW:
            self.share = max(0.0, 1 - self._given_up / self._asked)
            self._window_start = now
            self._asked = self._given_up = 0.0
