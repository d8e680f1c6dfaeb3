"""What people do to a run, as plain data. The same action on the same world gives the same bits."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from gustlab._world import World
from gustlab.lab.batch import Batch
from gustlab.lab.layout import Patch
from gustlab.lab.operations import Operation

Action = Sequence[Any]
"""Its tick, its kind and its values. It comes after the step that reached that tick.

A change has three: what was done, whether that bears on the motion, and its patch of the set-up.
"""

CHANGES = ("edit", "write", "adapt")
OPERATIONS: TypeAdapter[list[Operation]] = TypeAdapter(list[Operation])


def apply(world: World, action: Action) -> None:
    match action[1:]:
        case ["blow", x, y]:
            world.blow((x, y))
        case ["grab", hand, body, x, y, max_speed]:
            world.grab(hand, body, (x, y), max_speed=max_speed)
        case ["drag", hand, x, y]:
            world.move_grab(hand, (x, y))
        case ["release", hand]:
            world.release(hand)
        case ["edit", operations, _, _]:
            Batch(world).run(OPERATIONS.validate_python(operations))
        case ["write", patch, _, _]:
            Batch(world).write(Patch(**patch))
        case ["adapt", patch, _, _]:
            Batch(world).adapt(Patch(**patch))
        case _:
            raise ValueError(f"there is no action {action[1]!r}")


def disturbs(action: Action) -> bool:
    """Whether it is a change of more than how things look."""
    return action[1] in CHANGES and bool(action[3])
