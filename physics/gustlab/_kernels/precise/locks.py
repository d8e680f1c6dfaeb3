"""Joints that lock: they allow a motion at this instant, and forbid it once it has begun.

So it is with a weight thrown at a rope that is taut and straight. Ideal joints would make it ring
infinitely fast, with no amplitude. Real ones take it as a jerk, and that is what happens here.
"""

from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.lcp.direct import solve
from gustlab._kernels.precise.assembly import INSTANT, assemble, load_impact, write_mean_rows
from gustlab._kernels.precise.impacts import apply_impulses
from gustlab._kernels.scratch.precise import Region
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.vectors import inner, linear, norm

_AHEAD = 0.02  # rad. A free motion loses the square of this by it, and a locked one all.


@kernel
def stop_locked_motion(sim: Sim, region: Region) -> None:
    """Try an impact against the assembled rows as they will be, and keep it if it stops a body."""
    precise, system = sim.precise, sim.precise.system
    assemble(sim, region)
    write_mean_rows(sim, region, INSTANT)
    turning = 0.0
    for number in range(precise.start.terms.count):
        turned = precise.mean.terms[number].jacobian - precise.start.terms[number].jacobian
        turning = max(turning, norm(linear(turned)) * (2.0 / INSTANT))
    for row in region.bodies:
        turning = max(turning, abs(precise.strides[row].velocity.z) * precise.strides[row].levered)
    if turning == 0.0:
        return
    write_mean_rows(sim, region, _AHEAD / turning)
    load_impact(sim.precise, region, precise.mean)
    stopped = False
    if solve(system, sim.control):
        for body in system.bodies:
            left = inner(body.velocity * body.mass, body.velocity)
            stopped |= left < 0.5 * inner(body.free * body.mass, body.free)
    if stopped:
        apply_impulses(sim, region, False)
        for row in region.bodies:
            precise.plans[row].pace = 0.0
        for number in range(region.joint_rows):
            precise.loads[precise.start.rows[number].source] = 0.0
    assemble(sim, region)
