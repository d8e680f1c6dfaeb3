"""Reads scenes as people save them, and words what is wrong with one."""

import difflib
import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gustlab import limits
from gustlab._errors import SceneError, printable
from gustlab.model.scene import Scene

SceneSource = Scene | Mapping[str, Any] | str | bytes

_MOST_PROBLEMS = 5
_LEAST_LIKENESS = 0.75  # Below it, `elasticity` would pass for a misspelt `velocity`.
# What textbooks and other engines call a field.
_OTHER_NAMES = {
    "angle": ("rotation",),
    "angular_velocity": ("omega", "spin"),
    "bounciness": ("bounce", "e", "elasticity", "restitution"),
    "fixed": ("static",),
    "friction": ("mu",),
    "gravity": ("g",),
    "id": ("name",),
    "mass": ("m", "weight"),
    "position": ("center", "centre", "pos", "x", "y"),
    "radius": ("diameter", "r"),
    "shape": ("type",),
    "size": ("height", "width"),
    "stiffness": ("k",),
    "velocity": ("speed", "v", "vel", "vx", "vy"),
}
_HABITS = (
    (("//", "/*", "#"), "JSON has no comments"),
    (("'", "“", "”", "„"), 'JSON needs straight double quotes: "'),
    (("True", "False", "None"), "JSON writes true, false and null"),
    (("(",), "JSON writes a pair as [x, y]"),
    (("```",), "remove the lines with ```"),
)


def parse_scene(source: SceneSource) -> Scene:
    """Validate a scene given as a dict, JSON text or the bytes of a file."""
    if isinstance(source, Scene):
        return source
    try:
        data = _parse_json(source) if isinstance(source, str | bytes) else source
        if not isinstance(data, Mapping):
            raise SceneError(f"expected a scene, which is a JSON object {{...}}, got {data!r:.40}")
        with refusing(Scene):
            return Scene.model_validate(data)
    except RecursionError:  # From the parser, or from quoting a value that it still could read.
        raise SceneError("lists or objects are nested too deeply for a scene") from None


@contextmanager
def refusing(model: type[BaseModel] | None = None, place: str = "") -> Iterator[None]:
    """Turn a failed validation into a `SceneError`."""
    try:
        yield
    except ValidationError as error:
        raise SceneError(_describe(error, model, place)) from None


def describe_errors(error: ValidationError, model: type[BaseModel] | None = None) -> str:
    """One sentence a problem, each with its place. With `model`, misspellings get a suggestion."""
    return _describe(error, model, "")


def _describe(error: ValidationError, model: type[BaseModel] | None, place: str) -> str:
    # Causes go first: a later version has unknown fields, and a misspelt one is also missing.
    problems = sorted(
        error.errors(),
        key=lambda p: (p["loc"][-1:] != ("version",), p["type"] != "extra_forbidden"),
    )
    lines = []
    for problem in problems[:_MOST_PROBLEMS]:
        where = (place + _path(problem["loc"])).lstrip(".")
        cause = _cause(problem, model)
        lines.append(f"{where}: {cause}" if where else cause)
    if len(problems) > _MOST_PROBLEMS:
        lines.append(f"and {len(problems) - _MOST_PROBLEMS} more")
    return printable("; ".join(lines))


def _path(location: Sequence[int | str]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part:.60}" for part in location)


def _cause(problem: ErrorDetails, model: type[BaseModel] | None) -> str:
    message = problem["msg"]
    match problem["type"]:
        case "extra_forbidden":
            *parents, name = problem["loc"]
            meant = _likely_field(str(name)[:60].strip().lower(), _field_names(model, parents))
            return f"unknown field (did you mean `{meant}`?)" if meant else "unknown field"
        case "missing":
            return "this field is required"
        case "value_error":
            return message.removeprefix("Value error, ")
        case "string_unicode":
            message = "expected whole characters, not a lone surrogate"
        case "model_type":
            message = "expected an object {...}"
    message = message.replace("Input should be", "expected")
    if problem["type"] in ("too_long", "json_invalid"):
        return message
    return f"{message}, got {problem['input']!r:.40}"


def _likely_field(name: str, known: Sequence[str]) -> str | None:
    renamed = [field for field in known if name in _OTHER_NAMES.get(field, ())]
    close = renamed or difflib.get_close_matches(name, known, n=1, cutoff=_LEAST_LIKENESS)
    return close[0] if close else None


def _field_names(model: type[BaseModel] | None, location: Sequence[int | str]) -> list[str]:
    for part in location:
        if model and isinstance(part, str):
            field = model.model_fields.get(part)
            model = _model_inside(field.annotation) if field else None
    return list(model.model_fields) if model else []


def _model_inside(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_inside, get_args(annotation))), None)


def _parse_json(source: str | bytes) -> object:
    if len(source) > limits.MAX_SCENE_BYTES:
        raise SceneError(f"a scene file may be {limits.MAX_SCENE_BYTES // 2**20} MB at most")
    # As bytes, text too may begin with a byte-order mark.
    raw = source.encode(errors="surrogatepass") if isinstance(source, str) else source
    try:
        return json.loads(raw, object_pairs_hook=_without_repeats, parse_int=_integer)
    except json.JSONDecodeError as error:
        raise SceneError(_describe_syntax(error)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SceneError(
            f"line {line} is not {error.encoding.upper()} text: save the file as UTF-8"
        ) from None


def _describe_syntax(error: json.JSONDecodeError) -> str:
    """The problem and its place, and the cause if what stands there is a known habit."""
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :]
    if not before and not rest:
        return "the file is empty"
    problem = error.msg.removesuffix(" at").lower()
    if not rest:
        problem = "the text ends too early"
    elif before.endswith(",") and rest.startswith(("]", "}")):
        problem = "trailing comma"
    hint = next((f" ({cause})" for starts, cause in _HABITS if rest.startswith(starts)), "")
    return f"not valid JSON: {problem} at line {error.lineno} column {error.colno}{hint}"


def _integer(digits: str) -> int | float:
    """`int` refuses thousands of digits without saying where. As infinity, their field does."""
    return int(digits) if len(digits) <= sys.float_info.max_10_exp else float(digits)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise SceneError(f"the field `{name:.60}` is given twice in one object")
    return fields
