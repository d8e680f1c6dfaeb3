"""The beginner's collision rule, kept so that a class can catch it breaking the laws."""

from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.contacts import log_collision
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.pairs import is_toy_pair
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import norm
from gustlab.limits import TOY_SPEED_CAP


@kernel
def kick_overlapping_discs(sim: Sim) -> None:
    """For each ordered pair, opposite impulses of half the size of the second disc's momentum."""
    contact = sim.probe
    for pair in sim.pairs:
        if not is_toy_pair(sim, pair):
            continue
        motion_a, motion_b = sim.motions[pair.a], sim.motions[pair.b]
        a, b = sim.bodies[pair.a], sim.bodies[pair.b]
        collide(sim, pair, motion_a.pose, motion_b.pose, contact)
        impulse = 0.5 * (a.mass * norm(a.velocity) + b.mass * norm(b.velocity))
        if contact.first.gap < 0.0 and impulse > 0.0:
            motion_a.pose.velocity -= contact.normal * (impulse * a.inverse_mass)
            motion_b.pose.velocity += contact.normal * (impulse * b.inverse_mass)
            motion_a.awake, motion_b.awake = True, True
            contact.a, contact.b = pair.a, pair.b
            log_collision(sim, contact, 0.0, impulse)
    sim.toy_collisions = sim.fresh_collisions.count
    for row in range(FIRST_BODY, sim.bodies.count):
        pose = sim.motions[row].pose
        pose.velocity = capped(pose.velocity)
        sim.motions[row].start_velocity = pose.velocity


@kernel
def capped(velocity: Vec) -> Vec:
    speed = norm(velocity)
    return velocity * (TOY_SPEED_CAP / speed) if speed > TOY_SPEED_CAP else velocity
