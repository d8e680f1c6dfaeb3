"""Readouts, series and CSV."""

import csv
import io
import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gustlab.lab.recorder import MAX_ASKED
from gustlab.lesson import Channel, ClassQuestion
from gustlab_server.errors import Refusal
from gustlab_server.lab import QUANTITY_CATALOG
from gustlab_server.spreadsheet import csv_text
from tests.server.lab.bench import (
    Bench,
    add,
    bits,
    configure,
    disc,
    join,
    remove,
    update,
    update_joint,
)

G = 9.81
X = {"body": "ball", "quantity": "x"}


def test_every_quantity_of_a_body_and_the_system_has_its_textbook_value():
    ball = disc("ball", 2, 5, mass=2, velocity=[3, 4], angular_velocity=6, force=[1, 0])
    lab = Bench({"bodies": [ball]})
    lab.blow((0.1, 0))
    lab.play(0.5)
    reply = lab.send("readout", bodies=["ball", "ghost"], joints=["ghost"], system=True)

    ax = (1 + 4) / 2
    x, y, vx, vy = 2 + 1.5 + ax / 8, 5 + 2 - G / 8, 3 + ax / 2, 4 - G / 2
    speed, inertia = math.hypot(vx, vy), 2 * 0.25**2 / 2
    kinetic, potential = speed**2 + inertia * 6**2 / 2, 2 * G * y
    shared = {"x": x, "y": y, "px": 2 * vx, "py": 2 * vy, "momentum": 2 * speed}
    shared |= {"kinetic_energy": kinetic, "potential_energy": potential}
    shared |= {"total_energy": kinetic + potential}
    motion = {"angle": 3, "vx": vx, "vy": vy, "speed": speed, "angular_velocity": 6}
    motion |= {"ax": ax, "ay": -G, "acceleration": math.hypot(ax, G)}
    forces = {"net_force": 2 * math.hypot(ax, G), "weight": 2 * G, "wind_force": 4}
    forces |= dict.fromkeys(["normal_force", "friction_force", "tension", "drag_force"], 0)
    spin = {"angular_momentum": 2 * (x * vy - y * vx) + inertia * 6}

    [body] = reply["bodies"]
    path = sum(math.hypot(3 + ax * t, 4 - G * t) for t in np.arange(0.0005, 0.5, 0.001)) / 1000
    assert body["values"].pop("distance_travelled") == approx(path, rel=1e-4)
    own = {"applied_force": 1, "load": 0, "torque": 0, "distance": math.hypot(x, y)}
    assert body["values"] == approx(shared | motion | forces | spin | own)
    gas = {"vx": vx, "vy": vy, "mean_speed": speed, "mean_kinetic_energy": kinetic, "pressure": 0}
    assert reply["system"] == approx(shared | spin | gas | {"spring_energy": 0, "heat": 0})
    assert reply["joints"] == []
    assert {entry["name"] for entry in QUANTITY_CATALOG["body"]} == {
        *body["values"],
        "distance_travelled",
    }
    assert {entry["name"] for entry in QUANTITY_CATALOG["system"]} == reply["system"].keys()


def test_a_free_body_diagram_shows_before_the_first_step_and_disturbs_nothing():
    lab = Bench("ramp")
    before = bits(lab.world)
    [block] = lab.send("readout", bodies=["block"])["bodies"]
    normal = 2 * G * math.cos(math.pi / 6)
    assert math.hypot(*block["forces"]["normal"]) == approx(normal, rel=1e-3)
    assert block["values"]["friction_force"] == approx(0.3 * normal, rel=1e-3)
    assert (block["values"]["speed"], bits(lab.world)) == (0, before)


def test_a_spring_reads_out_its_force_and_energy():
    [spring] = Bench("plain-spring").send("readout", joints=["spring"])["joints"]
    expected = {"force": 30, "length": 5, "extension": 1.5, "spring_energy": 22.5}
    assert spring["values"] == approx(expected | {"angle": math.pi / 2}, rel=1e-3)


def test_the_histogram_counts_free_bodies_by_speed():
    lab = Bench("gas")
    lab.change(update("pollen", velocity=[25, 0]))
    histogram = lab.send("readout", histogram=True)["histogram"]
    around_three = round(3 / histogram["bin_width"])
    assert sum(histogram["counts"][around_three - 1 : around_three + 1]) == 200
    assert histogram["counts"][-1] == 1
    assert Bench("empty").send("readout", histogram=True)["histogram"]["counts"] == [0] * 20


