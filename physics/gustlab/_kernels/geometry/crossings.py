"""Where a track crosses or touches itself, a rider keeps to the branch that it is on.

It passes through another place of the track if the way there is shorter over a crossing than along
the track, and the two branches close in on that crossing. So the foot of a loop is open to it, and
the far side of a channel is not.
"""

import math

from gustlab._kernels.constants import FIRST_BODY, GRAZE, GROUND, NONE
from gustlab._kernels.geometry.features import TIE, placed
from gustlab._kernels.geometry.pairs import next_pair, part_in
from gustlab._kernels.geometry.paths import margin, reach, to_local
from gustlab._kernels.geometry.track_features import Ride, split_part, touch_track
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.shapes.state import TRACK, Pose
from gustlab._kernels.shapes.track import follow, nearest, point_along
from gustlab._kernels.vectors import norm

_ON_IT = 2.0  # reaches from its centre: a rider that hops by up to half its width is still on


@inline
def has_crossings(sim: Sim, pose: Pose) -> bool:
    return pose.shape.type == TRACK and sim.outlines.pieces[pose.shape.first].crossed


@kernel
def passes_through(sim: Sim, ride: Ride, own: int, point: Vec, sunk: bool) -> bool:
    """Whether a rider that was last on the piece `own` passes this point of the ride's piece."""
    track, (rider, _), number, _ = ride
    pieces, shape, centre = sim.outlines.pieces, track.shape, to_local(track, rider.position)
    piece = pieces[shape.first + number]
    distance, here = nearest(pieces[shape.first + follow(pieces, shape, own, centre)], centre)
    if distance > _ON_IT * reach(rider) and not sunk:
        return False
    there = nearest(piece, to_local(track, point))[1]
    direct = min(abs(there - here), piece.circuit - abs(there - here))
    for crossing in sim.outlines.crossings:
        if crossing.owner == piece.owner:
            for near, far in ((crossing.one, crossing.other), (crossing.other, crossing.one)):
                if abs(here - near) + abs(there - far) < direct:
                    halfway = _apart(sim, track, 0.5 * (here + near), 0.5 * (there + far))
                    if halfway < _apart(sim, track, here, there) + reach(rider):
                        return True
    return False


@inline
def _apart(sim: Sim, track: Pose, one: float, other: float) -> float:
    pieces = sim.outlines.pieces
    return norm(point_along(pieces, track.shape, one) - point_along(pieces, track.shape, other))


@kernel
def board_tracks(sim: Sim) -> None:
    """As a step begins, put each body on the piece that it was on, or on one that it touches."""
    for body in range(FIRST_BODY, sim.bodies.count if sim.outlines.crossings.count else 0):
        motion, tried = sim.motions[body], GROUND
        row = motion.first_pair
        while row != NONE:
            pair = sim.pairs[row]
            row, track = next_pair(pair, body), pair.a + pair.b - body
            if track != tried and has_crossings(sim, sim.motions[track].pose):
                tried = track
                _resume(sim, track, motion, sim.bodies[body].track_piece)
        if tried != GROUND and motion.track == GROUND:
            _board(sim, body)


@kernel
def _board(sim: Sim, body: int) -> None:
    """The piece that it fits best is the one that it was set on."""
    motion, contact = sim.motions[body], sim.probe
    row, misfit = motion.first_pair, margin(motion.pose)
    while row != NONE:  # from the last piece to the first, which wins at the foot of a loop
        pair = sim.pairs[row]
        row, track = next_pair(pair, body), pair.a + pair.b - body
        if has_crossings(sim, sim.motions[track].pose):
            number, feature = split_part(part_in(pair, track))
            part = placed(sim.outlines, motion.pose, part_in(pair, body))
            ride = sim.motions[track].pose, part, number, GRAZE
            touch_track(sim.outlines, ride, feature, contact, sim.clearance)
            if contact.count and abs(contact.first.gap) < misfit:
                motion.track, motion.piece, misfit = track, number, abs(contact.first.gap) + TIE


@kernel
def _resume(sim: Sim, track: int, motion: Motion, typed: int) -> None:
    """It stays on while it is near its piece, or still overlaps another."""
    pose = sim.motions[track].pose
    centre, size = to_local(pose, motion.pose.position), reach(motion.pose)
    own, least, overlaps = NONE, math.inf, False
    for number in range(pose.shape.count if typed != NONE else 0):
        piece = sim.outlines.pieces[pose.shape.first + number]
        distance = nearest(piece, centre)[0]
        overlaps |= distance < size
        if piece.number == typed and distance < least:
            own, least = number, distance
    near = least < _ON_IT * size
    if own != NONE and (near or (overlaps and motion.track == GROUND)):
        motion.track, motion.piece = track, own


@inline
def piece_ridden(sim: Sim, motion: Motion) -> int:
    """Its number in the scene, for the next step."""
    if motion.track == GROUND:
        return NONE
    pieces, pose = sim.outlines.pieces, sim.motions[motion.track].pose
    number = follow(pieces, pose.shape, motion.piece, to_local(pose, motion.pose.position))
    return pieces[pose.shape.first + number].number
