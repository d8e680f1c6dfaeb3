"""Things in balance, and things just past it. A margin above 1 is on the side that gives way."""

import cmath
import math

from benchmarks.engines.simulation import Engine, Simulation
from benchmarks.parts import Fields, G, box, disc, ground, heading, joint, scene, wall
from tests.physics.cases.case import Reading, Readings, kind, outcome, percent, stays, worst


def _stands_or_falls(sim: Simulation, margin: float) -> Reading:
    if margin < 1:
        return stays(sim, 5)
    return outcome("gives way", not stays(sim, 5, within=0.05).right, should=True)


def _ladder(length: float, thickness: float, angle: float, **fields: float) -> Fields:
    """A plank whose lower face runs from the wall to the ground."""
    along = heading(-angle)
    centre = length / 2 * along.conjugate() + thickness * 0.5j * along
    return box("ladder", centre, length, thickness, angle=-math.radians(angle), **fields)


@kind({"margin": 1.03}, {"angle": 40, "mass": 30}, {"angle": 75, "margin": 1.05, "mass": 12})
def leaning_ladder(
    engine: Engine, angle: float = 60, margin: float = 0.97, mass: float = 1
) -> Readings:
    length, thickness = 4, 0.05
    needed = (1 / math.tan(math.radians(angle)) - thickness / length) / 2
    ladder = _ladder(length, thickness, angle, mass=mass, friction=needed / margin)
    sim = engine(scene(ground(), wall(friction=0), ladder, sleep=False))
    yield _stands_or_falls(sim, margin)


@kind({"angle": 45, "mass": 25})
def ladder_forces(engine: Engine, angle: float = 70, mass: float = 1) -> Readings:
    sim = engine(
        scene(ground(), wall(friction=0), _ladder(4, 0.05, angle, mass=mass, friction=0.8))
    )
    sim.run(2)
    push = mass * G * (1 / math.tan(math.radians(angle)) - 0.05 / 4) / 2
    yield percent("from the wall", sim.contact_force("ladder", "wall"), push, 0.1)
    yield percent("from the ground", sim.contact_force("ladder", "ground"), mass * G, 0.1)


@kind({"angle": 55, "length": 8})
def ladder_leaves_the_wall(engine: Engine, angle: float = 80, length: float = 5) -> Readings:
    """Without friction it parts from the wall at two thirds of its starting height."""
    sim = engine(scene(ground(), wall(), _ladder(length, 0.005, angle)))
    sim.run(3)
    speed = math.sqrt(G * length * math.sin(math.radians(angle)) ** 3) / 3
    yield percent("horizontal speed", sim["ladder"].velocity.real, speed, 0.5)


@kind({"margin": 1.03}, {"width": 0.1, "height": 1}, {"width": 1.5, "height": 2, "margin": 1.03})
def tipping(
    engine: Engine, width: float = 0.3, height: float = 0.6, margin: float = 0.97
) -> Readings:
    tilt = math.atan(margin * width / height)
    crate = box("crate", cmath.rect(height / 2, -tilt) * 1j, width, height, angle=-tilt, friction=1)
    yield _stands_or_falls(engine(scene(ground(math.degrees(tilt)), crate)), margin)


@kind({"slope": 60, "friction": 0.45}, {"slope": 20, "friction": 0.3})
def sliding_without_tipping(engine: Engine, slope: float = 40, friction: float = 0.2) -> Readings:
    """A sliding box stays upright on any slope while μ is under its width over its height."""
    tilt = math.radians(slope)
    crate = box("crate", 0.3j * heading(-slope), 0.3, 0.6, angle=-tilt, friction=friction)
    sim = engine(scene(ground(slope), crate))
    yield worst("angle", ((sim["crate"].angle, -tilt) for _ in sim.during(2)), 1e-3)


@kind({"margin": 1.03}, {"count": 1, "margin": 0.99}, {"count": 10}, {"count": 10, "margin": 1.05})
def overhanging_blocks(engine: Engine, count: int = 4, margin: float = 0.97) -> Readings:
    """The nth block from the top can jut out by 1/(2n) of its length."""
    blocks, x = [], -0.5
    for level in range(count):
        x += margin / (2 * (count - level))
        blocks.append(box(str(level), complex(x, 0.1 * level + 0.05), 1, 0.1, friction=0.5))
    table = box("table", -2 - 0.5j, 4, 1, fixed=True)
    yield _stands_or_falls(engine(scene(table, *blocks, sleep=False)), margin)


