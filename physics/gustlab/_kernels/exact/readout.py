"""Carries the direct solver's impulses to the contacts and joints that they belong to."""

from gustlab._kernels.contacts import point_of, tally
from gustlab._kernels.exact.region import contact_at
from gustlab._kernels.exact.rows import AXIAL, BRACE, FRICTION, MOTOR, NORMAL, PIN
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim


@kernel
def tally_impulses(sim: Sim) -> None:
    """Add the impulses to the step's sums, from which the mean forces are read."""
    for row in sim.rows:
        if row.role == NORMAL or row.role == FRICTION:
            contact = contact_at(sim, sim.touches[row.source])
            normal = row.impulse if row.role == NORMAL else 0.0
            tally(contact, point_of(contact, row.part), normal, row.impulse - normal)
        elif row.role == AXIAL or row.role == PIN:
            load = sim.links[row.source].load
            load.impulse += row.direction * row.impulse
            load.tension -= row.impulse


@kernel
def store_loads(sim: Sim, duration: float) -> None:
    """Keep the impulses as the forces that act for `duration`."""
    for row in sim.rows:
        force = row.impulse / duration
        if row.role == NORMAL:
            point_of(contact_at(sim, sim.touches[row.source]), row.part).normal_force = force
        elif row.role == FRICTION:
            point_of(contact_at(sim, sim.touches[row.source]), row.part).friction_force = force
        elif row.role == MOTOR:
            sim.links[row.source].load.torque = force
        elif row.role == AXIAL or row.role == PIN:
            link, bend = sim.links[row.source], (row.target - row.base_target) / duration
            link.load.force = Vec(link.load.force.x, force) if row.part else Vec(force, 0.0)
            link.bend = Vec(link.bend.x, bend) if row.part else Vec(bend, 0.0)
        if row.role == AXIAL or row.role == PIN or row.role == BRACE:
            sim.links[row.source].pull += row.direction * force
            sim.links[row.source].twist += Vec(row.turn_a, row.turn_b) * force
