"""Plane geometry. An axis is the unit vector (cos, sin) of an angle."""

import math

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Vec


@inline
def dot(a: Vec, b: Vec) -> float:
    return a.x * b.x + a.y * b.y


@inline
def cross(a: Vec, b: Vec) -> float:
    return a.x * b.y - a.y * b.x


@inline
def perp(a: Vec) -> Vec:
    """A quarter turn counter-clockwise: spin ω moves the tip of an arm r at ω·perp(r)."""
    return Vec(-a.y, a.x)


@inline
def norm(a: Vec) -> float:
    return math.sqrt(a.x * a.x + a.y * a.y)


@inline
def unit(a: Vec, length: float) -> Vec:
    """The direction of a vector of known length. Without one, any will do."""
    return a / length if length > 1e-12 else Vec(1.0, 0.0)


@inline
def axis_of(angle: float) -> Vec:
    return Vec(math.cos(angle), math.sin(angle))


@inline
def rotate(a: Vec, axis: Vec) -> Vec:
    return Vec(axis.x * a.x - axis.y * a.y, axis.y * a.x + axis.x * a.y)


@inline
def unrotate(a: Vec, axis: Vec) -> Vec:
    return Vec(axis.x * a.x + axis.y * a.y, axis.x * a.y - axis.y * a.x)


@inline
def lowest(a: Vec, b: Vec) -> Vec:
    return Vec(min(b.x, a.x), min(b.y, a.y))


@inline
def highest(a: Vec, b: Vec) -> Vec:
    return Vec(max(b.x, a.x), max(b.y, a.y))


@inline
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else min(value, high)
