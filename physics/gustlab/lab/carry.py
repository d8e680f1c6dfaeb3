"""How an edit of a running world carries over to the set-up.

A teacher who changes a mass halfway through a run expects the new mass, in the old place, after
a reset. So what things are is kept, and where the run has taken them is not.
"""

from collections.abc import Iterable

from gustlab._errors import SceneError
from gustlab._world import World
from gustlab.lab import bindings
from gustlab.lab.batch import Batch
from gustlab.lab.layout import Layout, Parts, Patch, joined_bodies, without_motion
from gustlab.lab.operations import Fields
from gustlab.lab.refitting import STARTS

_GEOMETRY = {"position", "angle", "vertices", "radius"}  # to which joints are fitted


def carry_over(setup: Layout, world: World, batch: Batch, done: Patch) -> Layout:
    """The set-up after a batch of edits, whose effect on the world was `done`."""
    if world.tick == 0:
        return setup.patched(done.then(_adopted(setup, world, done)))
    names = {
        p["name"]
        for p in done.settings.get("parameters", ())
        if p not in setup.settings["parameters"]
    }
    return _tuned(_started(_carried(setup, world, batch, done), setup), world, names)


def _started(setup: Layout, before: Layout) -> Layout:
    """A fixed body's velocities follow from its `motion` and the time, which here is zero."""
    movers = [
        body
        for key, body in setup.bodies.items()
        if body is not (old := before.bodies.get(key))
        and (body["motion"] or (old and old["motion"]))
    ]
    if not movers:
        return setup
    built = Layout.of(World.from_scene({"scale": setup.settings["scale"], "bodies": movers}))
    velocities: Parts = {
        key: {name: body[name] for name in ("velocity", "angular_velocity")}
        for key, body in built.bodies.items()
    }
    return setup.patched(Patch(bodies=velocities))


def _tuned(setup: Layout, world: World, names: set[str]) -> Layout:
    """Parameters also reach the parts that the run has lost, such as a rope that broke."""
    lost = bindings.without_target(world, bindings.following(world.settings.bindings, names))
    if not lost:
        return setup
    tuning = Batch(World.from_scene(setup.to_scene()))
    tuning.work_out(lost, world.parameters)
    return setup.patched(tuning.patches()[0])


def _carried(setup: Layout, world: World, batch: Batch, done: Patch) -> Layout:
    joints: Parts = {}
    for key, fields in done.joints.items():
        if batch.lasts(key, fields):
            # A length or an angle that was not typed fits the bodies only as they are now.
            unfit = set() if key in batch.refitting.typed_lengths else {"length"}
            unfit |= set() if key in batch.refitting.typed_starts else STARTS
            joints[key] = fields and {name: fields[name] for name in fields.keys() - unfit}
    bodies = without_motion(done.bodies, world)
    wish = Patch(_lasting_settings(setup, batch, done), bodies, joints)
    wish = wish.then(_adopted(setup, world, wish))
    moved = any(fields and fields.keys() & _GEOMETRY for fields in bodies.values())
    if not any(joints.values()) and not (moved and setup.joints):
        return setup.patched(wish)
    try:
        return _refitted(setup, wish, batch)
    except SceneError:  # it cannot be fitted there, so the first step will pull it together
        return setup.patched(wish.then(Patch(joints={k: done.joints[k] for k in joints})))


def _lasting_settings(setup: Layout, batch: Batch, done: Patch) -> Fields:
    """The set-up keeps the forces that the run has lost with their bodies."""
    if "forces" not in done.settings:
        return done.settings
    own, old, new = (
        {force["id"]: force for force in settings["forces"]}
        for settings in (setup.settings, batch.patches()[1].settings, done.settings)
    )
    changes = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    return done.settings | {"forces": [force for force in (own | changes).values() if force]}


def _adopted(setup: Layout, world: World, edit: Patch) -> Patch:
    """A body that was only dropped in joins the set-up once something is built on it."""
    held = _held_by(edit.joints.values(), edit.settings)
    return Patch(bodies={b: world.body(b).to_dict() for b in held if b not in setup.bodies})


def _held_by(joints: Iterable[Fields | None], settings: Fields) -> list[str]:
    joined = [body for fields in joints if fields for body in joined_bodies(fields)]
    return joined + [force["body"] for force in settings.get("forces", ()) if force.get("body")]


def _refitted(setup: Layout, wish: Patch, batch: Batch) -> Layout:
    """Make the edit in a world of just the set-up's bodies that it concerns."""
    held = _held_by(setup.joints.values(), setup.settings)
    concerned = {*wish.bodies, *held, *_held_by(wish.joints.values(), wish.settings)}
    bodies = {key: body for key, body in setup.bodies.items() if key in concerned}
    fitting = Batch(World.from_scene(Layout(setup.settings, bodies, setup.joints).to_scene()))
    fitting.adapt(wish, typed=batch.refitting.typed_lengths)
    return setup.patched(fitting.patches()[0])
