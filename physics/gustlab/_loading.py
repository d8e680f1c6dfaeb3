"""Reads scenes as people save them, and words what is wrong with one."""

import copy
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
from gustlab._errors import SceneError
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


def parse_scene(source: SceneSource) -> Scene:
    """Validate a scene given as a dict, JSON text or the bytes of a file."""
    if isinstance(source, Scene):
        return source
    try:
        data = _parse_json(source) if isinstance(source, str | bytes) else source
        if not isinstance(data, Mapping):
            got = f"{data!r:.40}"
            raise SceneError.because(
                "not_an_object",
                "expected a scene, which is a JSON object {{...}}, got {got}",
                got=got,
            )
        with refusing(Scene):
            return Scene.model_validate(data)
    except RecursionError:  # From the parser, or from quoting a value that it still could read.
        raise SceneError.because(
            "too_deep", "lists or objects are nested too deeply for a scene"
        ) from None


@contextmanager
def refusing(model: type[BaseModel] | None = None, place: str = "") -> Iterator[None]:
    """Turn a failed validation into a `SceneError`."""
    try:
        yield
    except ValidationError as error:
        raise as_scene_error(error, model, place) from None


def describe_errors(error: ValidationError, model: type[BaseModel] | None = None) -> str:
    """One sentence a problem, each with its place. With `model`, misspellings get a suggestion."""
    return str(as_scene_error(error, model))


def as_scene_error(
    error: ValidationError, model: type[BaseModel] | None = None, place: str = ""
) -> SceneError:
    """Its message tells of several problems, and its reason and field are the first one's."""
    # Causes go first: a later version has unknown fields, and a misspelt one is also missing.
    problems = sorted(
        error.errors(),
        key=lambda p: (p["loc"][-1:] != ("version",), p["type"] != "extra_forbidden"),
    )
    outer = [place] if place else []
    errors = [
        _cause(problem, model).at(*outer, *(_shortened(part) for part in problem["loc"]))
        for problem in problems[:_MOST_PROBLEMS]
    ]
    lines = [str(each) for each in errors]
    if len(problems) > _MOST_PROBLEMS:
        lines.append(f"and {len(problems) - _MOST_PROBLEMS} more")
    return errors[0].saying("; ".join(lines))


def _shortened(part: int | str) -> int | str:
    return part if isinstance(part, int) else part[:60]


def _cause(problem: ErrorDetails, model: type[BaseModel] | None) -> SceneError:
    because, got = SceneError.because, f"{problem['input']!r:.40}"
    match problem:
        case {"type": "extra_forbidden", "loc": (*parents, name)}:
            meant = _likely_field(str(name)[:60].strip().lower(), _field_names(model, parents))
            if meant:
                return because(
                    "misspelt_field", "unknown field (did you mean `{meant}`?)", meant=meant
                )
            return because("unknown_field", "unknown field")
        case {"type": "missing"}:
            return because("missing_field", "this field is required")
        case {"type": "value_error", "ctx": {"error": SceneError() as error}}:
            return copy.copy(error)
        case {"type": "value_error" | "json_invalid"}:
            return SceneError(problem["msg"].removeprefix("Value error, "))
    expected = problem["msg"].replace("Input should be", "expected")
    worded = _past_a_limit(problem, got) or _of_another_kind(problem, got)
    return worded or SceneError(f"{expected}, got {got}")


def _past_a_limit(problem: ErrorDetails, got: str) -> SceneError | None:
    because = SceneError.because
    match problem:
        case {"type": "string_too_short"}:
            return because("empty", "expected some text, got none")
        case {"type": "string_too_long", "ctx": {"max_length": most}}:
            return because(
                "too_long",
                "expected {most} characters at most, got {got}",
                most=most,
                got=len(problem["input"]),
            )
        case {"type": "too_long", "ctx": {"max_length": most}}:
            return because("too_many", "expected {most} items at most", most=most)
        case {"type": "less_than_equal", "ctx": {"le": high}}:
            return because("too_large", "expected {high:g} at most, got {got}", high=high, got=got)
        case {"type": "greater_than_equal", "ctx": {"ge": low}}:
            return because("too_small", "expected {low:g} at least, got {got}", low=low, got=got)
        case {"type": "greater_than", "ctx": {"gt": low}}:
            return because("not_above", "expected more than {low:g}, got {got}", low=low, got=got)
        case {"type": "too_short", "ctx": {"min_length": least}}:
            return because("too_few", "expected {least} or more items", least=least)
    return None


