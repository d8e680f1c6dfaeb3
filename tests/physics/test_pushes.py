"""Pushes, their schedules, rockets and linear drag."""

import cmath
import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, ground, inertia, joint, polygon
from gustlab import SceneError, ScheduleSpec, SimulationError, World
from tests.physics.helpers import bits, build
from tests.physics.invariants import assert_reloads


def push(body, force=0j, **fields):
    return {"type": "push", "body": body, "force": (force.real, force.imag), **fields}


def between(start, end):
    return {"points": [(start, 0), (start, 1), (end, 1), (end, 0)]}


def velocity(body):
    return complex(*body.velocity)


@pytest.mark.parametrize(("start", "end"), [(0, 0.37), (0.205, 0.21), (0.5, 1), (0.1, 0.1001)])
@pytest.mark.parametrize(("mass", "force"), [(2, 10 + 0j), (0.003, 0.2 - 0.1j), (5e4, 1e6j)])
def test_a_timed_push_gives_exactly_its_impulse(mass, force, start, end):
    world = build(
        disc("a", 0, mass=mass), g=0, forces=[push("a", force, schedule=between(start, end))]
    )
    world.step(90)
    gained = force * (end - start) / mass
    assert velocity(world.body("a")) == pytest.approx(gained, rel=1e-9)
    assert complex(*world.body("a").position) == pytest.approx(gained * (1.5 - (start + end) / 2))


@pytest.mark.parametrize("rise", [0.03, 0.37, 2.5])
def test_a_push_that_grows(rise):
    world = build(
        disc("a", 0), g=0, forces=[push("a", 6, schedule={"points": [(0, 0), (rise, 1)]})]
    )
    world.step(math.ceil(60 * rise))
    after = world.time - rise
    assert world.body("a").velocity[0] == pytest.approx(3 * rise + 6 * after)
    path = rise**2 + 3 * rise * after + 3 * after**2
    assert world.body("a").position[0] == pytest.approx(path, rel=1e-3)


def test_readings_are_those_of_the_step_that_has_ended():
    world = build(disc("a", 0), g=0, forces=[push("a", 4, label="Kick", schedule=between(0, 0.5))])
    seen = []
    for steps in (0, 30, 1):
        world.step(steps)
        seen.append(
            (world.body("a").acceleration[0], [f.name for f in world.body("a").named_forces])
        )
    assert seen == [(4, ["Kick"]), (4, ["Kick"]), (0, [])]


@pytest.mark.parametrize("shape", [box("a", 0, 2, 0.5, mass=3), disc("a", 0, 0.4, mass=0.2)])
@pytest.mark.parametrize(("torque", "force"), [(1.5, 0j), (0, 2j), (-0.3, 1 + 1j)])
def test_torque_and_a_force_off_centre(shape, torque, force):
    given = push("a", force, torque=torque, point=(0.3, 0), turns=True)
    world, moment = build(shape, g=0, forces=[given]), torque + 0.3 * force.imag
    world.step(120)
    body, alpha = world.body("a"), moment / inertia(shape)
    assert (body.angular_velocity, body.angle) == pytest.approx((2 * alpha, 2 * alpha))
    assert body.torque == pytest.approx(moment)
    times = (np.arange(200_000) + 0.5) / 100_000
    impulse = force * np.exp(0.5j * alpha * times**2).mean() * 2
    assert abs(velocity(body) * body.mass - impulse) <= 1e-3 * abs(impulse)
    for arrow in body.named_forces:
        assert complex(*arrow.vector) == pytest.approx(force * cmath.exp(1j * body.angle))
        assert arrow.point == pytest.approx(body.world_point((0.3, 0)))


@pytest.mark.parametrize("force", [2, 300])
def test_a_steady_force_off_centre_swings_a_body_and_does_its_work(force):
    bar = box("a", 0, 1, 0.1, angle=0.05)
    world = build(bar, g=0, forces=[push("a", force, point=(0.5, 0))])
    body, period = world.body("a"), math.tau * math.sqrt(inertia(bar) / (0.5 * force))
    start = body.world_point((0.5, 0))[0]
    world.step(round(60 * 2.25 * period))
    swing = 0.05 * math.cos(math.tau * world.time / (period * (1 + 0.05**2 / 16)))
    assert body.angle == pytest.approx(swing, abs=0.05 * 14 * 1e-3)
    work = force * (body.world_point((0.5, 0))[0] - start)
    assert world.energy().kinetic == pytest.approx(work, rel=1e-7)


