"""What pupils may not be told of a scene: its hidden values, and the readings that show them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from gustlab.formula import parse
from gustlab.lab.operations import Fields
from gustlab.lesson import CENTER_OF_MASS, Channel, Subject
from gustlab.model.parameters import LISTS, Path, Target, TargetKind, unit_of
from gustlab.model.scene import MODELS, Scene, Settings
from gustlab.quantities import describe

_PLACES = {"m", "rad"}
_LENGTHS = {"length", "lasting_stretch"}  # of a joint
_UNDRAWN = _LENGTHS | {"phase"}
_SPEEDS = {"m/s", "rad/s"}
_MASSES = {"kg", "kg·m²"}
_OF_MOTION = _PLACES | _SPEEDS | {"m/s²"}
_STATED_MASS = re.compile(r"^[\d.e+-]+(?= kg(,|$))")  # such a label follows the mass
_UNTOLD = dict.fromkeys(("value", "min", "max", "step", "scatter"))


@dataclass(frozen=True)
class Secrets:
    """It is false where there are none."""

    names: frozenset[str] = frozenset()
    units: Mapping[Target, Mapping[Path, str]] = field(default_factory=dict)
    """Of each number that follows a hidden parameter, unless it is needed to draw the scene."""
    readouts: frozenset[str] | None = None

    @classmethod
    def of(cls, settings: Settings | Scene) -> Self:
        names = frozenset(parameter.name for parameter in settings.parameters if parameter.hidden)
        units: dict[Target, dict[Path, str]] = {}
        for binding in settings.bindings if names else ():
            kind = binding.target[0]
            for path, text in binding.leaves().items():
                if not names.isdisjoint(parse(text).names):
                    unit = unit_of(MODELS[kind], path)
                    is_drawn = unit in _PLACES and _UNDRAWN.isdisjoint(path)
                    if not is_drawn and path[0] != "scale":
                        units.setdefault(binding.target, {})[path] = unit
                    if path[0] == "motion" and unit in _SPEEDS:  # which the body has too
                        units[binding.target][path[1:]] = unit
        readouts = settings.lesson.readouts if settings.lesson else None
        return cls(names, units, None if readouts is None else frozenset(readouts))

    def __bool__(self) -> bool:
        return bool(self.names) or self.readouts is not None

    def uncovers(self, earlier: "Secrets") -> bool:
        """Whether a field is no longer secret, though no parameter has been shown."""
        return earlier.names <= self.names and any(
            not paths.keys() <= self.units.get(target, {}).keys()
            for target, paths in earlier.units.items()
        )

    def fields_of(self, kind: TargetKind, key: str = "") -> set[str]:
        return {path[0] for path in self.units.get((kind, key), ())}

    def masked(self, kind: TargetKind, fields: Fields) -> Fields:
        """A part, or the world's settings, with null for each secret number."""
        paths = self.units.get((kind, fields.get("id", "")), {})
        for path in paths:
            fields = _blanked(fields, path)
        if ("mass",) in paths and fields.get("label"):
            fields = fields | {"label": _STATED_MASS.sub("?", fields["label"])}
        return fields

    def masked_scene(self, scene: Fields) -> Fields:
        """A scene, or some of its fields, to be shown. With hidden values it no longer loads."""
        if not self.names:
            return scene
        scene = dict(self.masked("world", scene))
        scene.pop("totals", None)  # Heat goes with a mass.
        for kind, name in LISTS.items():
            if name in scene:
                scene[name] = [self.masked(kind, part) for part in scene[name]]
        masses = ((scene.get("lesson") or {}).get("instruments") or {}).get("masses")
        if masses and self._has("body", _MASSES, masses["body"]):  # they state their hanger's
            scene = _blanked(scene, ("lesson", "instruments", "masses"))
        if "parameters" in scene:
            scene["parameters"] = [p | _UNTOLD if p["hidden"] else p for p in scene["parameters"]]
            scene["bindings"] = [
                binding | {"value": self._masked_formulas(binding["value"])}
                for binding in scene["bindings"]
            ]
        return scene

    def _masked_formulas(self, value: object) -> object:
        if isinstance(value, list):
            return [self._masked_formulas(item) for item in value]
        return value if self.names.isdisjoint(parse(str(value)).names) else None

    def hides_channel(self, channel: Channel) -> bool:
        other: list[Subject] = [("body", channel.relative_to)] if channel.relative_to else []
        if channel.relative_to == CENTER_OF_MASS:
            other = [("system", "")]
        return any(self.hides(subject, channel.quantity) for subject in (channel.subject, *other))

    def hides(self, subject: Subject, quantity: str) -> bool:
        if self.readouts is not None and quantity not in self.readouts:
            return True
        return bool(self.units) and self._gives_away(subject, quantity)

    @property
    def hides_impulses(self) -> bool:
        return self._has("body", _MASSES | _SPEEDS)

    def _gives_away(self, subject: Subject, quantity: str) -> bool:
        """It goes by units, so a quantity is withheld unless it is of a kind that is known safe."""
        (kind, key), unit = subject, describe(subject[0], quantity).unit
        if kind == "joint":
            if unit == "m":
                return not _LENGTHS.isdisjoint(self.fields_of("joint", key))
            return unit not in _PLACES
        own = None if kind == "system" else key
        weighs, moves = self._has("body", _MASSES, own), self._has("body", _SPEEDS, own)
        # With a known mass, a weight or a height's energy is the field's strength.
        pulls = "gravity" in self.fields_of("world") or any(k == "force" for k, _ in self.units)
        if unit in _PLACES:
            return weighs and kind == "system"  # the centre of mass
        if unit in _OF_MOTION:
            of_centre = weighs and kind == "system" and quantity != "mean_speed"
            return of_centre or (moves if unit in _SPEEDS else pulls)
        if quantity in {"weight", "potential_energy"}:
            return weighs or pulls
        if quantity == "total_energy":
            return weighs or moves or pulls or kind == "system"  # which has the springs'
        if quantity == "kinetic_energy" or unit in {"kg·m/s", "kg·m²/s"}:
            return weighs or moves
        return True  # any other force may be balancing the secret one

    def _has(self, kind: TargetKind, units: set[str], key: str | None = None) -> bool:
        return any(
            target[0] == kind and key in {None, target[1]} and not units.isdisjoint(own.values())
            for target, own in self.units.items()
        )


def _blanked(whole: Any, path: Path) -> Any:
    step, rest = path[0], path[1:]
    if isinstance(whole, dict) and whole.get(step) is not None:
        return whole | {step: _blanked(whole[step], rest) if rest else None}
    if isinstance(whole, list | tuple) and (index := int(step)) < len(whole):
        return [*whole[:index], _blanked(whole[index], rest) if rest else None, *whole[index + 1 :]]
    return whole
