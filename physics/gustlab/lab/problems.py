"""What a lesson names but its scene lacks. Such a scene still opens, as bodies come and go."""

import heapq
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any

from gustlab._errors import SceneError, nearest
from gustlab.formula import parse
from gustlab.lab.figures import FIGURE
from gustlab.lab.instrument_readings import readings_of
from gustlab.lab.newton_meter import METER
from gustlab.lab.operations import Fields
from gustlab.lesson import CENTER_OF_MASS, FIT_TERMS
from gustlab.model.bodies import WALL_IDS
from gustlab.model.scene import Settings

MAX_PROBLEMS = 20
_COMPARED = 30  # names, as likeness is slow to work out and a scene may have thousands
_MADE_IN_A_RUN = re.compile(rf"{METER}|stuck-\d+")

_Path = tuple[str | int, ...]


def problems_in(scene: Fields, settings: Settings) -> list[SceneError]:
    """Of a scene with every field and id, whose `settings` are those, as a model.

    Where a problem has `mended` among its values, its field could be that.
    """
    return list(islice(_Check(scene, settings).all(), MAX_PROBLEMS))


class _Check:
    """It goes by the names of fields, so a new part of a lesson that has a `body` is covered."""

    def __init__(self, scene: Fields, settings: Settings) -> None:
        self._scene, self._lesson = scene, scene.get("lesson") or {}
        self._sliders = {p["name"]: p["value"] for p in scene["parameters"]}
        self._columns = [c["name"] for c in (self._lesson.get("table") or {}).get("columns", ())]
        self._bodies, self._joints = (
            dict.fromkeys(part["id"] for part in scene[kind]) for kind in ("bodies", "joints")
        )
        self._settings = settings

    def all(self) -> Iterator[SceneError]:
        labels = (
            ((kind, index, "label"), part, part["label"])
            for kind in ("bodies", "forces", "scenery")
            for index, part in enumerate(self._scene[kind])
            if "{" in (part["label"] or "")
        )
        drawn = (
            (("scenery", index, kind), piece, piece[kind])
            for index, piece in enumerate(self._scene["scenery"])
            for kind in ("body", "joint")
            if piece[kind] is not None
        )
        for path, owner, text in (*_texts(self._lesson, ("lesson",), {}), *labels, *drawn):
            try:
                self._check(path, owner, text)
            except SceneError as error:
                error.values = {**error.values, "typed": text}
                yield error.at(*path)

    def _check(self, path: _Path, owner: Fields, text: str) -> None:
        field = next(step for step in reversed(path) if isinstance(step, str))
        constants = ["g", *self._sliders]
        match path[1], field:
            case _, "relative_to" | "seen_from" if text == CENTER_OF_MASS:
                pass
            case _, "body" if text in WALL_IDS and "quantity" in owner:
                pass
            case _, "body" | "on" | "focus" | "relative_to" | "seen_from":
                _require(text, self._bodies, _no_body(text))
            case _, "joint" if not _MADE_IN_A_RUN.fullmatch(text):
                _require(text, self._joints, _no_joint(text))
            case (_, "parameter") | ("assignment", "vary"):
                _require(text, self._sliders, _no_slider(text))
            case "experiment", "vary" | "find":
                _require(text, self._columns, _no_column(text))
            case _, "reading":
                _require(text, readings_of(self._settings), _no_reading(text))
            case _, "expected":
                _check_formula(text, constants)
            case _, "theory":
                _check_formula(text, [*constants, *self._columns])
            case "table", "formula" if "fit" in owner:
                _check_formula(text, [*constants, *FIT_TERMS[owner["fit"]]])
            case _:
                _check_figures(text, self._sliders)


def _texts(value: Any, path: _Path, owner: Fields) -> Iterator[tuple[_Path, Fields, str]]:
    """Each with the way to it, and the object that holds it."""
    if isinstance(value, str):
        yield path, owner, value
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _texts(inner, (*path, name), value)
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            yield from _texts(inner, (*path, index), owner)


def _require(name: str, known: Collection[str], error: SceneError, whole: str = "{}") -> None:
    """`whole` is the field's text, with braces in place of the name."""
    if name in known:
        return
    if known:
        letters = set(name.lower())
        alike = heapq.nsmallest(_COMPARED, known, key=lambda one: len(letters ^ set(one.lower())))
        meant = nearest(name, alike)
        error.values = {**error.values, "meant": meant, "mended": whole.format(meant)}
        error.saying(f"{error.args[0]} (did you mean `{meant}`?)")
    raise error


def _check_formula(text: str, known: Collection[str], before: str = "", after: str = "") -> None:
    """`before` and `after` are the rest of its field."""
    for name in sorted(parse(text).names.difference(known)):
        pieces = re.split(rf"(?<![^\W²³]){re.escape(name)}(?![^\W²³])", text)
        whole = _literal(before) + "{0}".join(map(_literal, pieces)) + _literal(after)
        error = SceneError.because("unknown_symbol", "a formula cannot use `{name}`", name=name)
        _require(name, known, error, whole)


def _check_figures(text: str, sliders: Mapping[str, float]) -> None:
    for found in FIGURE.finditer(text):
        try:
            formula = parse(found[1])
            if formula.names <= sliders.keys():
                formula.evaluate(sliders)
        except SceneError as error:
            raise SceneError.because(
                "faulty_figure", "{figure} has no value: {why}", figure=found[0], why=str(error)
            ) from None
        _check_formula(found[1], sliders, text[: found.start(1)], text[found.end(1) :])


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _no_body(name: str) -> SceneError:
    return SceneError.because("absent_body", "there is no body `{name}`", name=name)


def _no_joint(name: str) -> SceneError:
    return SceneError.because("absent_joint", "there is no joint `{name}`", name=name)


def _no_reading(name: str) -> SceneError:
    return SceneError.because(
        "absent_reading", "no instrument in the scene reads `{name}`", name=name
    )


def _no_slider(name: str) -> SceneError:
    return SceneError.because("absent_slider", "there is no slider `{name}`", name=name)


def _no_column(name: str) -> SceneError:
    return SceneError.because("absent_column", "the table has no column `{name}`", name=name)
