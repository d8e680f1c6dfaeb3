"""Turns real time into whole steps, and lets a room that cannot keep up run slower."""

import math

from gustlab import STEPS_PER_SECOND

BEATS_PER_SECOND = 30  # a beat is some steps and then a frame
BEAT = 1 / BEATS_PER_SECOND
# A room makes up for a hitch of up to this many seconds. Time beyond it is given up.
MAX_BACKLOG = 0.5
SLIGHT_BACKLOG = 2.0  # for a room whose steps cost next to nothing, and which may wait in a queue
# A room whose steps take more than this in a beat, in processor seconds, is a heavy one.
LIGHT_SECONDS = 0.005
# Up to this, handing its steps to a thread and back would cost a good part of what they take.
SLIGHT_SECONDS = 0.001
SHARE_WINDOW = 1.0  # seconds over which the share of real time is taken
# Seconds. Thirty rooms that each waste two beats this often leave the others most of their lane.
LONGEST_REST = 8.0
KEEPING_UP = 0.97
_COST_SMOOTHING = 0.2
_SLACK = 1e-6  # absorbs rounding in sums of fractional steps, and in times on the grid


def until_next_beat(now: float) -> float:
    """Beats lie on one grid of monotonic time, so that being late once adds up to nothing."""
    return (_beat_number(now) + 1) * BEAT - now


def _beat_number(now: float) -> int:
    return math.floor(now * BEATS_PER_SECOND + _SLACK)


class Pacer:
    """Each beat is a call of `begin`, then as many of its steps as fit in `budget`, then `end`."""

    def __init__(self, now: float) -> None:
        self.is_heavy = False
        self.is_slight = True  # whether its steps may be taken on the event loop
        self.lag = 0.0  # the fraction of a step by which frames should trail the world
        self._step_cost = 0.0  # processor seconds, smoothed
        self._per_beat = 0.0
        self.restart(now)

    @property
    def clock(self) -> float:
        """The time of the latest beat."""
        return self._number * BEAT

    @property
    def slow(self) -> float | None:
        """The share for people to read, or None while the room keeps up."""
        return None if self.share >= KEEPING_UP else round(self.share, 2)

    @property
    def budget(self) -> float:
        """Seconds of stepping in one beat: commands and frames must get their turn."""
        return BEAT if self.is_heavy else LIGHT_SECONDS

    @property
    def backlog(self) -> float:
        return SLIGHT_BACKLOG if self.is_slight else MAX_BACKLOG

    def steps_within(self, seconds: float, most: int) -> int:
        """How many of `most` steps are likely to fit, or else one. A cost of 0 is unknown."""
        return int(min(most, max(1, seconds / self._step_cost if self._step_cost else 1)))

    def is_due(self, now: float) -> bool:
        return _beat_number(now) > self._number

    def restart(self, now: float) -> None:
        """Go on from `now`, owing nothing for the time between."""
        self._number, self._window_start = _beat_number(now), now
        self._owed = self._asked = self._given_up = self._rest = self._rests_until = 0.0
        self.share = 1.0  # of the time asked for, the part that was simulated

    def begin(self, now: float, speed: float) -> int:
        """Give the most steps to take in this beat. Speed 0 is a pause."""
        beats = _beat_number(now) - self._number
        self._number += beats
        if not self._per_beat:  # a paused room skips beats
            beats = min(beats, 1)
        self._per_beat = speed * STEPS_PER_SECOND / BEATS_PER_SECOND
        if not speed:
            self.restart(now)
            # The next step is all but due, so slow motion goes on from the state that is shown.
            self._owed, self.lag = 1 - 10 * _SLACK, 0.0
            return 0
        self._owed += beats * self._per_beat
        self._asked += beats * self._per_beat
        if now < self._rests_until:
            return 0
        return math.floor(min(self._owed, self.backlog * STEPS_PER_SECOND * speed) + _SLACK)

    def back_off(self, now: float) -> None:
        """A beat was broken off. Each time in a row, the next try waits twice as long."""
        self.is_heavy, self.is_slight = True, False
        self._rest = min(max(2 * self._rest, BEAT), LONGEST_REST)
        self._rests_until = now + self._rest

    def end(self, steps: int, seconds: float) -> None:
        """Note the steps that were taken, and their processor time, which may read 0."""
        if not self._per_beat:
            return
        if steps:
            self._rest = 0.0
            self._step_cost += (seconds / steps - self._step_cost) * _COST_SMOOTHING
            cost = math.ceil(self._per_beat) * self._step_cost
            self.is_heavy, self.is_slight = cost > LIGHT_SECONDS, cost <= SLIGHT_SECONDS
        elif seconds > LIGHT_SECONDS:  # in a step that was broken off
            self.is_heavy, self.is_slight = True, False
        wanted = self._owed - steps
        self._owed = min(wanted, self.backlog * BEATS_PER_SECOND * self._per_beat)
        self._given_up += wanted - self._owed
        self.lag = 0.0 if self._per_beat.is_integer() else min(1.0, max(0.0, 1 - self._owed))
        if self.clock - self._window_start >= SHARE_WINDOW:
            self.share = max(0.0, 1 - self._given_up / self._asked)
            self._window_start = self.clock
            self._asked = self._given_up = 0.0
