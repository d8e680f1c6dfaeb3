"""A joint of a scene: the fields of every kind in one model, which checks that they fit its own."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    TypeAdapter,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from gustlab import _fields as kind
from gustlab._errors import SceneError
from gustlab._fields import Vector
from gustlab.model.joints.hinge import HingeSpec
from gustlab.model.joints.kind import Attachment, Bodies, JointKind
from gustlab.model.joints.pin import in_frame
from gustlab.model.joints.rod import RodSpec
from gustlab.model.joints.rope import RopeSpec
from gustlab.model.joints.slider import SliderSpec
from gustlab.model.joints.spring import SpringSpec
from gustlab.model.joints.weld import WeldSpec
from gustlab.model.spec import Spec, check_named

JointName = Literal["rod", "rope", "spring", "hinge", "slider", "weld"]
KINDS: dict[str, type[JointKind]] = {
    "rod": RodSpec,
    "rope": RopeSpec,
    "spring": SpringSpec,
    "hinge": HingeSpec,
    "slider": SliderSpec,
    "weld": WeldSpec,
}
JOINT_FIELDS: dict[str, Any] = {
    name: [field for field in spec.model_fields if field not in JointKind.model_fields]
    for name, spec in KINDS.items()
}
_KIND_FIELDS = list(dict.fromkeys(field for fields in JOINT_FIELDS.values() for field in fields))
_FOREIGN = {name: [f for f in _KIND_FIELDS if f not in own] for name, own in JOINT_FIELDS.items()}
_HELD_AS_PLACED = ("slider", "weld")

_SHARED = ("length", "stiffness", "damping", "range")  # in a unit or a range of each kind's own
_VARIANTS: dict[str, dict[str, TypeAdapter[Any]]] = {
    name: {
        field: TypeAdapter(spec.model_fields[field].rebuild_annotation())
        for field in _SHARED
        if field in spec.model_fields
    }
    for name, spec in KINDS.items()
}


def _describe_kinds(schema: dict[str, Any]) -> None:
    schema["fields"] = JOINT_FIELDS
    schema["variants"] = {
        name: {field: variant.json_schema() for field, variant in variants.items()}
        for name, variants in _VARIANTS.items()
    }


class _Named(Spec):
    """The fields that come before the kinds' own."""

    id: kind.Id | None = None
    type: Annotated[JointName, kind.WORD, Field(json_schema_extra=_describe_kinds)]


class JointSpec(SpringSpec, RopeSpec, RodSpec, SliderSpec, HingeSpec, WeldSpec, _Named):
    """A joint from body `a` to body `b`, or to a point of the world."""

    @field_validator(*_SHARED, mode="wrap")
    @classmethod
    def _as_its_kind_has_it(
        cls, value: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        if value is None:
            return None
        variant = _VARIANTS.get(info.data.get("type", ""), {}).get(info.field_name or "")
        return variant.validate_python(value) if variant else validate(value)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.a == self.b and not self.via:
            raise SceneError.because(
                "same_body",
                "`a` and `b` are both '{id}': a joint needs two different bodies",
                id=self.a,
            )
        self._refuse(self.type, *_FOREIGN[self.type])
        KINDS[self.type].check(self)
        return self

    def _bodies(self) -> dict[str, str]:
        """The id of each body that it holds, by the field that names it."""
        names = {"a": self.a, "b": self.b}
        for number, stop in enumerate(self.via or ()):
            names |= {f"via[{number}].body": stop.body, f"via[{number}].wheel": stop.wheel}
        return {field: name for field, name in names.items() if name is not None}

    def _shifted(self, centres: Mapping[str, Vector]) -> Self:
        """This joint once these bodies' origins have moved to these points of their frames."""

        def moved(point: Vector | None, body: str | None) -> Vector | None:
            if body is None or body not in centres:
                return point
            (x, y), (by_x, by_y) = point or (0.0, 0.0), centres[body]
            return x - by_x, y - by_y

        if centres.keys().isdisjoint(self._bodies().values()):
            return self
        via = self.via and tuple(
            stop.model_copy(update={"point": moved(stop.point, stop.body)}) for stop in self.via
        )
        anchor_a, anchor_b = moved(self.anchor_a, self.a), moved(self.anchor_b, self.b)
        if self.anchor_b is None and self.type in _HELD_AS_PLACED:
            anchor_b = None
        return self.model_copy(update={"anchor_a": anchor_a, "anchor_b": anchor_b, "via": via})

    def _placed(self, bodies: Bodies) -> Self:
        """This joint with the defaults that depend on where its bodies are filled in."""
        for field, name in self._bodies().items():
            check_named(field, name, bodies)
        start = Attachment(self.a, self.anchor_a).place(bodies)
        follows = self.b is None or self.type in _HELD_AS_PLACED
        anchor_b = self.anchor_b or (in_frame(start, self.b, bodies) if follows else (0.0, 0.0))
        spec = self.model_copy(update={"anchor_b": anchor_b})
        return spec.model_copy(update=KINDS[self.type].defaults(spec, bodies))
