"""Lists what touches right now, for Python to read. It changes nothing that lasts."""

from gustlab._kernels.constants import CLING, NONE
from gustlab._kernels.contact_cache import cached_row
from gustlab._kernels.contacts import point_of
from gustlab._kernels.geometry.manifold import collide
from gustlab._kernels.lang.access import append
from gustlab._kernels.lang.jit import kernel
from gustlab._kernels.scratch.sim import Sim

_LOADED_GAP = 1e-3  # m. A pile's contact may bear a load across this.


@kernel
def list_touching(sim: Sim) -> None:
    contact = sim.probe
    sim.touching.count = 0
    for pair in sim.pairs:
        collide(sim, pair, sim.motions[pair.a].pose, sim.motions[pair.b].pose, contact)
        row = cached_row(sim, pair)
        for number in range(contact.count):
            point = point_of(contact, number)
            normal, friction = 0.0, 0.0
            if row != NONE:
                old = point_of(sim.cache[row], number)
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
