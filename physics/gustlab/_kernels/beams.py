"""Light gates: the instants at which a body's outline meets a beam, and leaves it.

Each parabola of a body's path is searched by conservative advancement (Mirtich 1996), and a change
of sign is then bisected. So an impact within the step, or a body that crosses in a part of one,
is timed as well as any other.
"""

import math

from gustlab import limits
from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.control import poll
from gustlab._kernels.geometry.features import placed
from gustlab._kernels.geometry.paths import place, reach, start_pose, thickness
from gustlab._kernels.lang.access import append, clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.beams import Beam
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.convex import extent, face
from gustlab._kernels.shapes.disc import is_round
from gustlab._kernels.shapes.state import COMPOUND
from gustlab._kernels.vectors import clamp, dot, norm, perp, unrotate

_ROUNDING = 1e-12  # m: the beam's half width, so that no light gets between two parts of a body
_LEAST_ADVANCE = 1 / 16  # of a body's thickness. A graze of less than half of that may be missed.
_BISECTIONS = 40  # to a part in 10¹² of a step
_MOST_CROSSINGS = 4 * limits.MAX_PASSAGES  # more than it takes to fill the list of passages


@inline
def watch(sim: Sim, row: int, until: float) -> None:
    """Call this before a body is moved along its parabola, up to a time."""
    if sim.beams.lines.count and not sim.motions[row].piled:
        _follow(sim, sim.motions[row], row, until)


@kernel
def watch_crowds(sim: Sim) -> None:
    """A crowd takes the whole step anew, and is taken to move straight. Tables may grow here."""
    beams, kept = sim.beams, 0
    for number in range(beams.fresh.count):
        if not sim.motions[beams.fresh[number].body].piled:
            beams.fresh[kept], kept = beams.fresh[number], kept + 1
    beams.fresh.count = kept
    for row in range(FIRST_BODY, sim.bodies.count if beams.lines.count else 0):
        if sim.motions[row].piled and sim.motions[row].awake:
            body, end, path = sim.bodies[row], sim.motions[row].pose, beams.path
            clear(path)
            start_pose(path.pose, body)
            path.pose.velocity = (end.position - body.position) / STEP
            path.pose.spin = (end.angle - body.angle) / STEP
            _follow(sim, path, row, STEP)
    count = beams.crossings.count
    resize(beams.crossings, count + beams.fresh.count)
    beams.crossings.count = count


@kernel
def report_crossings(sim: Sim) -> None:
    """Into the room that `watch_crowds` has made."""
    beams, start = sim.beams, sim.environment.tick * STEP + sim.environment.clock_offset
    is_full = beams.crossings.count > _MOST_CROSSINGS
    for crossing in beams.fresh:
        beams.blocked[crossing.body] ^= 1 << crossing.beam
        crossing.time += start
        if not is_full:
            beams.crossings[append(beams.crossings)] = crossing


@kernel
def _follow(sim: Sim, path: Motion, row: int, until: float) -> None:
    beams, pose, duration = sim.beams, path.pose, until - path.clock
    speed = norm(pose.velocity) + norm(path.acceleration) * duration  # of any point, at most
    if not is_round(pose):
        speed += (abs(pose.spin) + abs(path.spin_acceleration) * duration) * reach(pose)
    for number in range(beams.lines.count):
        beam, blocks = beams.lines[number], beams.blocked[row] >> number & 1 == 1
        if not blocks and _distance(beam, pose.position) > reach(pose) + speed * duration:
            continue
        for crossing in beams.fresh:
            if crossing.body == row and crossing.beam == number:
                blocks = crossing.entering
        before, time = path.clock, path.clock
        while True:
            poll(sim.control, 1)
            gap = _gap(sim, beam, path, time)
            if (gap <= 0.0) != blocks:
                blocks = not blocks
                crossing = beams.fresh[append(beams.fresh)]
                crossing.time = _bisect(sim, beam, path, before, time, blocks)
                crossing.position = beams.pose.position
                crossing.body, crossing.beam, crossing.entering = row, number, blocks
            if not time < until:
                break
            advance = max(abs(gap), _LEAST_ADVANCE * thickness(pose))
            before, time = (
                time,
                time + advance / speed if advance < speed * (until - time) else until,
            )


@kernel
def _bisect(sim: Sim, beam: Beam, path: Motion, early: float, late: float, blocks: bool) -> float:
    """From when `blocks` holds, as it does at `late`."""
    for _ in range(_BISECTIONS):
        middle = 0.5 * (early + late)
        if (_gap(sim, beam, path, middle) <= 0.0) == blocks:
            late = middle
        else:
            early = middle
    return late


@inline
def _distance(beam: Beam, point: Vec) -> float:
    offset = point - beam.start
    return norm(offset - beam.along * clamp(dot(offset, beam.along), 0.0, beam.length))


@kernel
def _gap(sim: Sim, beam: Beam, path: Motion, time: float) -> float:
    """By separating axes, so no more than the way to a change of sign. Negative is blocking."""
    pose, edges = sim.beams.pose, sim.outlines.edges
    place(pose, path, time)
    if is_round(pose):
        return _distance(beam, pose.position) - reach(pose) - _ROUNDING
    start, along = unrotate(beam.start - pose.position, pose.axis), unrotate(beam.along, pose.axis)
    end, across, least = start + along * beam.length, perp(along), math.inf
    for number in range(pose.shape.count if pose.shape.type == COMPOUND else 1):
        _, part = placed(sim.outlines, pose, number)
        aside = dot(start, across)
        gap = max(aside - extent(edges, part, across), -aside - extent(edges, part, -across))
        for side in range(part.count):
            normal, height, _, _ = face(edges, part, side)
            gap = max(gap, min(dot(start, normal), dot(end, normal)) - height)
        least = min(least, gap)
    return least - _ROUNDING
