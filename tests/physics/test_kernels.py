"""Arithmetic that the kernels do for themselves, against the standard library's."""

import math
import random

import numba
import pytest

from gustlab._kernels.lang.linking import WholeCompiler
from gustlab._kernels.vectors import axis_of


@numba.njit(pipeline_class=WholeCompiler)
def cosine_and_sine(angle):
    axis = axis_of(angle)
    return axis.x, axis.y


@pytest.mark.parametrize("largest", [1e-9, 1, 10, 1e4, 1e7, 1e15])
def test_the_axis_of_an_angle_is_its_cosine_and_sine(largest):
    rng = random.Random(1)
    angles = [rng.uniform(-largest, largest) for _ in range(2000)]
    for angle in [*angles, *(eighth * math.pi / 4 for eighth in range(-16, 17))]:
        exact = (math.cos(angle), math.sin(angle))
        assert cosine_and_sine(angle) == pytest.approx(exact, rel=0, abs=4e-16)
