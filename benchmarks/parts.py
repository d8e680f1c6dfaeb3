"""Short ways to write a scene dict.

Vectors are complex numbers, x + iy, so that `abs` is a length and a product is a rotation.
Unless stated, a body weighs 1 kg and has neither friction nor bounciness, as in a textbook.
"""

import cmath
import math
from collections.abc import Iterable
from typing import Any

G = 9.81

Fields = dict[str, Any]


def heading(degrees: float) -> complex:
    """The unit vector at this angle, counter-clockwise from +x."""
    return cmath.rect(1, math.radians(degrees))


def dot(a: complex, b: complex) -> float:
    return (a.conjugate() * b).real


def cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


def pair(vector: complex) -> tuple[float, float]:
    return vector.real, vector.imag


def _with_pairs(fields: Fields) -> Fields:
    vectors = {"position", "velocity", "force", "anchor_a", "anchor_b"}
    return {name: pair(value) if name in vectors else value for name, value in fields.items()}


def _body(name: str, fields: Fields) -> Fields:
    plain = {} if fields.get("fixed") else {"mass": 1.0, "friction": 0.0, "bounciness": 0.0}
    return _with_pairs({"id": name, **plain, **fields})


def disc(name: str, position: complex, radius: float = 0.1, **fields: Any) -> Fields:
    return _body(name, {"shape": "disc", "position": position, "radius": radius, **fields})


def box(name: str, position: complex, width: float, height: float, **fields: Any) -> Fields:
    return _body(name, {"shape": "box", "position": position, "size": (width, height), **fields})


def polygon(name: str, position: complex, corners: Iterable[complex], **fields: Any) -> Fields:
    vertices = [pair(corner) for corner in corners]
    return _body(name, {"shape": "polygon", "position": position, "vertices": vertices, **fields})


def ground(slope: float = 0, **fields: Any) -> Fields:
    """A fixed slab whose top passes through the origin and falls by `slope` degrees towards +x."""
    centre = -1j * heading(-slope)
    return box("ground", centre, 200, 2, angle=-math.radians(slope), fixed=True, **fields)


def wall(**fields: Any) -> Fields:
    """A fixed slab whose right face is the line x = 0."""
    return box("wall", -1, 2, 40, fixed=True, **fields)


def joint(kind: str, a: str, b: str | None = None, **fields: Any) -> Fields:
    """A joint named after its kind, unless `id` is given. Without `b` it ends at the origin."""
    other = {} if b is None else {"b": b}
    anchors = {"anchor_a": 0, "anchor_b": 0}
    return _with_pairs({"id": kind, "type": kind, "a": a, **other, **anchors, **fields})


def scene(*parts: Fields, g: float = G, **settings: Any) -> Fields:
    """These bodies and joints on an open plane, unless `walls` says otherwise."""
    return {
        "walls": False,
        "gravity": (0, -g),
        "bodies": [part for part in parts if "shape" in part],
        "joints": [part for part in parts if "type" in part],
        **settings,
    }


def inertia(body: Fields) -> float:
    """Rotational inertia about its centre, in kg m². A polygon must state its own."""
    if "inertia" in body:
        return float(body["inertia"])
    if body["shape"] == "disc":
        return float(body["mass"] * body["radius"] ** 2 / 2)
    width, height = body["size"]
    return float(body["mass"] * (width**2 + height**2) / 12)
