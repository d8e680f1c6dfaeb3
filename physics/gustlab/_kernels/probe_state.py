"""The rows with which Python asks for quantities, now or after every step."""

from gustlab._kernels.lang.layout import Struct, Table
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.state import Body

QUANTITIES = (
    # Of a body, or summed over the free ones.
    "x", "y", "angle", "vx", "vy", "speed", "angular_velocity", "ax", "ay", "acceleration",
    "distance", "distance_travelled", "torque",
    "px", "py", "momentum", "angular_momentum", "kinetic_energy", "net_force", "hits",
    "weight", "wind_force", "normal_force", "friction_force", "tension", "load",
    # Of the system.
    "heat", "pressure", "mean_kinetic_energy",
    # From here on they need the readings of `measure`.
    "drag_force", "applied_force", "potential_energy", "total_energy", "spring_energy",
    # Of a joint.
    "force", "force_size", "length", "extension",
)  # fmt: skip
(
    X, Y, ANGLE, VX, VY, SPEED, SPIN, AX, AY, ACCELERATION,
    DISTANCE, TRAVELLED, TORQUE,
    PX, PY, MOMENTUM, ANGULAR_MOMENTUM, KINETIC, NET_FORCE, HITS,
    WEIGHT, WIND, NORMAL, FRICTION, TENSION, LOAD,
    HEAT, PRESSURE, MEAN_KINETIC,
    DRAG, APPLIED, POTENTIAL, TOTAL, SPRING,
    FORCE, FORCE_SIZE, LENGTH, EXTENSION,
) = range(len(QUANTITIES))  # fmt: skip

ABSENT, BODY, JOINT, SYSTEM, SPAN = range(5)
"""A span has only a tension, so its `quantity` is its number."""


class Probe(Struct):
    subject: int
    row: int
    quantity: int
    origin: int  # the body that places and motions are relative to, or `NONE` for `centre`
    zero: Vec  # where the potential energy of gravity is counted from


class Recording(Struct):
    probes: Table[Probe]
    samples: Table[float]  # a value for each probe, and again for each step
    centre: Body  # of mass: its position, velocity and acceleration
    due: bool  # a step has ended and has no samples yet
    collisions_seen: int  # the rows from here on are those of the latest step