def test_a_slow_client_gets_every_step_in_full_precision():
    lab, twin = Bench("bounce"), Bench("bounce")
    channels = [{"body": "lively", "quantity": name} for name in ("y", "vy")] * 16
    expected, received, cursor = [3.25], [], None
    for steps in (0, 1, 7, 0, 1000, 3):
        lab.advance(steps)
        for _ in range(steps):
            twin.advance(1)
            expected.append(twin.body("lively").position[1])
        more = True
        while more:
            reply = lab.send("series", channels=channels, cursor=cursor)
            assert (reply["restart"], reply["first_tick"]) == (cursor is None, len(received))
            received += reply["values"][0]
            cursor, more = reply["cursor"], reply["more"]
    assert received == expected


def test_a_graph_opened_afterwards_shows_the_run_as_it_was():
    early, late = Bench("playground"), Bench("playground")
    early.series("vx", body="ball")
    for lab in (early, late):
        lab.change(update("ball", velocity=[1, 0]))
        lab.play(1)
        lab.blow((1, 1))
        lab.play(0.7)
        lab.change(update("ball", velocity=[-5, 0]))
        lab.play(1)
    late.send("seek", tick=20)
    assert late.series("vx", body="ball") == early.series("vx", body="ball")
    assert late.world.tick == 20


def test_a_client_is_told_to_restart_when_its_samples_stop_being_true():
    lab = Bench("plain-throw")
    lab.play(1)
    cursor = lab.send("series", channels=[X])["cursor"]
    lab.send("seek", tick=10)
    assert not lab.send("series", channels=[X], cursor=cursor)["restart"]
    lab.change(update("ball", velocity=[0, 8]))
    lab.play(1)
    reply = lab.send("series", channels=[X], cursor=cursor)
    assert reply["restart"]
    assert reply["values"][0] == approx([1 + 8 * min(tick, 10) / 60 for tick in range(71)])
    lab.send("reset")
    assert lab.send("series", channels=[X], cursor=reply["cursor"])["values"] == [[1]]


def test_a_body_has_no_values_while_it_does_not_exist():
    lab = Bench("empty")
    assert lab.series("x", body="ball") == [None]
    lab.advance(2)
    lab.spawn(disc("ball", 1, 5))
    lab.advance(2)
    lab.series("x", body="ball")
    lab.change(remove("ball"))
    lab.advance(1)
    assert lab.series("x", body="ball") == [None, None, 1, 1, None, None]


def test_many_requests_do_not_push_out_the_lessons_record_or_the_hosts():
    lab = Bench("gas")
    keys = lab.world.ids
    hosts, *others = (Channel(body=key, quantity="x") for key in keys[: 2 * MAX_ASKED])
    lab.series("x", body=keys[0])
    for channel in others:
        lab.record([channel])
    lab.play(3)
    kept = [hosts, Channel(quantity="mean_speed"), others[-1], others[0]]
    assert [lab.record([channel], seconds=0).ticks.start for channel in kept] == [0, 0, 0, 180]
    assert lab.record([others[0]]).ticks.start == 0


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ({"take": "last"}, 0.25 + 8 - G / 2),
        ({"take": "min", "start": 0.5}, 0.25 + 4 - G / 8),
        ({"take": "max", "end": 0.5, "offset": -0.25}, 4 - G / 8),
        ({"take": "mean", "quantity": "vy"}, 8 - G / 2),
        ({"take": "period"}, None),
        ({"take": "peak", "quantity": "vx"}, None),
        ({"take": "last", "start": 5}, None),
        ({"take": "last", "body": "ghost"}, None),
    ],
)
def test_a_question_is_answered_from_the_record(measure, expected):
    lab = Bench("plain-throw")
    lab.play(1)
    question = ClassQuestion(text="?", measure={"body": "ball", "quantity": "y"} | measure)
    assert lab.measured_answer(question).value == approx(expected)


@pytest.mark.parametrize("decimal_comma", [False, True])
def test_the_csv_has_units_and_every_digit(decimal_comma):
    lab = Bench("plain-throw")
    lab.play(1)
    header, *rows = lab.table(decimal_comma=decimal_comma)
    assert header == ["Time (s)", "Ball: Velocity x (m/s)", "Ball: Velocity y (m/s)"]
    assert ("," if decimal_comma else ".") in rows[1][2]
    numbers = [[float(cell.replace(",", ".")) for cell in row] for row in rows]
    assert [row[0] for row in numbers] == [tick / 60 for tick in range(61)]
    assert [row[2] for row in numbers] == lab.series("vy", body="ball")


def test_equal_labels_get_distinct_columns():
    lab = Bench({"bodies": [disc(key, x, 1, label="=2 kg") for key, x in [("a", 1), ("b", 2)]]})
    header, row = lab.table(channels=[{"body": key, "quantity": "ax"} for key in "ab"])
    assert header[1:] == [f"'=2 kg [{key}]: Acceleration x (m/s²)" for key in "ab"]
    assert row == ["0.0", "0.0", "0.0"]


def test_an_export_of_nothing_says_so():
    with pytest.raises(Refusal, match="open a graph"):
        Bench("empty").table()


