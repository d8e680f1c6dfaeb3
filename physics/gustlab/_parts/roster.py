"""The specs of a world's parts by id, and the ids of new ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gustlab._errors import SceneError
from gustlab.model.bodies import BodySpec
from gustlab.model.forces.spec import ForceSpec
from gustlab.model.joints.spec import JointSpec


@dataclass(frozen=True)
class Hand:
    """The key of a grab among the joints. It cannot clash with a joint's id."""

    name: str


@dataclass
class Roster:
    """The Python side of the rows, in their order. A spec's motion is stale; the row's is not."""

    bodies: dict[str, BodySpec] = field(default_factory=dict)
    joints: dict[str | Hand, JointSpec | None] = field(default_factory=dict)
    forces: dict[str, ForceSpec] = field(default_factory=dict)
    bodies_made: int = 0
    joints_made: int = 0
    forces_made: int = 0

    def copy(self) -> "Roster":
        return replace(
            self, bodies=dict(self.bodies), joints=dict(self.joints), forces=dict(self.forces)
        )


def check_total(count: int, most: int, what: str) -> None:
    if count > most:
        raise SceneError(f"a world holds {most:,} {what} at most")


def new_ids(
    wishes: Sequence[tuple[str | None, str]], taken: Collection[Any], made: int
) -> list[str]:
    """An id for each (id or None, kind): its own, or its kind and its number, as in "disc-3"."""
    used: set[str] = set()
    for name, _ in wishes:
        if name is not None:
            if name in taken or name in used:
                raise SceneError.because("id_in_use", "the `id` '{id}' is already in use", id=name)
            used.add(name)
    names = []
    for place, (wish, kind) in enumerate(wishes, made + 1):
        name, number = wish or f"{kind}-{place}", place
        while wish is None and (name in taken or name in used):
            number += len(taken) + len(wishes)
            name = f"{kind}-{number}"
        used.add(name)
        names.append(name)
    return names
