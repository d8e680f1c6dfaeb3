"""Atomic edits, the start that reset returns to, and undo."""

import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gustlab import World
from gustlab_server.lab.batch import Batch
from gustlab_server.lab.commands import Operation
from gustlab_server.lab.layout import Layout, Patch
from gustlab_server.lab.start import carry_over
from gustlab_server.lab.timeline import Timeline

MAX_UNDO_STEPS = 100
_MAX_UNDO_PARTS = 20_000  # bodies and joints held for undo, at about a kilobyte each
_PART_BYTES = 1500


@dataclass(frozen=True)
class _Step:
    """One entry of the undo or the redo stack: the state that it leads to."""

    start: Layout
    # For the live world. None once the run that it was made for is gone; the difference
    # between the two starts then takes its place.
    patch: Patch | None = None
    restarts: bool = False
    tick: int = 0
    gesture: str | None = None

    @property
    def parts(self) -> int:
        if self.patch is not None:
            return len(self.patch.bodies) + len(self.patch.joints)
        return len(self.start.bodies) + len(self.start.joints) if self.restarts else 0


class Editor:
    """Owns the timeline, and keeps the start and the undo stack in step with it."""

    def __init__(self, world: World, start: Layout, max_bodies: int) -> None:
        self.start = start
        # Weakly, or a closed room's memory would wait for the rare full collection.
        on_branch = partial(Editor._take_back_after, weakref.proxy(self))
        self.timeline = Timeline(world, on_branch)
        self._max_bodies = max_bodies
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._edited_at_zero = False

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def edit(
        self, edits: Sequence[Operation], gesture: str | None = None, *, lasting: bool = True
    ) -> Batch:
        """Apply all of the edits or none. Lasting ones also change the start."""
        batch = self._apply(lambda batch: batch.run(edits), len(edits))
        done, back = batch.patches()
        if not done:
            return batch
        step = _Step(self.start, back, tick=self.timeline.world.tick, gesture=gesture)
        latest = self._undo[-1] if self._undo else None
        if latest and latest.patch is not None and gesture and latest.gesture == gesture:
            step = replace(self._undo.pop(), patch=back.then(latest.patch))
        if lasting:
            self.start = carry_over(self.start, self.timeline.world, batch, done)
        self._push(step)
        return batch

    def remove(self, ids: Sequence[str]) -> None:
        """Take bodies out of the run and the start, with no undo step."""
        present = [key for key in dict.fromkeys(ids) if key in self.timeline.world]
        if present:
            self.timeline.act(lambda world: world.remove_bodies(present), 100 * len(present))
            gone = {key: None for key in present if key in self.start.bodies}
            self.start = self.start.patched(Patch(bodies={**gone}))

    def undo(self) -> None:
        waiting = len(self._undo)
        if waiting:
            self.timeline.go_on()
        if waiting and len(self._undo) == waiting:  # else going on has itself taken edits back
            self._travel(self._undo, self._redo)

    def redo(self) -> None:
        if self._redo:
            self.timeline.go_on()
            self._travel(self._redo, self._undo)

    def open(self, world: World) -> None:
        """Make this world, which is at time zero, the start."""
        step = _Step(self.start, restarts=True)
        self._forget_run()
        self.start = Layout.of(world)
        self._restart(world)
        self._push(step)

    def reset(self) -> None:
        world = World.from_scene(self.start.to_scene())
        self._forget_run()
        self._restart(world)

    def settle(self) -> None:
        """Before a first step, rebuild an edited world: it must run as it will after a reset."""
        if self._edited_at_zero:
            self._edited_at_zero = False
            timeline = self.timeline
            timeline.go_on()
            only_start = self.start.bodies.keys() == set(timeline.world.ids)
            if timeline.world.tick == 0 and only_start and not timeline.hands:
                self.reset()

    def _apply(self, work: Callable[[Batch], None], parts: int) -> Batch:
        timeline = self.timeline
        batch = timeline.act(partial(_atomically, work, self._max_bodies), parts * _PART_BYTES)
        timeline.refresh_wind()
        timeline.recorder.follow_lesson(timeline.world)
        if timeline.world.tick == 0:
            self._edited_at_zero = True
            timeline.recorder.restart(timeline.world)
        return batch

    def _travel(self, source: list[_Step], other: list[_Step]) -> None:
        step, origin = source[-1], self.start
        if step.restarts:
            world = World.from_scene(step.start.to_scene())
            self._forget_run()
            self._restart(world)
            way_back = _Step(origin, restarts=True)
        else:
            patch = origin.patch_to(step.start) if step.patch is None else step.patch
            batch = self._apply(lambda batch: batch.write(patch), replace(step, patch=patch).parts)
            way_back = _Step(origin, batch.patches()[1], tick=self.timeline.world.tick)
        self.start = step.start
        source.pop()
        other.append(way_back)

    def _push(self, step: _Step) -> None:
        self._redo.clear()
        self._undo.append(step)
        del self._undo[:-MAX_UNDO_STEPS]
        while len(self._undo) > 1 and sum(step.parts for step in self._undo) > _MAX_UNDO_PARTS:
            del self._undo[0]

    def _restart(self, world: World) -> None:
        self._edited_at_zero = False
        self.timeline.restart(world)

    def _forget_run(self) -> None:
        self._undo[:] = _for_another_run(self._undo, self.start)
        self._redo[:] = _for_another_run(self._redo, self.start)

    def _take_back_after(self, tick: int) -> None:
        """The world has lost the edits made after this tick, so the start loses them too."""
        while self._undo and self._undo[-1].tick > tick:
            self._redo.append(_Step(self.start))
            self.start = self._undo.pop().start
        self._redo[:] = _for_another_run(self._redo, self.start)


def _atomically(work: Callable[[Batch], None], max_bodies: int, world: World) -> Batch:
    before = world.snapshot()
    batch = Batch(world, max_bodies)
    try:
        work(batch)
    except BaseException:
        world.restore(before)
        raise
    return batch


def _for_another_run(stack: list[_Step], start: Layout) -> list[_Step]:
    """The steps that change the start; the others concerned only the run that is over."""
    origins = [*(step.start for step in stack[1:]), start]
    return [
        _Step(step.start, restarts=step.restarts)
        for step, origin in zip(stack, origins, strict=False)
        if step.restarts or step.start is not origin
    ]
