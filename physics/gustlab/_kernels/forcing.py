"""Applies the scene's forces, whatever their kind: to strides, and as a step begins and ends."""

from gustlab._kernels.constants import GROUND, STEP
from gustlab._kernels.control import poll
from gustlab._kernels.forces.kinds import add_mutual, add_to_body
from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.lang.simd import Trio, Vec
from gustlab._kernels.mass_flow import mass_at, shed_mass
from gustlab._kernels.rows import Stride
from gustlab._kernels.schedule import factor_at, is_settled, set_clock
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import run_time


@kernel
def add_force(sim: Sim, force: Force, bodies: Table[int], refining: bool) -> float:
    """To the stride of its own body, or if it has none to those of all these. Returns its pace."""
    strides, gravity, pace = sim.precise.strides, sim.environment.gravity, 0.0
    if force.mutual:
        sim.attraction.duration, sim.attraction.refining = sim.clock.duration, refining
        return add_mutual(force, strides, bodies, sim.attraction, sim.control)
    count = bodies.count if force.body == GROUND else 1
    poll(sim.control, count)
    for number in range(count):
        row = bodies[number] if force.body == GROUND else force.body
        own = add_to_body(force, strides[row], sim.bodies[row], sim.clock, sim.outlines, gravity)
        pace = max(pace, own)
    return pace


@inline
def clear_forces(stride: Stride) -> None:
    stride.force, stride.braking, stride.arm = Trio(0.0, 0.0, 0.0), Vec(0.0, 0.0), Vec(0.0, 0.0)
    stride.resistance, stride.stiffness, stride.warming, stride.potential = 0.0, 0.0, 0.0, 0.0


@kernel
def sum_forces(sim: Sim, bodies: Table[int], refining: bool) -> float:
    """`refining` says that the strides are those of the last call, slightly changed."""
    strides, pace = sim.precise.strides, 0.0
    sim.precise.sums += 1
    for row in bodies:
        clear_forces(strides[row])
        strides[row].summed = sim.precise.sums
    for force in sim.forces:
        if force.body == GROUND or strides[force.body].summed == sim.precise.sums:
            pace = max(pace, add_force(sim, force, bodies, refining))
    return pace


@kernel
def list_forces(sim: Sim) -> None:
    """Mark the bodies that have forces of their own. The others may fly freely."""
    sim.mutual, sim.all_forced, sim.any_flow = False, False, False
    sim.attraction.nearest = 0.0
    for force in sim.forces:
        sim.mutual |= force.mutual
        sim.all_forced |= force.body == GROUND
        sim.motions[force.body].forced = True
        if force.flow != 0.0 and not sim.bounds[force.body].fixed:
            sim.any_flow = True
            if not sim.clock.reading:  # It would take ever shorter substeps towards its end.
                mass_at(sim, force.body, run_time(sim.environment, STEP))


@kernel
def finish_forces(sim: Sim) -> None:
    """Take the step's flow from each body, and keep awake those whose forces will yet change."""
    clock, now = sim.clock, run_time(sim.environment, 0.0)
    set_clock(clock, now, False)
    for force in sim.forces:
        if sim.motions[force.body].awake:
            flowing = force.flow * factor_at(clock, force.schedule, now) != 0.0
            if flowing or not is_settled(clock, force.schedule, now):
                sim.bodies[force.body].still = 0.0
                if force.flow != 0.0:
                    shed_mass(sim, force)
