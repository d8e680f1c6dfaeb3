"""Plane geometry as in `vectors.py`, for a vector in each lane."""

from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import Lanes, Vecs, larger, smaller


@inline
def dot(a: Vecs, b: Vecs) -> Lanes:
    return a.x * b.x + a.y * b.y


@inline
def cross(a: Vecs, b: Vecs) -> Lanes:
    return a.x * b.y - a.y * b.x


@inline
def perp(a: Vecs) -> Vecs:
    return Vecs(-a.y, a.x)


@inline
def rotate(a: Vecs, axis: Vecs) -> Vecs:
    return Vecs(a.x * axis.x - a.y * axis.y, a.x * axis.y + a.y * axis.x)


@inline
def unrotate(a: Vecs, axis: Vecs) -> Vecs:
    return Vecs(dot(axis, a), cross(axis, a))


@inline
def within(value: Lanes, limit: Lanes) -> Lanes:
    """The nearest number that is no further from zero than the limit."""
    return larger(smaller(value, limit), -limit)
