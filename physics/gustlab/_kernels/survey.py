"""What Python reads of the present instant. Nothing here changes anything that lasts."""

from gustlab._kernels.begin import list_joints
from gustlab._kernels.constants import CLING, GROUND, NONE
from gustlab._kernels.contacts import point_of
from gustlab._kernels.forcing import add_force, clear_forces
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.geometry.paths import start_pose
from gustlab._kernels.joints.kinds import add_joint_rows, present_length
from gustlab._kernels.lang.access import append, resize
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.layout import Table
from gustlab._kernels.rows import stored_energy
from gustlab._kernels.schedule import set_clock
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import run_time
from gustlab._kernels.strides import lever, start_stride

_LOADED_GAP = 1e-3  # m. A pile's contact may bear a load across this.


@kernel
def list_touching(sim: Sim) -> None:
    contact = sim.probe
    sim.touching.count = 0
    for pair in sim.pairs:
        collide(sim, pair, sim.motions[pair.a].pose, sim.motions[pair.b].pose, contact)
        for number in range(contact.count):
            point = point_of(contact, number)
            normal, friction = 0.0, 0.0
            if pair.cached != NONE:
                old = point_of(sim.cache[pair.cached], number)
                normal, friction = old.normal_impulse, old.friction_impulse
            if point.gap <= (_LOADED_GAP if normal > 0.0 else CLING):
                found = sim.touching[append(sim.touching)]
                found.a, found.b, found.position, found.normal = (
                    pair.a,
                    pair.b,
                    point.position,
                    contact.normal,
                )
                found.depth, found.normal_impulse, found.friction_impulse = (
                    -point.gap,
                    normal,
                    friction,
                )


@kernel
def measure(sim: Sim) -> None:
    """What follows from the state alone: each joint's stretch and energy, and each force."""
    precise, count = sim.precise, sim.bodies.count
    strides, free = precise.strides, precise.spare.bodies
    set_clock(sim.clock, run_time(sim.environment, 0.0), True)
    resize(strides, count)
    resize(sim.motions, count)
    free.count = 0
    for row in range(count):
        body, pose = sim.bodies[row], sim.probe_a
        start_pose(pose, body)
        start_stride(strides[row], body, pose, 1 - body.fixed)
        lever(strides[row], pose)
        if not body.fixed:
            free[append(free)] = row
    list_joints(sim)
    resize(sim.joint_readings, sim.joints.count)
    for number in range(sim.joints.count):
        precise.start.rows.count, precise.start.terms.count = 0, 0
        add_joint_rows(precise.start, strides, sim.joints[number], sim.ends, sim.clock)
        reading = sim.joint_readings[number]
        reading.error, reading.energy = precise.start.rows[0].error, 0.0
        reading.length = present_length(strides, sim.joints[number], sim.ends, sim.clock)
        for constraint in precise.start.rows:
            reading.energy += stored_energy(constraint)
    sim.force_readings.count = 0
    for number in range(sim.forces.count):
        _read_force(sim, number, free)


@inline
def _read_force(sim: Sim, number: int, free: Table[int]) -> None:
    force, strides = sim.forces[number], sim.precise.strides
    first, end = force.body, sim.bodies.count if force.body == GROUND else force.body + 1
    for row in range(first, end):
        clear_forces(strides[row])
    if force.body == GROUND or not sim.bodies[force.body].fixed:
        add_force(sim, force, free, False)
    force.reading = sim.force_readings.count
    for row in range(first, end):
        reading, stride = sim.force_readings[append(sim.force_readings)], strides[row]
        reading.source, reading.body, reading.force = number, row, stride.force
        reading.braking, reading.arm, reading.potential = (
            stride.braking,
            stride.arm,
            stride.potential,
        )