def _of_another_kind(problem: ErrorDetails, got: str) -> SceneError | None:
    because = SceneError.because
    match problem["type"]:
        case "int_type" | "int_from_float":
            return because("not_whole", "expected a whole number, got {got}", got=got)
        case "float_type" | "float_parsing":
            return because("not_a_number", "expected a valid number, got {got}", got=got)
        case "finite_number":
            return because("not_finite", "expected a finite number, got {got}", got=got)
        case "string_type":
            return because("not_a_text", "expected a text in quotes, got {got}", got=got)
        case "string_unicode":
            return because(
                "half_a_character",
                "expected whole characters, not a lone surrogate, got {got}",
                got=got,
            )
        case "bool_type" | "bool_parsing":
            return because("not_a_switch", "expected true or false, got {got}", got=got)
        case "list_type" | "tuple_type":
            return because("not_a_list", "expected a list [...], got {got}", got=got)
        case "model_type" | "dict_type":
            return because("no_fields", "expected an object {{...}}, got {got}", got=got)
        case "literal_error":
            choices = str(problem["ctx"]["expected"])
            return because(
                "unknown_word",
                "expected one of {choices}, got {got}",
                choices=choices.replace("' or '", "', '"),
                got=got,
            ).saying(f"expected {choices}, got {got}")
    return None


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
        most = limits.MAX_SCENE_BYTES // 2**20
        raise SceneError.because("large_file", "a scene file may be {most} MB at most", most=most)
    # As bytes, text too may begin with a byte-order mark.
    raw = source.encode(errors="surrogatepass") if isinstance(source, str) else source
    try:
        return json.loads(raw, object_pairs_hook=_without_repeats, parse_int=_integer)
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from None
    except UnicodeDecodeError as error:
        if not raw.decode(error.encoding, "ignore").lstrip("\ufeff \t\r\n").startswith("{"):
            raise _not_a_scene() from None
        raise SceneError.because(
            "wrong_encoding",
            "line {line} is not {encoding} text: save the file as UTF-8",
            line=error.object.count(b"\n", 0, error.start) + 1,
            encoding=error.encoding.upper(),
        ) from None


def _not_a_scene() -> SceneError:
    return SceneError.because(
        "not_a_scene", "this is no scene file but something else, such as a picture or a document"
    )


def _syntax_error(error: json.JSONDecodeError) -> SceneError:
    """The problem and its place, and the cause if what stands there is a known habit."""
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :]
    if not before and not rest:
        return SceneError.because("empty_file", "the file is empty")
    if not before and "\0" in rest:
        return _not_a_scene()
    found = SceneError.because(
        "not_json",
        "not valid JSON at line {line} column {column}",
        line=error.lineno,
        column=error.colno,
    )
    cause = _known_slip(before, rest)
    if cause:
        found.values = {**found.values, "detail": cause.reason}
    # The parser's own words cannot be translated, so a page leaves them out.
    return found.saying(f"{found}: {cause or error.msg.removesuffix(' at').lower()}")


def _known_slip(before: str, rest: str) -> SceneError | None:
    because = SceneError.because
    slips = (
        (not rest, because("json_cut_short", "the text ends too early")),
        (
            before.endswith(",") and rest.startswith(("]", "}")),
            because("json_comma", "trailing comma"),
        ),
        (rest.startswith(("//", "/*", "#")), because("json_comment", "JSON has no comments")),
        (
            rest.startswith(("'", "“", "”", "„")),
            because("json_quotes", 'JSON needs straight double quotes: "'),
        ),
        (
            rest.startswith(("True", "False", "None")),
            because("json_words", "JSON writes true, false and null"),
        ),
        (rest.startswith("("), because("json_pair", "JSON writes a pair as [x, y]")),
        (rest.startswith("```"), because("json_fence", "remove the lines with ```")),
    )
    return next((cause for is_there, cause in slips if is_there), None)


def _integer(digits: str) -> int | float:
    """`int` refuses thousands of digits without saying where. As infinity, their field does."""
    return int(digits) if len(digits) <= sys.float_info.max_10_exp else float(digits)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise SceneError.because(
            "repeated_field", "the field `{name}` is given twice in one object", name=name[:60]
        )
    return fields
