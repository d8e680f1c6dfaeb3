"""Real time into steps, on a made-up clock."""

import math
from itertools import accumulate, cycle, takewhile

import pytest

from gustlab_server.live.audience import Audience, Headcount
from gustlab_server.live.pacer import BEAT, SLIGHT_BACKLOG, Pacer, until_next_beat


def run(pacer, seconds, *, speed=1.0, step_cost=0.0001, start=0.0):
    """Beat as a room does, and give the steps of each beat."""
    now, taken = start, []
    while now < start + seconds - 1e-9:
        if not pacer.is_due(now):
            now += until_next_beat(now)
        steps = min(pacer.begin(now, speed), math.ceil(pacer.budget / step_cost))
        pacer.end(steps, steps * step_cost)
        taken.append(steps)
        now += steps * step_cost
    return taken


@pytest.mark.parametrize("speed", [0.1, 0.25, 0.7, 1, 4])
def test_steps_follow_the_clock(speed):
    pacer = Pacer(0)
    assert sum(run(pacer, 10, speed=speed)) == pytest.approx(600 * speed, abs=1)
    assert pacer.slow is None


def test_a_hitch_is_made_up_but_a_long_freeze_is_not():
    pacer = Pacer(0)
    run(pacer, 1)
    assert sum(run(pacer, 0.7, start=1.3 + BEAT / 2)) == pytest.approx(60, abs=2)
    after_freeze = run(pacer, 1, start=1000)
    assert sum(after_freeze) <= 60 + 2 * SLIGHT_BACKLOG * 60 + 2


def test_a_heavy_room_runs_slower_says_so_and_never_spirals():
    pacer = Pacer(0)
    taken = run(pacer, 10, step_cost=0.05)
    assert pacer.is_heavy
    assert set(taken[1:]) == {1}
    assert pacer.slow == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize("strides", [[1], [2], [3], [1, 5], [2, 4, 3]])
def test_phones_get_ten_frames_a_second_from_beats_that_come_unevenly(strides):
    audience = Audience(Headcount())
    audience.views = ["screen", "phone"]
    beats = takewhile(lambda beat: beat <= 300, accumulate(cycle(strides)))

    frames = sum("phone" in audience.views_due(beat * BEAT) for beat in beats)

    assert frames == pytest.approx(100, abs=1)


@pytest.mark.parametrize(("seconds", "is_heavy"), [(0.01, True), (0.0001, False)])
def test_a_step_that_was_broken_off_makes_a_room_heavy_only_if_it_was_at_fault(seconds, is_heavy):
    pacer = Pacer(0)
    pacer.begin(BEAT, 1)
    pacer.end(0, seconds)
    assert (pacer.is_heavy, pacer.is_slight) == (is_heavy, not is_heavy)


def test_steps_that_seem_to_cost_nothing_are_harmless():
    """Windows counts a thread's time in ticks of 15.6 ms, so most steps read 0."""
    pacer = Pacer(0)
    for beat in range(1, 10_000):
        pacer.end(steps := pacer.begin(beat * BEAT, 1), 0.0156 * (beat == 1))
        assert steps == 2
        assert pacer.steps_within(pacer.budget, steps) >= 1


def test_nothing_is_owed_after_a_pause():
    pacer = Pacer(0)
    assert sum(run(pacer, 5, speed=0)) == 0
    assert set(run(pacer, 1, start=5.4)) == {2}  # it has skipped beats
