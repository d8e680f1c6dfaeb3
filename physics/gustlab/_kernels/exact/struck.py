"""Which bodies one round of an impact can reach, so that a long row costs little for each hit."""

from gustlab._kernels.constants import STILL_SPEED
from gustlab._kernels.islands import free_one
from gustlab._kernels.lang.jit import inline, kernel
from gustlab._kernels.scratch.sim import Sim

_STRUCK = -1  # in the place of a group's leader


@inline
def _leader(sim: Sim, body: int) -> int:
    while body != _STRUCK and sim.motions[body].leader != body:
        body = sim.motions[body].leader
    return body


@inline
def _tie(sim: Sim, a: int, b: int) -> None:
    if not (sim.bounds[a].fixed or sim.bounds[b].fixed):
        a, b = _leader(sim, a), _leader(sim, b)
        if a != b:
            sim.motions[max(a, b)].leader = min(a, b)


@kernel
def find_struck(sim: Sim) -> None:
    """Group the region's bodies by joints and acting touches, and mark the groups that are hit."""
    for body in sim.region:
        sim.motions[body].leader = body
    for touch in sim.touches:
        if touch.approach > STILL_SPEED:
            pair = sim.pairs[touch.pair]
            sim.motions[free_one(sim, pair.a, pair.b)].leader = _STRUCK
    for touch in sim.touches:
        if touch.acting:
            _tie(sim, sim.pairs[touch.pair].a, sim.pairs[touch.pair].b)
    for number in sim.region_joints:
        _tie(sim, sim.joints[number].a, sim.joints[number].b)


@inline
def is_struck(sim: Sim, a: int, b: int) -> bool:
    """Of two bodies that a joint or an acting touch ties together."""
    return _leader(sim, free_one(sim, a, b)) == _STRUCK
