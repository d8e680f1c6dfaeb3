"""What a change means for a world's bindings: which it ends, and which edits follow from it."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from typing import Any

from gustlab._arguments import checked
from gustlab._errors import SceneError, UnknownIdError, naming
from gustlab._world import World
from gustlab.formula import parse
from gustlab.lab.layout import Patch, settings_of
from gustlab.lab.operations import Fields, Operation, Update, UpdateWorld
from gustlab.model.bodies import BodySpec
from gustlab.model.parameters import (
    LISTS,
    Binding,
    Parameter,
    Path,
    Target,
    find,
    no_such_part,
    unit_of,
)
from gustlab.model.scene import MODELS, Settings


def with_value(world: World, name: str, value: object) -> list[Parameter]:
    """The world's parameters, with this one changed."""
    parameters = world.settings.parameters
    old = find(parameters, name)
    try:
        new = checked(Parameter, old, {"value": value}, world.scale)
    except SceneError as error:
        raise error.saying(old.name + str(error).removeprefix("value")) from None
    return [new if parameter is old else parameter for parameter in parameters]


def true_values(world: World) -> dict[str, float]:
    """Of its parameters: the chosen ones, with the scatter that a script's seed has drawn."""
    chosen, drawn = world.settings.parameters, world._scatter
    return {p.name: p.value + (drawn.get(p.name, 0.0) if p.scatter else 0.0) for p in chosen}


def following(bindings: Sequence[Binding], names: Collection[str]) -> list[Binding]:
    return [binding for binding in bindings if binding.uses(names)]


def outdated(before: Settings, after: Settings) -> list[Binding]:
    """Those that are new, or use a parameter that has changed or gone."""
    now = {p.name: (p.value, p.scatter) for p in after.parameters}
    changed = {p.name for p in before.parameters if now.get(p.name) != (p.value, p.scatter)}
    known = {(b.target, *leaf) for b in before.bindings for leaf in b.leaves().items()}
    return [
        binding
        for binding in after.bindings
        if binding.uses(changed)
        or any((binding.target, *leaf) not in known for leaf in binding.leaves().items())
    ]


def edits_for(
    world: World, bindings: Sequence[Binding], values: Mapping[str, float]
) -> Iterator[tuple[Target, Operation]]:
    """Joints are fitted to bodies that move, so theirs are worked out along with any others."""
    wanted: dict[Target, list[Binding]] = {}
    for binding in world.settings.bindings if bindings else ():
        if binding in bindings or binding.joint is not None:
            wanted.setdefault(binding.target, []).append(binding)
    for target in sorted(wanted, key=lambda target: target[0] != "world"):  # the scale comes first
        present = _fields_of(world, target)
        if present is not None:
            changes = _worked_out(wanted[target], present, values)
            yield target, _edit(world, target, present, changes)


def _worked_out(bindings: list[Binding], present: Fields, values: Mapping[str, float]) -> Fields:
    changes: Fields = {}
    for binding in bindings:
        name, *inner = binding.field.split(".")
        with naming(f"the formula for {_name_of(binding)}: "):
            for path in binding.leaves():
                unit_of(MODELS[binding.target[0]], path)  # which must be a number's
            value = _evaluated(binding.value, values)
            changes[name] = _put(changes.get(name, present.get(name)), inner, value)
    return changes


def _name_of(binding: Binding) -> str:
    return ".".join(filter(None, [binding.target[1], binding.field]))


def _evaluated(value: object, values: Mapping[str, float]) -> object:
    if isinstance(value, list | tuple):
        return [_evaluated(item, values) for item in value]
    return parse(str(value)).evaluate(values)


def _put(whole: Any, path: Sequence[str], value: object) -> object:
    """A copy with one value inside it replaced. A vector that is null counts as zero."""
    if not path:
        return value
    step, *rest = path
    if not step.isdecimal():
        return {**(whole or {}), step: _put((whole or {}).get(step), rest, value)}
    items = list(whole or (0.0, 0.0))
    if int(step) >= len(items) or (rest and not whole):
        raise no_such_part(step)
    items[int(step)] = _put(items[int(step)], rest, value)
    return items


