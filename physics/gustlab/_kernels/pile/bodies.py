"""A pile's bodies between the sweeps: their velocities and places, in dense rows."""

import math

from gustlab._kernels.constants import FIRST_BODY, STEP
from gustlab._kernels.geometry.paths import thickness
from gustlab._kernels.lang.access import clear, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.pile.groups import FIXED
from gustlab._kernels.scratch.moving import Motion
from gustlab._kernels.scratch.pile import Pile, Twist
from gustlab._kernels.shapes.state import BOX, DISC, Pose, Shape
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import axis_of, dot, norm

NEAR = 0.1
"""Of the thinner body's thickness. A contact this near is solved, in case it is pushed shut."""
SAG = 0.04
"""Of the same. Bodies may sink this far into each other, and must not trip over a seam for it."""
DEEPEST = 0.2
"""Of the same: the most that two may overlap. More shows on a screen."""
A_DISC, A_BOX, ANOTHER = 0, 1, 3
"""Kinds of body, whose sum is that of a pair. `ANOTHER` also stands for one that may have seams."""
_ROUNDING = 1e-8  # m/s²


@kernel
def make_rows(pile: Pile, bodies: Table[Body]) -> None:
    """One for every body. Those of fixed bodies are filled in, and stay at rest."""
    count = bodies.count
    resize(pile.traits, count)
    resize(pile.colours, count)
    resize(pile.bodies, count)
    for twists in (pile.start_places, pile.start_velocities, pile.places, pile.shifts):
        resize(twists, count)
    resize(pile.velocities, count)
    resize(pile.previous, count)
    for row in range(count):
        if pile.group[row] == FIXED:
            _copy_properties(pile, bodies[row], bodies[row].shape, row)
            if row >= FIRST_BODY:
                pile.traits[row].shape_kind = ANOTHER
            pile.bodies[row].leeway = math.inf
            pile.colours[row] = 0
            clear(pile.velocities[row])
            clear(pile.previous[row])
            clear(pile.shifts[row])


@inline
def _copy_properties(pile: Pile, body: Body, shape: Shape, row: int) -> None:
    traits = pile.traits[row]
    traits.inverse_mass, traits.inverse_inertia = body.inverse_mass, body.inverse_inertia
    traits.friction, traits.static_friction = body.friction, body.static_friction
    traits.rolling_resistance, traits.thickness = body.rolling_resistance, shape.thickness
    traits.radius = shape.half.x * (shape.type == DISC)
    traits.shape_kind = A_BOX * (shape.type == BOX) + ANOTHER * (shape.type > BOX)


@inline
def _load_pose(place: Twist, velocity: Twist, pose: Pose) -> None:
    place.linear, place.angular = pose.position, pose.angle
    velocity.linear, velocity.angular = pose.velocity, pose.spin


@kernel
def load_bodies(pile: Pile, bodies: Table[Body], motions: Table[Motion]) -> None:
    """Also find the pile's weight and that weight's work, and the substeps that it asked for.

    The work is what the outside forces would do in bringing the pile down to the level of its
    foot. At rest that is the sum of the contacts' forces times their spans (the virial theorem).
    """
    origin = motions[pile.members[0]].pose.position
    weight, work, size, pile.substeps = Vec(0.0, 0.0), 0.0, 0.0, 0
    kinetic, thinnest = 0.0, math.inf
    for row in pile.members:
        body, motion, member = bodies[row], motions[row], pile.bodies[row]
        pose = motion.pose
        # To copy a row that has just been written field by field would stall the processor.
        _load_pose(pile.places[row], pile.velocities[row], pose)
        _load_pose(pile.start_places[row], pile.start_velocities[row], pose)
        member.drive, member.spin_drive = motion.drive, motion.spin_acceleration
        member.mass, pile.substeps = body.mass, max(pile.substeps, body.substeps)
        weight, size = weight + motion.drive * body.mass, size + thickness(pose)
        work -= dot(motion.drive, pose.position - origin) * body.mass
        kinetic += body.mass * dot(pose.velocity, pose.velocity)
        thinnest = min(thinnest, thickness(pose))
        _copy_properties(pile, body, pose.shape, row)
        falling = (abs(motion.drive.x) + abs(motion.drive.y)) * STEP**2
        member.leeway = body.reach + NEAR * thickness(pose) * 0.5 + falling
    pile.kinetic, pile.thinnest, foot = 0.5 * kinetic, thinnest, 0.0
    for row in pile.members:
        foot = max(foot, dot(pile.places[row].linear - origin, weight))
    pile.weight = norm(weight)
    pile.work = work + foot + pile.weight * size / pile.members.count


@kernel
def return_to_start(pile: Pile, motions: Table[Motion]) -> None:
    for row in pile.members:
        pile.places[row], pile.velocities[row] = pile.start_places[row], pile.start_velocities[row]
        pose = motions[row].pose
        adopt_motion(pile, pose, row)
        pose.axis = axis_of(pose.angle)


@kernel
def apply_forces(pile: Pile) -> None:
    """Begin a slice's first substep."""
    for row in pile.members:
        member, velocity = pile.bodies[row], pile.velocities[row]
        pile.previous[row], pile.colours[row] = velocity, 0
        velocity.linear += member.drive * pile.substep
        velocity.angular += member.spin_drive * pile.substep


@inline
def repeat_last_change(pile: Pile) -> None:
    """The last change came from the forces and the impulses: a warm start without a sweep."""
    for row in pile.members:
        now, before = pile.velocities[row], pile.previous[row]
        linear, angular = now.linear, now.angular
        now.linear += linear - before.linear
        now.angular += angular - before.angular
        before.linear, before.angular = linear, angular


@inline
def move(pile: Pile) -> None:
    for row in pile.members:
        velocity, place = pile.velocities[row], pile.places[row]
        place.linear += velocity.linear * pile.substep
        place.angular += velocity.angular * pile.substep


@inline
def adopt_motion(pile: Pile, pose: Pose, row: int) -> None:
    place, velocity = pile.places[row], pile.velocities[row]
    pose.position, pose.angle = place.linear, place.angular
    pose.velocity, pose.spin = velocity.linear, velocity.angular


@inline
def is_unhindered(pile: Pile, row: int) -> bool:
    """Whether no contact has acted on the body in this step."""
    change = pile.velocities[row].linear - pile.start_velocities[row].linear
    pushed = change - pile.bodies[row].drive * STEP
    return dot(pushed, pushed) < (_ROUNDING * STEP) ** 2


@inline
def follow_parabola(pile: Pile, motion: Motion, row: int) -> None:
    """Moving at each substep's final velocity overshoots the path of a free flight."""
    if is_unhindered(pile, row):
        motion.pose.position -= motion.drive * (0.5 * STEP * pile.substep)
