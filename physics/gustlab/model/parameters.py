"""A scene's parameters, and the bindings by which its fields follow them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, Field, StrictStr, field_validator, model_validator

from gustlab import _fields as kind
from gustlab._errors import SceneError, nearest, out_of_range
from gustlab._units import Within
from gustlab.formula import as_name, parse
from gustlab.model.spec import Spec

MAX_PARAMETERS = 20
MAX_BINDINGS = 500
MAX_FORMULAS = 2000  # in all of a scene's bindings

TargetKind = Literal["body", "joint", "force", "gate", "world"]
Target = tuple[TargetKind, str]
LISTS: dict[TargetKind, str] = {
    "body": "bodies",
    "joint": "joints",
    "force": "forces",
    "gate": "gates",
}
"""The field of a scene that lists each kind of target."""

Path = tuple[str, ...]

_ARGUMENTS = frozenset({"name", "seconds", "measure", "seed"})  # of `from_lesson` and `sweep`
_Number = Annotated[float, Within(-kind.VAST, kind.VAST)]
_Size = Annotated[float, Within(0, kind.VAST)]


class Parameter(Spec):
    """A number with a slider. It is in its own `unit`, which is only shown."""

    name: Annotated[StrictStr, Field(max_length=40)]
    label: Annotated[StrictStr, Field(max_length=60)] | None = None
    unit: Annotated[StrictStr, Field(max_length=20)] = ""
    value: _Number
    min: _Number
    max: _Number
    step: _Size | None = None
    scatter: _Size = 0.0
    hidden: kind.Flag = False
    tucked: kind.Flag = Field(default=False, description="It shows only while a panel is open")

    @field_validator("name")
    @classmethod
    def _check_name(cls, typed: str) -> str:
        if (name := as_name(typed)) is None or name in _ARGUMENTS:
            raise SceneError.because(
                "bad_parameter_name",
                "`{got}` cannot name a parameter: use letters, digits and _, begin with a letter,"
                " and avoid pi, the functions, name, seconds, measure and seed",
                got=typed,
            )
        return name

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if self.min > self.max:
            raise SceneError.because(
                "empty_range",
                "the least value, {low:g}, is above the greatest, {high:g}",
                low=self.min,
                high=self.max,
            )
        if not self.min <= self.value <= self.max:
            raise out_of_range(self.min, self.max, self.unit, self.value).at("value")
        return self


def _leaves(value: object, path: Path, depth: int = 0) -> Iterator[tuple[Path, str]]:
    if isinstance(value, list | tuple) and value and depth < 2:  # a list of points at most
        for index, item in enumerate(value):
            yield from _leaves(item, (*path, str(index)), depth + 1)
    elif isinstance(value, str | int | float) and not isinstance(value, bool):
        yield path, str(value)
    else:
        raise SceneError.because(
            "not_a_formula", "expected a formula or a list of them, got {got}", got=repr(value)[:40]
        )


def _check_count(count: int) -> None:
    if count > MAX_FORMULAS:
        raise SceneError.because(
            "many_formulas", "a scene may have {most:,} formulas at most", most=MAX_FORMULAS
        )


class Binding(Spec):
    """A field that follows a formula. Where it names no part, that is a setting of the world."""

    body: kind.Id | None = None
    joint: kind.Id | None = None
    force: kind.Id | None = None
    gate: kind.Id | None = None
    field: Annotated[StrictStr, Field(min_length=1, max_length=100)]
    value: Any = Field(description="A formula, or a list of them for a vector or a list of points")

    @field_validator("value")
    @classmethod
    def _check_formulas(cls, value: object) -> object:
        for count, (path, text) in enumerate(_leaves(value, ()), 1):
            _check_count(count)
            try:
                parse(text)
            except SceneError as error:
                raise error.at(*map(int, path)) from None
        return value

    @model_validator(mode="after")
    def _check_target(self) -> Self:
        if sum(getattr(self, name) is not None for name in LISTS) > 1:
            raise SceneError.because("two_targets", "name one body, joint, force or gate at most")
        return self

    @property
    def target(self) -> Target:
        return target_of(vars(self))

    def leaves(self) -> dict[Path, str]:
        """The formula of each single number, by the way to that within the target's fields."""
        return dict(_leaves(self.value, tuple(self.field.split("."))))

    def uses(self, names: Collection[str]) -> bool:
        return any(not parse(text).names.isdisjoint(names) for text in self.leaves().values())

    def check(self, model: type[BaseModel], names: Collection[str]) -> None:
        """Refuse it unless it leads to numbers of this model, and uses only these parameters."""
        for path, text in self.leaves().items():
            try:
                unit_of(model, path)
            except SceneError as error:
                raise error.at("field") from None
            try:
                parse(text).check_names(names)
            except SceneError as error:
                raise error.at("value") from None


