"""Newton's gravitation between every two bodies, as point masses.

The potential is -G·m₁·m₂/r. Over a stride from r₀ to r₁, its discrete gradient is
G·m₁·m₂/(r₀·r₁) along the mean direction (LaBudde and Greenspan 1974).

The work is in the pairs' square roots, so each body meets the others several lanes at a time. And
while the integrator refines a substep, only the few pairs that are close are worked out again.
"""

import math

from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.control import Control, poll
from gustlab._kernels.forces.state import Attraction, Force, PointMasses
from gustlab._kernels.lang.access import append, clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import WIDTH, Lanes, Trio, larger, root
from gustlab._kernels.lang.transpose import lane
from gustlab._kernels.rows import Stride
from gustlab._kernels.tables import LOW_HALF

_CORE = 1e-3  # m. No two bodies that collide get this near, but hinged ones may share a centre.
_CLOSE = 1e-3  # rad of a pair's orbit in a stride. Refining changes a pull by the square of that.
_NO_MASS = 1e-300  # kg, in place of none, so that an empty lane has a share of nothing


@kernel
def add_force(
    force: Force, strides: Table[Stride], bodies: Table[int], work: Attraction, control: Control
) -> float:
    if not (work.refining and work.constant == force.strength):
        work.constant = force.strength
        _meet_distant(strides, bodies, work, control)
    count, fastest, entry = _pack(strides, bodies, work.masses), work.fastest, 0
    for block in work.masses:
        block.force_x, block.force_y = block.distant_x, block.distant_y
    for number in range(bodies.count):
        _leave(work, number)
        while entry < work.close.count and work.close[entry] >> 32 == number:
            row, entry = work.close[entry] & LOW_HALF, entry + 1
            pace = _meet(work, strides[bodies[number]], number, row, row + 1, math.inf)
            fastest = max(fastest, pace)
    poll(control, work.close.count)
    for number in range(count):
        point = lane(work.masses[number // WIDTH], number % WIDTH)
        strides[point.row].force += Trio(point.force_x, point.force_y, 0.0)
        strides[point.row].potential += point.potential
    return math.sqrt(math.sqrt(fastest))


@inline
def _meet_distant(
    strides: Table[Stride], bodies: Table[int], work: Attraction, control: Control
) -> None:
    masses = work.masses
    resize(masses, (strides.count - FIRST_BODY + WIDTH - 1) // WIDTH)
    for block in masses:
        clear(block)
    count, work.fastest, work.close.count = _pack(strides, bodies, masses), 0.0, 0
    closest = (_CLOSE / work.duration) ** 2
    for number in range(bodies.count):
        poll(control, count)
        _leave(work, number)
        pace = _meet(work, strides[bodies[number]], number, number // WIDTH, masses.count, closest)
        work.fastest = max(work.fastest, pace)
    for block in masses:
        block.distant_x, block.distant_y = block.force_x, block.force_y


@kernel
def _pack(strides: Table[Stride], bodies: Table[int], masses: Table[PointMasses]) -> int:
    """Those that move come first."""
    count = bodies.count
    for number in range(count):
        _put(masses, number, strides, bodies[number])
    for row in range(FIRST_BODY, strides.count):
        if not strides[row].slot:
            _put(masses, count, strides, row)
            count += 1
    return count


@inline
def _put(masses: Table[PointMasses], number: int, strides: Table[Stride], row: int) -> None:
    point, stride = lane(masses[number // WIDTH], number % WIDTH), strides[row]
    point.row, point.mass, point.free = row, stride.mass, 1.0 if stride.slot else 0.0
    point.x, point.y = stride.position.x, stride.position.y
    point.shift_x, point.shift_y = stride.shift.x, stride.shift.y
    point.vx, point.vy = stride.velocity.x, stride.velocity.y


@inline
def _leave(work: Attraction, number: int) -> None:
    """As its turn comes, so that it meets neither itself nor any of the later ones twice."""
    point = lane(work.masses[number // WIDTH], number % WIDTH)
    point.mass, point.free = 0.0, 0.0


@kernel
def _meet(
    work: Attraction, body: Stride, number: int, first: int, end: int, closest: float
) -> float:
    """Add the pulls between a body and these rows, and return the fastest pace's fourth power.

    A row with an orbit whose squared pace is above `closest` is only listed as close.
    """
    sums, mass, constant = work.sums, body.mass, work.constant
    pulls_x = pulls_y = potential = fastest = sums.mass  # which stays zero
    for row in range(first, end):
        others = work.masses[row]
        before_x, before_y = others.x - body.position.x, others.y - body.position.y
        after_x = before_x + (others.shift_x - body.shift.x)
        after_y = before_y + (others.shift_y - body.shift.y)
        near = root(larger(before_x * before_x + before_y * before_y, _CORE * _CORE))
        far = root(larger(after_x * after_x + after_y * after_y, _CORE * _CORE))
        far = larger(far, work.nearest * near)
        inverse_cube = 1.0 / (near * far * (near + far))
        field, attracting = inverse_cube * constant, others.mass + others.free * mass
        # Squared, the paces of a circular orbit and of a pass. A pass counts by its pull.
        orbit = 2.0 * field * attracting
        if _largest(sums, orbit) > closest:
            work.close[append(work.close)] = number << 32 | row
            continue
        across, up = others.vx - body.velocity.x, others.vy - body.velocity.y
        passing = (across * across + up * up) * inverse_cube * (near + far)
        fastest = larger(fastest, orbit * (orbit + 4.0 * passing))
        strength = field * mass * others.mass
        pull_x, pull_y = (before_x + after_x) * strength, (before_y + after_y) * strength
        others.force_x -= pull_x
        others.force_y -= pull_y
        pulls_x, pulls_y = pulls_x + pull_x, pulls_y + pull_y
        if work.duration == 0.0:  # Each has the share of it that it would gain in a fall.
            shared = others.mass * (-constant * mass) / (near * larger(attracting, _NO_MASS))
            potential = potential + shared * others.mass
            others.potential += shared * mass
    sums.force_x, sums.force_y, sums.potential = pulls_x, pulls_y, potential
    own = lane(work.masses[number // WIDTH], number % WIDTH)
    for place in range(WIDTH):
        part = lane(sums, place)
        own.force_x += part.force_x
        own.force_y += part.force_y
        own.potential += part.potential
    return _largest(sums, fastest)


@inline
def _largest(spare: PointMasses, values: Lanes) -> float:
    spare.x, most = values, 0.0
    for place in range(WIDTH):
        most = max(most, lane(spare, place).x)
    return most