def _edit(world: World, target: Target, present: Fields, changes: Fields) -> Operation:
    kind, key = target
    if kind == "world":
        return UpdateWorld(op="update_world", fields=changes)
    if kind == "joint":
        return Update(op="update_joint", id=key, fields=changes)
    if kind == "force":
        return Update(op="update_force", id=key, fields=changes)
    if kind == "body":
        if "vertices" in changes:  # or its centre would wander with each move of the slider
            centred = checked(BodySpec, present, changes, world.scale).centred()[0]
            changes = changes | {"vertices": centred.vertices}
        return Update(op="update_body", id=key, fields=changes)
    gates = [gate | changes if gate["id"] == key else gate for gate in settings_of(world)["gates"]]
    return UpdateWorld(op="update_world", fields={"gates": gates})


def _fields_of(world: World, target: Target) -> Fields | None:
    kind, key = target
    if kind == "world":
        return settings_of(world)
    if kind in {"body", "joint"}:
        try:
            return (world.body(key) if kind == "body" else world.joint(key)).to_dict()
        except UnknownIdError:
            return None
    return _listed(settings_of(world), target)


def _listed(settings: Fields, target: Target) -> Fields | None:
    return next((p for p in settings.get(LISTS[target[0]], ()) if p["id"] == target[1]), None)


def without_target(world: World, bindings: Sequence[Binding]) -> list[Binding]:
    return [binding for binding in bindings if _fields_of(world, binding.target) is None]


def check_targets(world: World, new: Sequence[Binding]) -> None:
    if loose := without_target(world, new):
        kind, key = loose[0].target
        raise UnknownIdError(f"no {kind} has the id {key!r}")


def for_copy(
    bindings: Sequence[Binding], original: Target, key: str, moved: Collection[str]
) -> list[Binding]:
    """A copy follows its original's formulas, but for the fields that place it elsewhere."""
    return [
        binding.model_copy(update={original[0]: key})
        for binding in bindings
        if binding.target == original and binding.field.split(".")[0] not in moved
    ]


def surviving(
    bindings: Sequence[Binding], done: Patch, back: Patch, *, spared: Sequence[Binding]
) -> list[Binding]:
    """A number that was set in another way stops following its formula."""
    kept: list[Binding] = []
    for binding in bindings:
        new, old = _changes(done, binding.target), _changes(back, binding.target)
        if new is None and old is not None:
            continue
        leaves = binding.leaves()
        left = {
            path: text
            for path, text in leaves.items()
            if not (old and new) or path[0] not in new or _read(new, path) == _read(old, path)
        }
        if left == leaves or binding in spared:
            kept.append(binding)
        else:
            parts = ({"field": ".".join(path), "value": text} for path, text in left.items())
            kept += [binding.model_copy(update=part) for part in parts]
    return kept


def standing(
    bindings: Sequence[Binding], done: Patch, back: Patch, hidden: Set[str]
) -> list[Binding]:
    """What is left of them when a run's present state becomes the start.

    A hidden number that the run has changed stays hidden: its formula gives the present value, and
    still names the parameter.
    """
    kept: list[Binding] = []
    for binding in bindings:
        kept += (left := surviving([binding], done, back, spared=()))
        whole = {path for one in left for path in one.leaves()}
        for path, text in binding.leaves().items():
            names, value = hidden & parse(text).names, _read(_changes(done, binding.target), path)
            if names and path not in whole and value is not None:
                pinned = {"field": ".".join(path), "value": f"{value} + 0*{min(names)}"}
                kept.append(binding.model_copy(update=pinned))
    return kept


def _changes(patch: Patch, target: Target) -> Fields | None:
    """None if the target is absent after the patch."""
    kind, key = target
    if kind == "world":
        return patch.settings
    if kind in {"body", "joint"}:
        return (patch.bodies if kind == "body" else patch.joints).get(key, {})
    return _listed(patch.settings, target) if LISTS[kind] in patch.settings else {}


def _read(whole: Any, path: Path) -> object:
    for step in path:
        if isinstance(whole, list | tuple):
            whole = whole[int(step)] if int(step) < len(whole) else None
        elif whole is not None:
            whole = whole.get(step)
    return whole
