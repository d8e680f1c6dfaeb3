"""The mass that forces take from their bodies, as from a rocket. It leaves at the body's speed."""

from gustlab._kernels.constants import STEP
from gustlab._kernels.control import SpentError
from gustlab._kernels.forces.state import Force
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.schedule import integral_to
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body, run_time

_LAST_TRACE = 1e-9  # of the mass with which a step began: less is the rounding of a flow


@kernel
def mass_at(sim: Sim, row: int, time: float) -> float:
    """At a time of the run within the present step."""
    mass = sim.bodies[row].mass
    for force in sim.forces:
        if force.body == row:
            mass -= _lost(sim, force, time)
    if mass <= _LAST_TRACE * sim.bodies[row].mass:
        raise SpentError
    return mass


@inline
def _lost(sim: Sim, force: Force, time: float) -> float:
    began = integral_to(sim.clock, force.schedule, run_time(sim.environment, 0.0))
    return force.flow * (integral_to(sim.clock, force.schedule, time) - began)


@inline
def inverse_inertia_at(body: Body, mass: float) -> float:
    """The mass leaves evenly from the whole body, unless the scene gives its inertia."""
    return body.inverse_inertia if body.own_inertia else body.inverse_inertia * (body.mass / mass)


@kernel
def shed_mass(sim: Sim, force: Force) -> None:
    """Write back a step's flow."""
    body = sim.bodies[force.body]
    mass = body.mass - _lost(sim, force, run_time(sim.environment, STEP))
    body.inverse_inertia = inverse_inertia_at(body, mass)
    body.mass, body.inverse_mass = mass, 1.0 / mass
