"""The steps that undo and redo take."""

from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Self

from msgspec import json

from gustlab.lab.layout import Layout, Patch
from gustlab.lab.operations import Fields
from gustlab.limits import MAX_SCENE_BYTES

MAX_STEPS = 100
_MOST_AT_ONCE = 16  # gestures, each by another person


@dataclass(frozen=True)
class Step:
    """What takes an edit back: in the set-up and, while its `lineage` lasts, in the run."""

    setup: Patch | Layout
    run: Patch | None = None
    lineage: int = 0
    gestures: frozenset[str] = field(default_factory=frozenset)

    @classmethod
    def from_stored(cls, stored: Fields) -> Self:
        return cls(Layout.from_scene(stored["scene"]) if "scene" in stored else Patch(**stored))

    def stored(self) -> Fields:
        return (
            {"scene": self.setup.to_scene()} if isinstance(self.setup, Layout) else vars(self.setup)
        )

    @cached_property
    def characters(self) -> int:
        """An edit of the run alone is as large in memory as any other."""
        return len(json.encode(self.stored() if self.setup or not self.run else vars(self.run)))

    def then(self, earlier: "Step") -> "Step":
        assert isinstance(self.setup, Patch) and isinstance(earlier.setup, Patch)  # noqa: PT018
        run = None
        if self.run is not None and earlier.run is not None and self.lineage == earlier.lineage:
            run = self.run.then(earlier.run)
        gestures = self.gestures | earlier.gestures
        return Step(self.setup.then(earlier.setup), run, self.lineage, gestures)

    def concerns(self) -> set[tuple[str, str]]:
        patches = [patch for patch in (self.setup, self.run) if isinstance(patch, Patch)]
        return {(kind, key) for p in patches for kind, keys in vars(p).items() for key in keys}


def push(stack: list[Step], step: Step) -> None:
    """Add a step, or join it to its gesture's, though other people's may have come since."""
    for place in reversed(range(len(stack))[-_MOST_AT_ONCE:]):
        if isinstance(stack[place].setup, Layout):
            break
        if stack[place].gestures & step.gestures:
            if any(later.concerns() & step.concerns() for later in stack[place + 1 :]):
                stack[place:] = [reduce(Step.then, reversed(stack[place:]), step)]
            else:
                stack[place] = step.then(stack[place])
            return
    stack.append(step)
    del stack[:-MAX_STEPS]
    while len(stack) > 1 and sum(step.characters for step in stack) > MAX_SCENE_BYTES:
        del stack[0]