@pytest.mark.parametrize("ratio", [0.5, 0.9, 1, 1.1, 3])
@pytest.mark.parametrize(("mass", "stiffness", "damping"), [(1, 40, 1.5), (0.05, 500, 0.4)])
def test_the_resonance_curve(mass, stiffness, damping, ratio):
    pace = ratio * math.sqrt(stiffness / mass)
    spring = joint("spring", "a", stiffness=stiffness, damping=damping)
    drive = push("a", 1, schedule={"frequency": pace / math.tau, "phase": 0.4})
    world = build(disc("a", 3, mass=mass), spring, g=0, forces=[drive])
    world.step(round(60 * 20 * mass / damping))
    response = 1 / complex(stiffness - mass * pace**2, damping * pace)
    for _ in range(20):
        world.step()
        right = (response * cmath.exp(1j * (pace * world.time + 0.4))).imag
        assert world.body("a").position[0] - 3 == pytest.approx(right, abs=5e-3 * abs(response))


def rocket(mass, fuel, exhaust, burn, **settings):
    flow = fuel / burn
    engine = push("r", 1j * exhaust * flow, mass_flow=flow, turns=True, schedule=between(0, burn))
    return build(
        box("r", 0.5j, 0.3, 1, mass=mass), *settings.pop("more", ()), forces=[engine], **settings
    )


@pytest.mark.parametrize(
    ("mass", "fuel", "exhaust", "burn"),
    [(10, 8, 60, 3.21), (1, 0.99, 25, 0.205), (2.8e6, 2e6, 2400, 12)],
)
def test_the_rocket_equation(mass, fuel, exhaust, burn):
    world = rocket(mass, fuel, exhaust, burn, more=[ground()])
    world.step(math.ceil(60 * burn))
    body, left, time = world.body("r"), mass - fuel, world.time
    gain = exhaust * math.log(mass / left)
    assert body.mass == pytest.approx(left, rel=1e-9)
    assert body.velocity[1] == pytest.approx(gain - G * time, rel=1e-3)
    height = exhaust * burn - gain * burn * left / fuel + gain * (time - burn) - G * time**2 / 2
    assert body.position[1] - 0.5 == pytest.approx(height, rel=1e-3)
    assert body.forces.weight == pytest.approx((0, -G * left))


def test_a_rocket_goes_on_after_saving_and_after_a_snapshot():
    world = rocket(10, 8, 60, 2)
    world.step(50)
    assert_reloads(world)
    twin, copy = World.from_scene(world.to_scene()), world.copy()
    for each in (world, twin, copy):
        each.step(100)
    assert bits(copy) == bits(world)
    assert (twin.body("r").mass, twin.velocities) == (
        pytest.approx(2),
        pytest.approx(world.velocities),
    )


def test_a_rocket_that_would_burn_itself_up_stops_the_run():
    world = build(disc("r", 0), g=0, forces=[push("r", 1, mass_flow=2)])
    with pytest.raises(SimulationError, match="use up all of its body's mass"):
        world.step(60)
    assert (world.tick, world.body("r").mass) == (29, pytest.approx(1 / 30))


@pytest.mark.parametrize(("mass", "coefficient"), [(1, 0.5), (0.002, 0.1), (80, 15), (1e-3, 50)])
def test_linear_drag(mass, coefficient):
    drag = {"type": "drag", "body": "a", "coefficient": coefficient}
    world = build(disc("a", 0, mass=mass), disc("free", 5), forces=[drag])
    for _ in range(120):
        world.step()
        speed = mass * G / coefficient * -math.expm1(-coefficient * world.time / mass)
        assert world.body("a").velocity[1] == pytest.approx(-speed, rel=1e-3)
    assert world.body("a").forces.applied == pytest.approx((0, coefficient * speed), rel=1e-3)
    assert world.body("free").velocity[1] == pytest.approx(-2 * G)


def test_a_body_does_not_sleep_through_its_push():
    crate = box("a", 0.5j, 1, 1, friction=0.5)
    world = build(crate, ground(), forces=[push("a", 10, schedule=between(3, 3.5))])
    world.step(210)
    assert world.body("a").velocity[0] == pytest.approx((10 - 0.5 * G) * 0.5)
    world.step(120)
    assert world.body("a").asleep
    world.time = 3
    world.step(30)
    assert world.body("a").velocity[0] == pytest.approx((10 - 0.5 * G) * 0.5)


def test_a_push_on_a_pile_gives_its_impulse():
    bricks = [
        box(f"{row} {n}", 0.3 * (n + row / 2 + 1j * row) + 0.15j, 0.3, 0.3, friction=1)
        for row in range(10)
        for n in range(10 - row)
    ]
    floor = ground(friction=0)
    world = build(floor, *bricks, forces=[push("0 0", 8, schedule=between(1.004, 1.777))])
    world.step(150)
    assert world.momentum()[0] == pytest.approx(8 * 0.773, rel=1e-3)


