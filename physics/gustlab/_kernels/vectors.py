"""Plane geometry, some of it for a vector in each lane too. An axis is (cos, sin) of an angle."""

import math
from collections.abc import Callable

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import (
    VEC,
    Lanes,
    Number,
    Planar,
    Plane,
    Trio,
    Vec,
    choice,
    larger,
    quarter_turn,
    smaller,
)

# The Taylor series of cos x and of sin x / x, in powers of x².
_COSINE = tuple((-1) ** power / math.factorial(2 * power) for power in range(9))
_SINE = tuple((-1) ** power / math.factorial(2 * power + 1) for power in range(9))
# π/2 in two parts. The head is so short that its multiples up to the largest angle are exact.
_QUARTER_HEAD = math.floor(math.pi * 2**31) / 2**32
_QUARTER_TAIL = (math.pi / 2 - _QUARTER_HEAD) + math.cos(math.pi / 2)
_LARGEST_ANGLE = 1e6  # rad


@inline
def dot(a: Planar[Number], b: Planar[Number]) -> Number:
    return a.x * b.x + a.y * b.y


@inline
def cross(a: Planar[Number], b: Planar[Number]) -> Number:
    return a.x * b.y - a.y * b.x


@inline
def perp(a: Plane) -> Plane:
    """A quarter turn counter-clockwise: spin ω moves the tip of an arm r at ω·perp(r)."""
    return quarter_turn(a)


@inline
def swapped(a: Vec) -> Vec:
    return Vec(a.y, a.x)


@inline
def norm(a: Vec) -> float:
    return math.sqrt(a.x * a.x + a.y * a.y)


@inline
def unit(a: Vec, length: float) -> Vec:
    """The direction of a vector of known length. Without one, any will do."""
    return a / length if length > 1e-12 else Vec(1.0, 0.0)


@inline
def _term(power: int) -> Vec:
    return Vec(_COSINE[power], _SINE[power])


@kernel
def axis_of(angle: float) -> Vec:
    """Both series at once, about the nearest quarter turn: far quicker than the C library."""
    if not abs(angle) < _LARGEST_ANGLE:
        return Vec(math.cos(angle), math.sin(angle))
    quarters = int(angle * (2.0 / math.pi) + math.copysign(0.5, angle))
    rest = (angle - quarters * _QUARTER_HEAD) - quarters * _QUARTER_TAIL
    square = rest * rest
    fourth = square * square
    low = (_term(1) + _term(2) * square) + (_term(3) + _term(4) * square) * fourth
    high = (_term(5) + _term(6) * square) + (_term(7) + _term(8) * square) * fourth
    first = Vec(1.0, rest)
    axis = first + (low + high * (fourth * fourth)) * (first * square)
    odd = float(quarters & 1)
    return (axis * (1.0 - odd) + perp(axis) * odd) * (1.0 - (quarters & 2))


@inline
def rotate(a: Plane, axis: Plane) -> Plane:
    return axis * a.x + perp(axis) * a.y


@inline
def unrotate(a: Plane, axis: Plane) -> Plane:
    return a * axis.x - perp(a) * axis.y


lowest: Callable[[Vec, Vec], Vec] = choice("<", VEC)
highest: Callable[[Vec, Vec], Vec] = choice(">", VEC)


@inline
def overlap(low: Vec, high: Vec, other_low: Vec, other_high: Vec) -> bool:
    """Whether two upright rectangles meet, each given by two corners."""
    room = lowest(high, other_high) - highest(low, other_low)
    return min(room.x, room.y) >= 0.0


@inline
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else min(value, high)


@inline
def within(value: Lanes, limit: Lanes) -> Lanes:
    """The nearest number that is no further from zero than the limit."""
    return larger(smaller(value, limit), -limit)


@inline
def first_root(gap: float, rate: float, bend: float) -> float:
    """The time at which gap + rate·t + ½·bend·t² first falls to zero, or infinity."""
    gap = max(gap, 0.0)
    discriminant = rate * rate - 2.0 * bend * gap
    if rate < 0.0:
        return 2.0 * gap / (math.sqrt(discriminant) - rate) if discriminant >= 0.0 else math.inf
    return (rate + math.sqrt(discriminant)) / -bend if bend < 0.0 else math.inf


@inline
def trio(along: Vec, about: float) -> Trio:
    """A velocity with its spin, or a force with its torque."""
    return Trio(along.x, along.y, about)


@inline
def linear(a: Trio) -> Vec:
    return Vec(a.x, a.y)


@inline
def inner(a: Trio, b: Trio) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@inline
def largest(a: Trio) -> float:
    return max(abs(a.x), abs(a.y), abs(a.z))
