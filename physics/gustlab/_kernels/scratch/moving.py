"""The bodies and islands of a step, which both solvers use."""

from gustlab._kernels.lang.layout import Short, Struct, Tiny
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.shapes.state import Pose


class Motion(Struct):
    """A body during the step: at `pose` at time `clock`, evenly accelerated up to `until`.

    Like `Body`, it fills whole lines of the processor's cache. Pairs read only the first two.
    """

    pose: Pose
    fixed: bool
    awake: bool
    piled: bool  # goes to the pile solver
    calm: bool  # and is slow enough to serve as a support
    unchecked: bool  # for overlaps, since its pile moved it
    crushed: bool  # deep into another body
    bound: bool  # by a joint, a contact or a varying force, in the present substep
    forced: bool  # It has a force of its own.
    first_pair: Short
    first_joint: Short  # a row of `ends`
    drive: Vec  # m/s² from gravity, wind and applied forces

    acceleration: Vec
    spin_acceleration: float
    start_velocity: Vec  # after any toy collisions
    start_spin: float
    spin_drive: float  # rad/s² from its torque
    clock: float

    until: float
    covered: float  # the time up to which its bounds hold
    visit: int  # of the precise solver, if it has had one
    substeps: int  # that its pile wants for the next step
    sway: float  # m that a point of a mover may go in this step
    track: int  # the row of the track with crossings that it is on, or else `GROUND`
    piece: int
    stirred: bool  # by a guest, in an earlier attempt at this step
    buried: bool  # It was crushed already as the step began.
    pushed: bool  # out of an overlap
    shoves: Tiny  # such pushes of which it took the greater part
    checks: Tiny  # for overlaps


class Island(Struct):
    """Bodies that may affect each other in this step, as a union-find forest."""

    parent: Short
    # Sums, kept at the root.
    bodies: Short
    loops: Short  # among the load-bearing contacts between free bodies
    recent_members: Short  # bodies with `crowd_steps` left
    effort: int  # inelastic impacts, and substeps of lasting contacts between free bodies
    movers: Short  # that are of its crowd or bear on it
    awake: bool
    supported: bool
    restless: bool
    # Of this row's own body.
    bearing: bool  # It has a load-bearing contact with a free body.
    lossy_contacts: Short  # how many such, and inelastic hits, it had in the last step
    crowd_steps: Short
    inverse_mass: float