def test_a_push_elsewhere_changes_no_bit_of_an_experiment():
    parts = disc("bob", 2), joint("rod", "bob"), disc("far", 100)
    worlds = build(*parts), build(*parts, forces=[push("far", 3, schedule={"frequency": 7})])
    for world in worlds:
        world.step(100)
    assert worlds[0].body("bob").to_dict() == worlds[1].body("bob").to_dict()


def test_a_push_stays_where_it_was_typed_and_goes_with_its_body():
    wedge = polygon("w", 2, [0, 3, 1.5j])
    world = build(
        disc("a", 9), wedge, g=0, forces=[push("a", 1), push("w", 1j, point=(3, 0)), push("w", 1)]
    )
    assert [f.point for f in world.body("w").named_forces] == [(5, 0), (3, 0.5)]
    world.body("w").vertices = [(-1, -0.5), (2, -0.5), (2, 1), (-1, 1)]
    assert [f.point for f in world.body("w").named_forces] == [(5, 0), (3.5, 0.75)]
    world.remove_body("a")
    assert [force.body for force in world.forces()] == ["w", "w"]
    assert world.body("w").acceleration == (1, 1)


def test_edited_schedules_leave_no_points_behind():
    world = build(
        disc("a", 0), g=0, forces=[push("a", 1, schedule=between(0, 0.25)), push("a", 1j)]
    )
    before = world.snapshot()
    for end in np.linspace(0.1, 0.5, 200):
        world.forces()[1].schedule = between(0, end)
    assert world.snapshot().nbytes < before.nbytes + 500
    world.step(60)
    assert world.body("a").velocity == pytest.approx((0.25, 0.5))


@pytest.mark.parametrize(
    "given", [{"points": [(0, 0), (1, 2), (1, -1), (3, 0)]}, {"frequency": 0.3}]
)
def test_a_shifted_schedule_goes_on_from_there(given):
    schedule = ScheduleSpec(**given)
    for time in (0, 0.4, 1.1, 5):
        assert schedule.shifted(0.75).factor(time) == pytest.approx(schedule.factor(time + 0.75))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"type": "push"}, "a push needs `body`"),
        (push("nobody"), "`body` names no body: 'nobody'"),
        (push("a", level=1), "a push has no `level`"),
        (push("a", mass_flow=-1), "mass_flow: expected 0 to"),
        (push("a", schedule={}), "needs either `points` or a `frequency`"),
        (push("a", schedule={"points": [(2, 1), (1, 0)]}), r"points\[1\].*1 s comes after 2 s"),
        (push("a", schedule={"points": [1, 2]}), r"\[time, factor\]"),
        (push("a", schedule={"frequency": 0}), "frequency: expected"),
        ({"type": "drag", "body": "a"}, "a drag needs `coefficient`"),
        ({"type": "liquid"}, "a liquid needs `level`"),
        ({"type": "liquid", "level": 1, "span": (4, 2)}, "left the smaller"),
    ],
)
def test_a_bad_force_is_refused_with_its_cause(fields, cause):
    world = build(disc("a", 0))
    before = world.to_scene()
    with pytest.raises(SceneError, match=cause):
        world.add_force(fields)
    with pytest.raises(SceneError, match=r"forces\[0\].*" + cause):
        World.from_scene(before | {"forces": [fields]})
    assert world.to_scene() == before


@pytest.mark.parametrize(("length", "time"), [(4**5, 4**3), (4**-3, 4**-4)])
def test_every_force_gives_the_same_run_at_another_scale(length, time):
    def run(m, s):
        forces = [
            push("a", (3 + 1j) * m / s**2, point=(0.2 * m, 0), torque=m**2 / s**2, mass_flow=1 / s)
            | {"schedule": {"points": [(0, 0), (0.3 * s, 1), (0.71 * s, 1), (0.71 * s, 0)]}},
            push("a", m / s**2, schedule={"frequency": 2 / s}),
            {"type": "drag", "body": "a", "coefficient": 0.3 / s},
            {"type": "liquid", "level": 0, "density": 12 / m**3, "damping": 0.5 / s},
        ]
        body = box("a", 0.5j * m, m, 0.4 * m, mass=3, volume=0.4 * m**3)
        world = build(body, g=G * m / s**2, forces=forces, scale={"length": m, "time": s})
        world.step(120)
        return [*world.positions[0] / m, *world.angles, world.heat * s**2 / m**2, *world.masses]

    assert run(length, time) == pytest.approx(run(1, 1), rel=1e-9)


def test_a_rockets_inertia_follows_its_mass():
    world = build(box("rocket", 0, 1, 1, mass=2), forces=[push("rocket", mass_flow=1)])
    world.step(60)
    assert world.body("rocket").inertia == pytest.approx(1 / 6)
