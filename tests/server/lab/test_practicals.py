"""Over many seeds, a hidden value lies within the stated uncertainty as often as it should."""

from math import sqrt

import pytest
from pytest import approx  # noqa: PT013

from gustlab.lab import Row, analyse
from tests.server.lab.bench import Bench, update

SEEDS = 60


def drop(lab, number, seed):
    height = 0.1 + 0.2 * number
    lab.change({"op": "set_parameter", "name": "h", "value": height})
    lab.reset(seed)
    lab.play(0.8)
    upper, lower = lab.read_instruments().timings
    return {"h": height, "u": upper.speed, "v": lower.speed}


def hang(lab, number, seed):
    lab.change(update("hanger", mass=0.05 + 0.2 * number))
    lab.reset(seed)
    lab.play(3)
    return {"m": 200 * number, "x": round(100 * lab.read_instruments().pointer, 1)}


@pytest.mark.parametrize(
    ("name", "take", "true"), [("light-gates", drop, 3.71), ("hooke", hang, 32)]
)
def test_the_stated_uncertainty_holds(name, take, true):
    lab, misses = Bench(name), []
    for seed in range(SEEDS):
        rows = [Row(values=take(lab, number, 5 * seed + number)) for number in range(5)]
        [fit] = analyse(lab.lesson.table, rows, {}).fits
        [result] = fit.results
        assert result.uncertainty < 0.03 * true
        misses.append((abs(result.value - true), result.uncertainty))
    # Student's t for three degrees of freedom, within three standard deviations of the count.
    for errors, share in [(1, 0.609), (3.182, 0.95)]:
        found = sum(miss <= errors * stated for miss, stated in misses) / SEEDS
        assert found == approx(share, abs=3 * sqrt(share * (1 - share) / SEEDS))