@kind({"margin": 1.1}, {"radius": 0.04, "margin": 0.95})
def three_logs(engine: Engine, radius: float = 0.5, margin: float = 0.9) -> Readings:
    """One log lies on two others if μ is at least 2 - √3."""
    places = {"left": -1 + 1j, "right": 1 + 1j, "top": (1 + math.sqrt(3)) * 1j}
    logs = [
        disc(name, radius * place, radius, friction=(2 - math.sqrt(3)) / margin)
        for name, place in places.items()
    ]
    yield _stands_or_falls(engine(scene(ground(), *logs, sleep=False)), margin)


@kind({"margin": 1.03}, {"friction": 0.15, "mass": 20})
def pressed_against_a_wall(
    engine: Engine, friction: float = 0.5, mass: float = 1, margin: float = 0.97
) -> Readings:
    book = box(
        "book",
        0.025,
        0.05,
        0.3,
        mass=mass,
        friction=friction,
        force=-mass * G / (friction * margin),
    )
    yield _stands_or_falls(engine(scene(wall(), book, sleep=False)), margin)


@kind({"load": 200, "place": -1.2}, {"load": 0.5, "place": 1.8})
def beam_on_two_supports(engine: Engine, load: float = 6, place: float = 0.5) -> Readings:
    supports = {"left": -1.5, "right": 1.5}
    sim = engine(
        scene(
            *(disc(name, x - 0.1j, fixed=True) for name, x in supports.items()),
            box("beam", 0.05j, 4, 0.1, mass=4, friction=0.5),
            box("load", place + 0.2j, 0.3, 0.2, mass=load, friction=0.5),
        )
    )
    sim.run(2)
    for name, x in supports.items():
        yield percent(
            name, sim.contact_force("beam", name), G * (4 + load * (1 + place / x)) / 2, 0.1
        )


@kind({"left": 10, "right": 70, "mass": 90}, {"left": 45, "right": 45, "mass": 0.02})
def disc_in_a_groove(
    engine: Engine, left: float = 30, right: float = 60, mass: float = 2
) -> Readings:
    sides = {"left": -left, "right": right}
    slabs = [
        box(name, -0.6j * heading(tilt), 4, 1, angle=math.radians(tilt), fixed=True)
        for name, tilt in sides.items()
    ]
    sim = engine(scene(*slabs, disc("ball", 0, mass=mass)))
    sim.run(2)
    for name, other in (("left", right), ("right", left)):
        share = heading(other).imag / heading(left + right).imag
        yield percent(name, sim.contact_force("ball", name), mass * G * share, 0.1)


@kind({"left": 5, "right": 5}, {"left": 20, "right": 85, "mass": 700})
def sign_on_two_ropes(
    engine: Engine, left: float = 30, right: float = 45, mass: float = 5
) -> Readings:
    ropes = [
        joint("rope", "sign", id="left", anchor_b=2 * heading(180 - left)),
        joint("rope", "sign", id="right", anchor_b=1.3 * heading(right)),
    ]
    sim = engine(scene(box("sign", 0, 0.6, 0.3, mass=mass), *ropes))
    yield stays(sim, 2)
    for name, other in (("left", right), ("right", left)):
        share = heading(other).real / heading(left + right).imag
        yield percent(name, sim.joint_force(name), mass * G * share, 0.1)


@kind({"angle": 60, "load": 400}, {"angle": 10, "load": 0.1})
def hinged_beam_with_a_rope(engine: Engine, angle: float = 30, load: float = 10) -> Readings:
    pull = heading(180 - angle)
    sim = engine(
        scene(
            box("beam", 1, 2, 0.1, mass=4),
            disc("load", 2 - 1j, mass=load),
            joint("hinge", "beam", anchor_a=-1),
            joint("rope", "beam", anchor_a=1, anchor_b=2 + 2 * pull),
            joint("rope", "load", "beam", id="hanger", anchor_b=1),
        )
    )
    yield stays(sim, 2)
    tension = G * (4 / 2 + load) / pull.imag
    yield percent("tension", sim.joint_force("rope"), tension, 0.1)
    yield percent("hinge", sim.joint_force("hinge"), abs(tension * pull - (4 + load) * G * 1j), 0.1)


@kind({"heavy": 120, "light": 20}, {"heavy": 0.3, "light": 0.25})
def balanced_seesaw(engine: Engine, heavy: float = 3, light: float = 1) -> Readings:
    sim = engine(
        scene(
            box("plank", 0, 4, 0.1, mass=5, friction=0.6),
            box("light", 1.8 + 0.15j, 0.2, 0.2, mass=light, friction=0.6),
            box("heavy", -1.8 * light / heavy + 0.15j, 0.2, 0.2, mass=heavy, friction=0.6),
            joint("hinge", "plank"),
        )
    )
    yield stays(sim, 3)
    yield percent("force on the pivot", sim.joint_force("hinge"), (5 + heavy + light) * G, 0.1)
