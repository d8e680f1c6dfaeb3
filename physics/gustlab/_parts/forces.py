"""Adds, replaces and removes the forces of a scene's list."""

from collections.abc import Sequence

from gustlab import limits
from gustlab._encode.forces import write_forces
from gustlab._parts.index import Parts
from gustlab._parts.roster import check_total, new_ids
from gustlab.model.forces.spec import ForceSpec


def add_forces(parts: Parts, specs: Sequence[ForceSpec]) -> list[str]:
    roster = parts.roster
    check_total(len(roster.forces) + len(specs), limits.MAX_FORCES, "forces")
    names = new_ids([(s.id, s.type) for s in specs], roster.forces, roster.forces_made)
    for spec in specs:
        spec._check_body(roster.bodies)
    roster.forces.update((n, s._filled(n)) for n, s in zip(names, specs, strict=True))
    roster.forces_made += len(specs)
    rewrite_forces(parts)
    return names


def replace_force(parts: Parts, name: str, spec: ForceSpec) -> None:
    spec._check_body(parts.roster.bodies)
    parts.roster.forces[name] = spec._filled(name)
    rewrite_forces(parts)


def remove_force(parts: Parts, name: str) -> None:
    parts.force_spec(name)
    del parts.roster.forces[name]
    rewrite_forces(parts)


def rewrite_forces(parts: Parts) -> None:
    """Make all of their rows anew from the roster."""
    write_forces(parts.memory, parts.roster.forces.values(), parts.body_row, parts.scale)
    parts.revision += 1
    parts.wake()
