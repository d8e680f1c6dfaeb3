"""The scenes that are timed. Each is seeded, and has sleep turned off."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from benchmarks.parts import Fields, box, disc, ground, heading, joint, polygon, scene

DENSITY = 10  # kg/m², Gustlab's default

Wind = Callable[[float], complex]


def calm(_time: float) -> complex:
    return 0j


def gusts(time: float) -> complex:
    """About twice the weight of a pile's typical body, turning once in four seconds."""
    return 30 * heading(90 * time)


def pyramid(rows: int) -> Fields:
    """Boxes of 1 m; the last one is the top."""
    boxes = [
        box(
            f"{row}/{i}",
            complex(i - (rows - row - 1) / 2, row + 0.5),
            1,
            1,
            mass=DENSITY,
            friction=0.6,
        )
        for row in range(rows)
        for i in range(rows - row)
    ]
    return scene(ground(), *boxes, sleep=False)


def _any_shape(
    rng: random.Random, name: str, place: complex, width: float, **fields: Any
) -> Fields:
    if rng.random() < 0.5:
        return disc(name, place, width / 2, mass=DENSITY * math.pi * width**2 / 4, **fields)
    height, angle = width * rng.uniform(0.6, 1), rng.uniform(0, math.pi)
    return box(name, place, width, height, mass=DENSITY * width * height, angle=angle, **fields)


def _any_polygon(
    rng: random.Random, name: str, place: complex, width: float, **fields: Any
) -> Fields:
    """A regular one of 3 to 8 corners, squashed. Box2D takes no more, and none that is concave."""
    count, squash, radius = rng.randint(3, 8), rng.uniform(0.6, 1), width / 2
    ring = [radius * heading(360 * i / count) for i in range(count)]
    mass = DENSITY * squash * count * radius**2 * math.sin(math.tau / count) / 2
    inertia = mass * radius**2 * (2 + math.cos(math.tau / count)) / 6 * (1 + squash**2) / 2
    corners = [complex(corner.real, squash * corner.imag) for corner in ring]
    angle = rng.uniform(0, math.tau)
    return polygon(name, place, corners, mass=mass, inertia=inertia, angle=angle, **fields)


def pile(
    count: int,
    bounciness: float = 0,
    rows: int | None = None,
    shape: Callable[..., Fields] = _any_shape,
) -> Fields:
    """Bodies 0.3 to 0.5 m wide, which fall from a loose grid into a heap."""
    rng, spacing = random.Random(1), 0.75
    rows = rows or math.ceil(math.sqrt(count / 2))
    columns = math.ceil(count / rows)
    bodies = [
        shape(
            rng,
            str(i),
            spacing * complex(i % columns + 0.5, i // columns + 0.5) + rng.uniform(-0.02, 0.02),
            rng.uniform(0.3, 0.5),
            friction=0.4,
            bounciness=bounciness,
        )
        for i in range(count)
    ]
    return scene(*bodies, walls=True, size=(columns * spacing, (rows + 2) * spacing), sleep=False)


def gas(count: int) -> Fields:
    """Elastic discs that cover an eighth of a closed square, with Maxwell's spread of speeds."""
    rng, spacing, columns = random.Random(2), 0.5, math.ceil(math.sqrt(count))
    discs = [
        disc(
            str(i),
            spacing * complex(i % columns + 0.5, i // columns + 0.5),
            velocity=complex(rng.gauss(0, 2), rng.gauss(0, 2)),
            bounciness=1,
        )
        for i in range(count)
    ]
    return scene(*discs, g=0, walls=True, size=(columns * spacing,) * 2, sleep=False)


def mixed_sizes(small: int = 5000, large: int = 50) -> Fields:
    """Bodies 0.2 m wide that rain down among ones 6 m wide."""
    rng, cell, columns, spacing = random.Random(3), 9, 10, 0.4
    rows = math.ceil(large / columns)
    centres = [cell * complex(i % columns + 0.5, i // columns + 0.5) for i in range(large)]
    grid = (
        spacing * complex(x + 0.5, y + 0.5)
        for x in range(int(columns * cell / spacing))
        for y in range(int(rows * cell / spacing))
    )
    free = [place for place in grid if all(abs(place - centre) > 4.4 for centre in centres)]
    sized = [(centre, 6.0) for centre in centres] + [
        (place, 0.2) for place in rng.sample(free, small)
    ]
    bodies = [
        _any_shape(rng, str(i), place, width, friction=0.4)
        for i, (place, width) in enumerate(sized)
    ]
    return scene(*bodies, walls=True, size=(columns * cell, rows * cell), sleep=False)


def chain(count: int, link: str, **fields: Any) -> Fields:
    """Discs joined in a level line, which swings down from the origin."""
    parts = []
    for i in range(count):
        inner = str(i - 1) if i else None
        parts += [disc(str(i), 0.3 * (i + 1)), joint(link, str(i), inner, id=f"link {i}", **fields)]
    return scene(*parts, sleep=False)


def separate(count: int, link: str, **fields: Any) -> Fields:
    """Discs that each swing down from a pivot of their own."""
    parts = []
    for i in range(count):
        pivot = 3.0 * i
        parts += [
            disc(str(i), pivot + 1),
            joint(link, str(i), id=f"link {i}", anchor_b=pivot, **fields),
        ]
    return scene(*parts, sleep=False)


class Workload(NamedTuple):
    build: Callable[[], Fields]
    target: float  # the most that Gustlab's time may be, as a multiple of the faster peer's
    steps: int
    warm_up: int = 0  # steps that run first, untimed
    wind: Wind = calm


WORKLOADS = {
    "pyramid-3003": Workload(partial(pyramid, 77), 0.42, steps=180, warm_up=60),
    "pyramid-5050": Workload(partial(pyramid, 100), 0.42, steps=180, warm_up=60),
    "pile-200": Workload(partial(pile, 200, 0.3), 1.0, steps=360),
    **{
        f"pile-{count}-e{bounciness}": Workload(partial(pile, count, bounciness), target, steps=360)
        for count, target in ((1000, 0.48), (1500, 0.48), (5000, 0.8))
        for bounciness in (0, 0.3)
    },
    "polygons-1000": Workload(partial(pile, 1000, 0.3, shape=_any_polygon), 1.0, steps=360),
    "tossed-1000": Workload(partial(pile, 1000, 0.3), 1.0, steps=480, warm_up=60, wind=gusts),
    "gas-2000": Workload(partial(gas, 2000), 1.0, steps=300, warm_up=60),
    "gas-10000": Workload(partial(gas, 10000), 1.0, steps=180, warm_up=60),
    "mixed-sizes-5050": Workload(mixed_sizes, 1.0, steps=360),
}

SMALL_SCENES: dict[str, tuple[Callable[[], Fields], Wind]] = {
    "pile": (partial(pile, 20), calm),
    "bouncy pile": (partial(pile, 20, 0.8), calm),
    "tossed pile": (partial(pile, 20, 0.5), gusts),
    "gas": (partial(gas, 20), calm),
    "pyramid": (partial(pyramid, 5), calm),
    "chain of rods": (partial(chain, 20, "rod"), calm),
    "chain of ropes": (partial(chain, 20, "rope"), calm),
    "chain of springs": (partial(chain, 20, "spring", stiffness=500), calm),
    "separate pendulums": (partial(separate, 20, "rod"), calm),
    "separate stiff springs": (partial(separate, 20, "spring", stiffness=1e4), calm),
}
