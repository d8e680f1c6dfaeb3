"""Forces that act at a distance: gravity, wind, applied forces and air drag."""

import math

from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.lang.simd import Vec
from gustlab._kernels.scratch.sim import Sim
from gustlab._kernels.state import Body
from gustlab._kernels.vectors import norm


@inline
def drive_of(sim: Sim, body: Body) -> Vec:
    """The acceleration from all that is constant over a step."""
    environment = sim.environment
    return environment.gravity + (environment.wind + body.force + body.push) * body.inverse_mass


@inline
def _drag_constant(sim: Sim, body: Body) -> float:
    """1/m: the acceleration from drag is this times the square of the airspeed."""
    return 0.5 * sim.environment.air_density * body.drag_area * body.inverse_mass


@inline
def drag_rate(sim: Sim, body: Body, velocity: Vec, drive: Vec) -> float:
    """1/s: how fast drag changes the airspeed, now or at terminal velocity."""
    k = _drag_constant(sim, body)
    return max(k * norm(velocity - sim.environment.air_velocity), math.sqrt(k * norm(drive)))


@kernel
def mean_drag(sim: Sim, body: Body, velocity: Vec, others: Vec, duration: float) -> Vec:
    """The mean acceleration from drag over `duration`, while `others` accelerate the body too.

    Drag is taken at the airspeed u that it leaves at time t: u = u₀ + t·(others - k·|u|·u), a
    quadratic in |u|. With t in the middle this is second order. Where drag is too stiff for that,
    t moves towards the end, which cannot overshoot the air's velocity.
    """
    k = _drag_constant(sim, body)
    airflow = velocity - sim.environment.air_velocity
    stiffness = k * duration * (norm(airflow) + duration * norm(others))
    time = duration * max(0.5, 1.0 - 0.5 / stiffness)
    undragged = airflow + others * time
    slowing = 2.0 / (1.0 + math.sqrt(1.0 + 4.0 * k * time * norm(undragged)))
    return undragged * (-k * slowing * slowing * norm(undragged))