def _check_parameters(parameters: list[Parameter]) -> list[Parameter]:
    names = [parameter.name for parameter in parameters]
    for name in names:
        if names.count(name) > 1:
            raise SceneError.because(
                "repeated_parameter", "two parameters are named `{name}`", name=name
            )
    return parameters


def _check_bindings(bindings: list[Binding]) -> list[Binding]:
    bound: set[tuple[Target, Path]] = set()
    for index, binding in enumerate(bindings):
        leaves = {(binding.target, path) for path in binding.leaves()}
        if leaves & bound:
            raise SceneError.because(
                "bound_twice", "`{field}` has a formula already", field=binding.field
            ).at(index)
        bound |= leaves
        _check_count(len(bound))
    return bindings


Parameters = Annotated[
    list[Parameter], Field(max_length=MAX_PARAMETERS), AfterValidator(_check_parameters)
]
Bindings = Annotated[list[Binding], Field(max_length=MAX_BINDINGS), AfterValidator(_check_bindings)]


def target_of(binding: Mapping[str, Any]) -> Target:
    named = ((name, binding[name]) for name in LISTS if binding.get(name) is not None)
    return next(named, ("world", ""))


def without_loose_bindings(scene: dict[str, Any]) -> dict[str, Any]:
    """A scene with every id, less the bindings of parts that it no longer has."""
    if not scene.get("bindings"):
        return scene
    present: set[Target] = {("world", "")}
    present |= {(k, part["id"]) for k, name in LISTS.items() for part in scene.get(name, ())}
    lost = {target_of(binding) for binding in scene["bindings"]} - present
    lesson = scene.get("lesson") or {}
    instruments = lesson.get("instruments") or {}
    # Slotted masses state their hanger's mass, which only its binding marked as hidden.
    if instruments.get("masses") and ("body", instruments["masses"]["body"]) in lost:
        scene = scene | {"lesson": lesson | {"instruments": instruments | {"masses": None}}}
    return scene | {"bindings": [b for b in scene["bindings"] if target_of(b) in present]}


def find(parameters: Sequence[Parameter], name: object) -> Parameter:
    by_name = {parameter.name: parameter for parameter in parameters}
    if found := by_name.get(as_name(str(name)) or ""):
        return found
    if not by_name:
        raise SceneError.because(
            "no_parameters", "this scene has no parameters, so no `{name}`", name=str(name)[:40]
        )
    raise SceneError.because(
        "no_such_parameter",
        "there is no parameter `{name}` (did you mean `{meant}`?)",
        name=str(name)[:40],
        meant=nearest(str(name), by_name),
    )


def unit_of(model: type[BaseModel], path: Path) -> str:
    """That of the number to which the path leads. A path that leads to none is refused."""
    hint: Any = model
    for step in path:
        hint = _inside(_bare(hint)[0], step)
    hint, within = _bare(hint)
    if within is None or path[0] in {"lesson", "parameters"}:
        raise SceneError.because(
            "not_a_number_field",
            "`{field}` is not one number, so it cannot follow one formula",
            field=".".join(path),
        )
    return within.unit


def _bare(hint: Any) -> tuple[Any, Within | None]:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        within = next((note for note in inner if isinstance(note, Within)), None)
        return (inner[0], within) if within else _bare(inner[0])
    if origin in (Union, UnionType):
        return _bare(next(option for option in inner if option is not NoneType))
    return hint, None


def _inside(hint: Any, step: str) -> Any:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is None and isinstance(hint, type) and issubclass(hint, BaseModel):
        if step not in hint.model_fields:
            raise SceneError.because(
                "no_such_field",
                "there is no field `{name}` (did you mean `{meant}`?)",
                name=step,
                meant=nearest(step, hint.model_fields),
            )
        return hint.model_fields[step].rebuild_annotation()
    if origin in (list, tuple) and step.isdecimal() and str(int(step)) == step:
        if origin is list or ... in inner:
            return inner[0]
        if int(step) < len(inner):
            return inner[int(step)]
    raise no_such_part(step)


def no_such_part(step: str) -> SceneError:
    return SceneError.because(
        "no_such_part", "that field has no part `{name}`: parts count from 0", name=step
    )