@pytest.mark.parametrize("decimal_comma", [False, True])
@pytest.mark.parametrize(
    "label",
    [
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        " =1",
        "\t=1",
        "\r=1",
        "＝1",
        "a;=1",
        "a,=1",
        'a";"=1',
        "a\n=1",
    ],
)
def test_text_is_no_formula_whichever_separator_the_spreadsheet_expects(label, decimal_comma):
    text = csv_text(["first", label], [["first", label]], decimal_comma=decimal_comma)
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not any(cell.strip(' \t\r"').startswith(tuple("=+-@＝")) for cell in row)


def test_negative_numbers_and_plain_text_are_left_alone():
    assert csv_text(["a-b", "e = 1"], [[-1.5, -0.0]]) == "\ufeffa-b,e = 1\r\n-1.5,0.0\r\n"


def test_the_kernels_quantities_agree_with_the_free_body_diagram():
    lab = Bench("playground")
    lab.change(configure(air={"density": 1.2}, forces=[{"type": "gravitation", "constant": 0.01}]))
    lab.change(join(id="tie", type="spring", a="ball", anchor_b=[8, 8], length=1, stiffness=3))
    lab.blow((0.2, 0))
    lab.grab("hand", "parcel", lab.body("parcel").position)
    lab.play(2)
    names = ["weight", "normal_force", "friction_force", "tension"]
    names += ["wind_force", "drag_force", "applied_force"]
    for body in lab.world.bodies():
        values = lab.values(("body", body.id))
        assert [values[name] for name in names] == approx([math.hypot(*f) for f in body.forces])
        assert values["total_energy"] == approx(body.kinetic_energy + body.potential_energy)
    assert lab.values(("system", ""))["total_energy"] == approx(lab.world.energy().total)
    assert lab.values(("joint", "tie"))["force"] == approx(lab.world.joint("tie").force)


def test_values_graph_and_csv_agree_at_once_after_an_edit_while_paused():
    lab = Bench("ramp")
    channel = {"body": "block", "quantity": "normal_force"}
    lab.play(0.5)
    cursor = lab.send("series", channels=[channel])["cursor"]
    lab.change(update("block", mass=5))

    reply = lab.send("series", channels=[channel], cursor=cursor)
    [block] = lab.send("readout", bodies=["block"])["bodies"]
    [arrow] = (force for force in block["named_forces"] if force["kind"] == "normal")
    found = reply["values"][0][-1], block["values"]["normal_force"], math.hypot(*arrow["vector"])
    in_file = float(lab.table(channels=[channel])[-1][1])
    assert [*found, in_file] == approx([5 * G * math.cos(math.pi / 6)] * 4, rel=1e-3)


def test_a_file_holds_the_fall_long_after_it():
    lab = Bench("galileo")
    lab.play(128)
    _, *rows = lab.table(channels=[{"body": "light-vacuum", "quantity": "speed"}])
    assert (len(rows), float(rows[30][1])) == (128 * 60 + 1, approx(G / 2))


def test_the_collision_log_is_the_runs_whenever_it_is_opened():
    lab = Bench("plain-pucks")
    lab.play(2.5)
    reply = lab.send("hits")
    [hit] = reply["hits"]
    assert ({hit["a"], hit["b"]}, hit["impulse"]) == ({"light", "heavy"}, approx(3))
    assert lab.send("hits", cursor=reply["cursor"])["hits"] is None
    lab.send("seek", tick=hit["tick"])
    assert (lab.body("heavy").speed, lab.send("hits")["hits"]) == (approx(1), [hit])
    lab.send("seek", tick=hit["tick"] - 2)
    lab.send("step")
    assert (lab.body("heavy").speed, lab.send("hits")["hits"]) == (0, [])


@pytest.mark.parametrize("count", [5, 6])
def test_the_collision_log_says_when_it_leaves_any_out(count):
    ball = {"shape": "disc", "radius": 0.5, "bounciness": 0}
    lab = Bench({"bodies": [ball | {"position": [1 + 2 * i, 2]} for i in range(count)]})
    lab.play(1)
    reply = lab.send("hits")
    assert (len(reply["hits"]), reply["whole"]) == (5, count == 5)
    lab.send("seek", tick=10)
    lab.send("step")
    assert lab.send("hits")["whole"]


def test_bodies_that_start_inside_something_are_named():
    lab = Bench("plain-pendulum")
    assert lab.send("readout", misplaced=True)["misplaced"] == []
    lab.change(add(disc("one", 3, 3)), add(disc("two", 3.2, 3)), add(disc("out", 30, 3)))
    lab.change(update_joint("rod", length=lab.world.joint("rod").ends[1][1]))
    found = lab.send("readout", misplaced=True)["misplaced"]
    expected = {"one": "two", "two": "one", "out": "wall:right", "bob": "wall:bottom"}
    assert {entry["body"]: entry["inside"] for entry in found} == expected
