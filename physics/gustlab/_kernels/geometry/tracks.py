"""What the solvers ask of a pair with a track: its contact, and when that may next change."""

import math

from gustlab._kernels.constants import CLING, GROUND, PAST, STILL_SPEED, TOUCH
from gustlab._kernels.contact_state import Contact
from gustlab._kernels.geometry.crossings import has_crossings, passes_through
from gustlab._kernels.geometry.features import Placed
from gustlab._kernels.geometry.pairs import part_in
from gustlab._kernels.geometry.paths import margin, thickness, top_spin
from gustlab._kernels.geometry.track_features import split_part, touch_track, turn_round
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.search import Clearance, Pair
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import TRACK, Pose
from gustlab._kernels.shapes.track import height, room
from gustlab._kernels.vectors import first_root, norm, unrotate

_STRIDE = 0.25  # of a rider's thickness: how often to ask if what it passes through is still open
_STOP_SHORT = 0.01  # of a rider's thickness


@inline
def has_track(a: Pose, b: Pose) -> bool:
    return (a.shape.type == TRACK) | (b.shape.type == TRACK)


@inline
def _track_and_rider(sim: Sim, pair: Pair) -> tuple[int, int]:
    return (pair.a, pair.b) if sim.bounds[pair.a].fixed else (pair.b, pair.a)


@kernel
def meet_track(sim: Sim, pair: Pair, a: Placed, b: Placed, contact: Contact, slack: float) -> None:
    """Fill in the contact's geometry, and `sim.clearance`. `slack` is the overlap allowed, in m."""
    track, rider = _track_and_rider(sim, pair)
    number, feature = split_part(part_in(pair, track))
    ride = (a[0], b, number, slack) if track == pair.a else (b[0], a, number, slack)
    motion, found = sim.motions[rider], sim.clearance
    touch_track(sim.outlines, ride, feature, contact, found)
    found.open = False
    if motion.track == track and motion.piece != number:
        sunk = contact.first.gap < -slack
        found.open = passes_through(sim, ride, motion.piece, contact.first.position, sunk)
        contact.count *= not found.open
    if track == pair.b:
        turn_round(contact)


@kernel
def note_ride(sim: Sim, pair: Pair) -> None:
    """The pair touches, so its rider is on that piece."""
    track, rider = _track_and_rider(sim, pair)
    motion = sim.motions[rider]
    if has_crossings(sim, sim.motions[track].pose) and motion.track in (GROUND, track):
        motion.track, motion.piece = track, split_part(part_in(pair, track))[0]


@kernel
def clears_end(found: Clearance, a: Pose, b: Pose) -> bool:
    """Whether a point that approaches the piece gets past its end first, but for `TOUCH`."""
    clears = False
    for fence in (found.start, found.end):
        leaving = fence.y < 0.0 and fence.x < min(margin(a), margin(b))
        clears |= leaving and found.gap.x - found.gap.y * fence.x / fence.y > -TOUCH
    return clears and found.gap.y < -STILL_SPEED


@kernel
def wait_on_track(sim: Sim, pair: Pair, horizon: float) -> float:
    """A time in which the probes' feature surely does not close, or if held, reach a fence."""
    found, valid = sim.clearance, sim.probe.count > 0
    speed, bend = _bound_pivot(sim, pair, horizon)
    if pair.held:
        wait = min(_leaving(found.start, bend), _leaving(found.end, bend))
        return min(wait, _leaving(found.left, bend), _leaving(found.right, bend))
    gap = found.gap.x if valid else abs(found.gap.x) + PAST
    # Inside a circle a straight path closes in ever faster. A quarter of the radius bounds that.
    closing = bend - 4.0 * speed * speed / found.bend_radius
    wait = min(first_root(gap, found.gap.y, closing), 0.25 * found.bend_radius / speed)
    wait = max(wait, gap / speed, _entering(found.start, bend), _entering(found.end, bend))
    if found.open and found.gap.x < CLING:
        wait = max(wait, _STRIDE * min(thickness(sim.probe_a), thickness(sim.probe_b)) / speed)
    return wait


@inline
def _bound_pivot(sim: Sim, pair: Pair, horizon: float) -> tuple[float, float]:
    """The most speed and the least acceleration of the feature's pivot, in either body's frame."""
    a, b = sim.motions[pair.a], sim.motions[pair.b]
    acceleration = norm(b.acceleration - a.acceleration)
    speed = norm(sim.probe_b.velocity - sim.probe_a.velocity) + acceleration * horizon
    travel, spins = speed * horizon, 0.0
    for motion, pose in ((a, sim.probe_a), (b, sim.probe_b)):
        arm = norm(sim.clearance.pivot - pose.position) + travel
        spin = top_spin(motion, pose.spin, horizon)
        speed, spins = speed + spin * arm, spins + spin
        acceleration += (top_spin(motion, 0.0, 1.0) + spin * spin) * arm
    return speed, -(acceleration + 2.0 * spins * speed)


@inline
def _leaving(fence: Vec, bend: float) -> float:
    return first_root(fence.x + PAST, fence.y, bend) if fence.x < math.inf else math.inf


@inline
def _entering(fence: Vec, bend: float) -> float:
    return first_root(PAST - fence.x, -fence.y, bend) if fence.x < 0.0 else 0.0


@kernel
def stop_at_track(sim: Sim, row: int, track: int, start: Vec) -> None:
    """In a pile: cut the path of a body's centre short of where it would cross a solid piece."""
    motion, fixed = sim.motions[row], sim.motions[track].pose
    pose, origin = motion.pose, unrotate(start - fixed.position, fixed.axis)
    for number in range(fixed.shape.count):
        piece, path = sim.outlines.pieces[fixed.shape.first + number], pose.position - start
        end = origin + unrotate(path, fixed.axis)
        before, after = height(piece, origin)[0], height(piece, end)[0]
        if before * after >= 0.0:
            continue
        share = before / (before - after)
        past, short = room(piece, origin + (end - origin) * share)
        ride, spot = (fixed, (pose, pose.shape), number, 0.0), start + path * share
        if min(past, short) < 0.0 or (
            motion.track == track and passes_through(sim, ride, motion.piece, spot, True)
        ):
            continue
        # On the outside of a bend the chord's share lies past the arc, so go back until it is not.
        stop = _STOP_SHORT * thickness(pose)
        while share > 0.0 and height(piece, origin + (end - origin) * share)[0] * before < 0.0:
            share -= stop / norm(path)
        pose.position = start + path * max(share - stop / norm(path), 0.0)
