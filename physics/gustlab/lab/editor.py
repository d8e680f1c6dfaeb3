"""The set-up, which only edits change, and how each edit also reaches the run."""

from collections.abc import Callable, Sequence

from gustlab._errors import SceneError
from gustlab._snapshot import Snapshot
from gustlab._world import World
from gustlab.lab.actions import OPERATIONS, Action
from gustlab.lab.batch import Batch
from gustlab.lab.bindings import standing
from gustlab.lab.carry import carry_over
from gustlab.lab.layout import Layout, Patch, shifted, without_motion
from gustlab.lab.measures import sources_of_lesson
from gustlab.lab.newton_meter import METER, is_attached
from gustlab.lab.operations import Operation, UpdateWorld, is_tuning
from gustlab.lab.run import Run
from gustlab.lab.secrets import Secrets
from gustlab.lab.storing import world_at
from gustlab.lab.tuning import new_seed, scatter
from gustlab.lab.undo import Step, push
from gustlab.model.scene import DOCUMENT_SETTINGS, TUNING_SETTINGS

_Work = Callable[[Batch], None]


class Editor:
    def __init__(self, world: World, max_bodies: int) -> None:
        self.max_bodies = max_bodies
        self.undo_steps: list[Step] = []
        self.redo_steps: list[Step] = []
        self.seed = new_seed()  # from which the present run has drawn its scatter
        self.run = Run(*self.drawn(setup := Layout.of(world), world))
        self._adopt(setup)

    def drawn(self, setup: Layout, world: World | None = None) -> tuple[World, Layout]:
        """The world that a run of a set-up begins with, and its scene, which has the scatter."""
        world = World.from_scene(setup.to_scene()) if world is None else world
        return world, Layout.of(world) if scatter(world, self.seed) else setup

    def can_take(self, steps: list[Step]) -> bool:
        return bool(steps) and any(step.setup or self._fits_run(step) for step in steps)

    def edit(
        self, edits: Sequence[Operation], gesture: str | None = None, *, lasting: bool = True
    ) -> Batch:
        """Apply all of the edits or none. What is `lasting` of them also changes the set-up."""
        if any(map(is_tuning, edits)):
            return self.edit_setup(edits, gesture)
        settings = [edit.fields.keys() for edit in edits if isinstance(edit, UpdateWorld)]
        is_document = len(settings) == len(edits) and all(s <= DOCUMENT_SETTINGS for s in settings)
        changes_scale = self.run.last_tick > 0 and any("scale" in names for names in settings)
        if is_document or changes_scale:
            return self.edit_setup(edits, gesture, is_document=is_document)

        def carry(batch: Batch, done: Patch) -> Layout:
            return carry_over(self.setup, self.run.world, batch, done) if lasting else self.setup

        logged = OPERATIONS.dump_python(list(edits), mode="json")
        batch, step = self._change("edit", logged, lambda batch: batch.run(edits), carry)
        self._push(step, gesture)
        return batch

    def edit_setup(
        self, edits: Sequence[Operation], gesture: str | None = None, *, is_document: bool = False
    ) -> Batch:
        """Apply the edits to time zero, motion and all, wherever the run is."""
        bare = Layout(self.setup.settings | {"forces": [], "bindings": []}, {}, {})
        layout = bare if is_document else self.setup
        batch = Batch(World.from_scene(layout.to_scene()), self.max_bodies)
        batch.run(edits)
        if done := batch.patches()[0]:
            self._push(self._take(Step(done)), gesture)
        return batch

    def drop_in(self, edits: Sequence[Operation]) -> Batch:
        """Apply edits to the run alone, with no undo step."""
        logged = OPERATIONS.dump_python(list(edits), mode="json")
        return self._change("edit", logged, lambda b: b.run(edits), lambda *_: self.setup)[0]

    def travel(self, source: list[Step], other: list[Step]) -> None:
        """Undo or redo. Steps that concerned only a run that is over are passed over."""
        while source and not (source[-1].setup or self._fits_run(source[-1])):
            source.pop()
        if source:
            other.append(self._take(source[-1]))
            source.pop()

    def open(self, world: World) -> None:
        """Make this world, which is at time zero, the set-up."""
        step = Step(self.setup)
        self.restart(Layout.of(world), world)
        self._push(step, None)

    def start_from_here(self) -> None:
        """What the run has changed stops following its formula, unless that keeps it hidden."""
        world = self.run.world
        before, scene = self.drawn(self.setup)[1], world.to_scene() | {"totals": None}
        now = Layout.from_scene(shifted(scene, world.time)).patched(Patch(joints={METER: None}))
        bindings, hidden = world.settings.bindings, Secrets.of(world.settings).names
        done, back = before.patch_to(now), now.patch_to(before)
        kept = [binding.to_dict() for binding in standing(bindings, done, back, hidden)]
        self.open(World.from_scene(now.patched(Patch({"bindings": kept})).to_scene()))

    def restart(self, setup: Layout, world: World | None = None, seed: int | None = None) -> None:
        self.seed = new_seed() if seed is None else seed
        self.run.restart(*self.drawn(setup, world))
        self._adopt(setup)

    def resume(self, setup: Layout, start: Layout | None, keyframe: Snapshot) -> None:
        """Take up a run at the state with which it began."""
        self.run.resume(start, keyframe)
        self._adopt(setup)

    def settle(self) -> None:
        """Before a first step, rebuild an edited world: it must run as it will after a reset."""
        run, world = self.run, self.run.world
        if run.last_tick == 0 and run.is_edited and not (run.hands or is_attached(world)):
            extra = (key for key in world.ids if key not in self.setup.bodies)
            start = self.setup.patched(Patch(bodies={k: world.body(k).to_dict() for k in extra}))
            run.restart(*self.drawn(start))

    def _take(self, step: Step) -> Step:
        """Bring a step about, and give the one that takes it back."""
        old, patch, run = self.setup, step.setup, self.run
        if isinstance(patch, Layout):
            self.restart(patch)
            return Step(old)
        new = old.patched(patch)
        if not (TUNING_SETTINGS.isdisjoint(patch.settings) or self._fits_run(step)):
            scatters = bool(_spreads(old) or _spreads(new))
            redraws = scatters and (not patch.is_document or _spreads(old) != _spreads(new))
            # No run can follow a slider that moves its start, or rewrites what has been played.
            moves = without_motion(patch.bodies, run.world) != patch.bodies
            moves |= _schedules(old) != _schedules(new)
            if run.last_tick > 0 and "parameters" in patch.settings and (redraws or moves):
                self.restart(new)
                return Step(new.patch_to(old))
            if scatters:
                patch = self.drawn(old)[1].patch_to(self.drawn(new)[1])
        if patch.is_document and not step.run:
            Batch(run.world).write(patch)
            self._adopt(new)
            return Step(new.patch_to(old))
        if "scale" not in patch.settings:  # with which every tick would mean another time
            exact = step.run if self._fits_run(step) else patch if run.world.tick == 0 else None
            kind, work = ("adapt", Batch.adapt) if exact is None else ("write", Batch.write)
            wish = patch if exact is None else exact
            try:
                return self._change(kind, vars(wish), lambda b: work(b, wish), lambda *_: new)[1]
            except SceneError:
                pass  # the run has gone where it cannot follow
        self.restart(new)
        return Step(new.patch_to(old))

    def _change(
        self, kind: str, logged: object, work: _Work, carry: Callable[[Batch, Patch], Layout]
    ) -> tuple[Batch, Step]:
        run, old = self.run, self.setup
        batch, new, back = Batch(run.world, self.max_bodies), old, Patch()

        def change() -> Action:
            nonlocal new, back
            before = run.world.snapshot()
            try:
                work(batch)
                done, back = batch.patches()
                new = carry(batch, done)
            except BaseException:
                run.world.restore(before)
                raise
            lasting = old.patch_to(new) if run.world.tick > 0 else None
            return (
                run.world.tick,
                kind,
                logged,
                done.is_physical,
                vars(lasting) if lasting else None,
            )

        secrets = Secrets.of(run.world.settings)
        run.go_on(change)
        if run.last_tick > run.first_tick and Secrets.of(run.world.settings).uncovers(secrets):
            self._drop_past()  # a rewind would show the hidden value
        self._adopt(new)
        return batch, Step(new.patch_to(old), back, run.lineage)

    def _drop_past(self) -> None:
        """Go on in a world that is built from its scene, as that of a replay will be."""
        old = self.run.world
        world = world_at(old.to_scene(), old.tick, {})
        world._passages = old._passages
        self.run.restart(world, Layout.of(world))

    def _adopt(self, setup: Layout) -> None:
        run, self.setup = self.run, setup
        run.document = {name: setup.settings[name] for name in sorted(DOCUMENT_SETTINGS)}
        run.wanted.pinned = sources_of_lesson(run.world.settings.lesson)
        run.recorder.follow(run.wanted.all(), run.last_tick)
        run.changes += 1

    def _push(self, step: Step, gesture: str | None) -> None:
        if step.setup or step.run:
            self.redo_steps.clear()
            gestures = frozenset([gesture] if gesture else [])
            push(self.undo_steps, Step(step.setup, step.run, step.lineage, gestures))

    def _fits_run(self, step: Step) -> bool:
        return step.run is not None and step.lineage == self.run.lineage and not self.run.rewound


def _schedules(layout: Layout) -> list[object]:
    """With the speeds of a scheduled motion, as they too decide where its body has got to."""
    motions = (body["motion"] for body in layout.bodies.values())
    others = (*layout.joints.values(), *layout.settings["forces"])
    schedules = (part["schedule"] for part in others if part["schedule"])
    return [*(motion for motion in motions if motion and motion["schedule"]), *schedules]


def _spreads(setup: Layout) -> dict[str, float]:
    return {p["name"]: p["scatter"] for p in setup.settings.get("parameters", ()) if p["scatter"]}
