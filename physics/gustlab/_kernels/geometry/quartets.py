"""What `features.py` finds for one pair, for four pairs of discs and boxes at once.

Large piles are made of these. With no branch to mispredict, and four square roots under way
together, a pair takes a fraction of the time. The poses here are `across` their rows.
"""

from typing import Any

from gustlab._kernels.constants import FACE_OF_A, FACE_OF_B, GRAZE, ROUND
from gustlab._kernels.geometry.features import FACE_BITS, TIE
from gustlab._kernels.lang.jit import inline
from gustlab._kernels.lang.simd import (
    Lanes,
    Vecs,
    larger,
    root,
    smaller,
    vecs_where_positive,
    where_positive,
)
from gustlab._kernels.scratch.search import Quartet
from gustlab._kernels.vectors import cross, dot, perp, rotate, unrotate, within

UNSURE = -1.0
"""In place of a count of points: this pair needs the general search."""
_COINCIDENT = 1e-12  # m


@inline
def meet_discs(found: Quartet, a: Any, b: Any, radius_a: Lanes, radius_b: Lanes) -> None:
    """A disc with a disc, or with a box, whose radius is 0. A disc is a point, widened."""
    half = (a.shape.half - radius_a) + (b.shape.half - radius_b)
    axis = vecs_where_positive(radius_a, b.axis, a.axis)
    between = unrotate(b.position - a.position, axis)
    beyond = between - Vecs(within(between.x, half.x), within(between.y, half.y))
    distance = root(dot(beyond, beyond))
    normal = found.normal = rotate(beyond, axis) * (1.0 / distance)
    gap = found.first.gap = distance - radius_a - radius_b
    on_a = a.position + normal * (radius_a + where_positive(radius_b, 0.5 * gap, 0.0))
    found.first.position = vecs_where_positive(radius_a, on_a, b.position - normal * radius_b)
    found.feature, found.face = radius_a * 0.0, radius_a * 0.0 + ROUND
    found.second.position = found.first.position
    found.second.gap = gap
    # A centre that lies inside needs the nearest way out.
    found.count = where_positive(distance - _COINCIDENT, 1.0, UNSURE)


@inline
def meet_boxes(found: Quartet, a: Any, b: Any) -> None:
    """The separating axis test, then `clip_faces`. If `flipped`, b has the reference face."""
    between, turn = b.position - a.position, abs(unrotate(b.axis, a.axis))
    gap_a, normal_a, half_a = _separating_face(a, b, between, turn)
    gap_b, normal_b, half_b = _separating_face(b, a, -between, turn)
    flipped = gap_b - gap_a - TIE
    normal = vecs_where_positive(flipped, normal_b, normal_a)
    half = vecs_where_positive(flipped, half_b, half_a)

    # In the reference face's frame: x is the height above its body's centre, y runs along it.
    axis = unrotate(vecs_where_positive(flipped, a.axis, b.axis), normal)
    other = vecs_where_positive(flipped, a.shape.half, b.shape.half)
    falling, other = _face_towards(axis, other, Vecs(-axis.x, axis.y))
    foot = unrotate(vecs_where_positive(flipped, -between, between), normal) + falling * other.x
    reach = -falling.x * other.y
    start, end = within(foot.y - reach, half.y), within(foot.y + reach, half.y)
    least = smaller(smaller(half.y, reach), GRAZE)
    found.count = where_positive(least - (end - start), 0.0, 2.0)

    origin, slope = vecs_where_positive(flipped, b.position, a.position), -falling.y / falling.x
    for point, along in (
        (found.first, where_positive(flipped, end, start)),
        (found.second, where_positive(flipped, start, end)),
    ):
        height = foot.x + (along - foot.y) * slope
        point.position, point.gap = origin + rotate(Vecs(height, along), normal), height - half.x
    normal = found.normal = vecs_where_positive(flipped, -normal, normal)
    found.face = where_positive(flipped, FACE_OF_B, FACE_OF_A)
    found.feature = _face_number(a.axis, normal) * (1 << FACE_BITS) + _face_number(b.axis, -normal)


@inline
def _separating_face(box: Any, other: Any, between: Vecs, turn: Vecs) -> tuple[Lanes, Vecs, Vecs]:
    """The widest gap from one of the box's faces, and that face as from `_face`."""
    offset, half = unrotate(between, box.axis), other.shape.half
    gaps = abs(offset) - box.shape.half - Vecs(dot(turn, half), turn.y * half.x + turn.x * half.y)
    normal, half = _face(box.axis, box.shape.half, offset, gaps.x - gaps.y)
    return larger(gaps.x, gaps.y), normal, half


@inline
def _face_towards(axis: Vecs, half: Vecs, direction: Vecs) -> tuple[Vecs, Vecs]:
    return _face(axis, half, direction, abs(direction.x) - abs(direction.y))


@inline
def _face(axis: Vecs, half: Vecs, side: Vecs, sideways: Lanes) -> tuple[Vecs, Vecs]:
    """Across a box's x axis if `sideways`, else across its y axis, on this `side` in its frame.

    Returns the face's normal, and its distance from the centre with half its length.
    """
    sign = where_positive(where_positive(sideways, side.x, side.y), 1.0, -1.0)
    normal = vecs_where_positive(sideways, axis, perp(axis)) * sign
    return normal, vecs_where_positive(sideways, half, Vecs(half.y, half.x))


@inline
def _face_number(axis: Vecs, normal: Vecs) -> Lanes:
    """As `shapes/box.py` counts them."""
    x, y = dot(axis, normal), cross(axis, normal)
    return where_positive(abs(x) - abs(y), where_positive(x, 0.0, 2.0), where_positive(y, 1.0, 3.0))
