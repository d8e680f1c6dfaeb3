"""The class experiment, and answers in sentences."""

import csv
import io
import json
import math
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from gustlab import lessons
from gustlab.lesson import TableSpec
from gustlab_server.limits import POINTS_PER_PUPIL, TABLES_PER_ROOM
from gustlab_server.room.dealing import Span
from gustlab_server.room.experiment_plan import Plan
from gustlab_server.room.people import Roster
from gustlab_server.room.tables import Tables
from tests.server.examples import COMMANDS
from tests.server.test_bad_input import mutate
from tests.support.desk import Desk
from tests.support.disk import full_disk
from tests.support.experiment import Experimenter

RISING = [n / 20 for n in range(21)]
THEORY = "sqrt(2*g*h)"
DROP = {
    "title": "Drop",
    "paused": True,
    "parameters": [
        {"name": "h", "unit": "m", "value": 2, "min": 1, "max": 5, "step": 0.1, "scatter": 0.01},
        {"name": "g", "value": 7.125, "min": 1, "max": 20},
    ],
    "bindings": [
        {"body": "ball", "field": "position", "value": [2, "h + 0.1"]},
        {"field": "gravity", "value": [0, "-g"]},
    ],
    "gravity": [0, -7.125],
    "bodies": [{"id": "ball", "shape": "disc", "radius": 0.1, "position": [2, 2.1]}],
    "lesson": {
        "formula": f"v = {THEORY} = {{{THEORY}:3}} m/s",
        "table": {
            "columns": [
                {"name": "h", "unit": "m", "parameter": "h"},
                {
                    "name": "v",
                    "measure": {"body": "ball", "quantity": "speed", "take": "max"},
                    "theory": THEORY,
                },
                {"name": "v2", "formula": "v^2"},
            ],
            "plot": {"x": "h", "y": "v2", "fit": "line", "theory": True},
            "results": [{"label": "g", "formula": "gradient/2", "x": "h", "y": "v2"}],
        },
        "experiment": {"vary": "h", "find": "v", "seconds": 1.5},
    },
}


def start(server, count=2, scene=DROP, room=None, **wish):
    room = room or server.create_room(scene=scene)
    host, pupils = server.host(room), [Experimenter(server, room["code"]) for _ in range(count)]
    host.do("start_experiment", **wish)
    assert all(pupil.experiment for pupil in pupils)
    return room, host, pupils


def sheet(client, command):
    return list(csv.reader(io.StringIO(client.do(command)["text"])))


@pytest.mark.parametrize("count", [2, 3, 7, 30, 65, 150])
@pytest.mark.parametrize("latecomers", [0, 5])
def test_values_differ_and_fill_the_range(count, latecomers):
    span = Span(min=0.3, max=3.5, step=0.05)
    values = span.spread(count)
    for _ in range(latecomers):
        values.append(span.next_after(values))
    distinct = sorted(set(values))
    assert len(distinct) == min(len(values), 65)
    assert max(map(values.count, distinct)) == math.ceil(len(values) / 65)
    assert (distinct[0], distinct[-1]) == (0.3, 3.5)
    assert all(value == round(value, 2) for value in values)
    assert max(b - a for a, b in pairwise(distinct)) <= 3.2 / (count - 1) + 0.05


def test_points_meet_unnamed_and_outlast_kill_9(start_server):
    server = start_server()
    room, host, pupils = start(server, 3)
    pupils.append(Experimenter(server, room["code"]))
    for pupil in pupils:
        pupil.run()
    with full_disk(server.pid):
        receipt = pupils[0].bench.do("take_point")["receipt"]
        assert pupils[0].client.refused("send_point", receipt=receipt) == "storage"
    assert host.do("table")["rows"] == []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Experimenter.send, pupils))
    first = pupils[0]
    first.send()  # as after a lost acknowledgement
    first.run().send()
    assert len({row["values"]["v"] for row in first.rows()}) == 2
    first.client.do("withdraw_point", row=first.rows()[0]["id"])
    assert pupils[1].client.refused("withdraw_point", row=first.rows()[0]["id"]) == "not_found"
    own, table = first.rows(), host.do("table")
    server.kill()

    host = server.start().host(room)
    assert host.do("table") | {"ref": 0} == table | {"ref": 0}
    assert sorted(row["values"]["h"] for row in table["rows"]) == [1, 3, 4, 5]
    assert table["fits"][0]["results"][0]["value"] == pytest.approx(7.125, rel=0.03)
    back = Experimenter(server, room["code"], seat=first.client.seat)
    assert back.rows() == own
    back.run().send()
    name = back.client.state["you"]["name"]
    assert [row[-2:] for row in sheet(host, "export_table")].count(["measured", name]) == 2
    assert name not in json.dumps([host.do("table"), sheet(back.client, "export_table")])


def test_a_measured_point_is_one_that_the_server_measured(server):
    _, host, (pupil, other) = start(server)
    bench, client = pupil.run().bench, pupil.client
    receipt = bench.do("take_point", value=99)["receipt"]
    assert '"v":99' not in receipt
    assert other.client.refused("send_point", receipt=receipt) == "forbidden"
    assert client.refused("send_point", receipt=receipt.replace('"v":', '"v":1')) == "forbidden"
    bench.do("step", steps=1)
    assert bench.call("take_point")["reason"] == "unfinished_run"
    for example in COMMANDS:
        if example["type"] in {"edit", "wind", "spawn", "grab", "undo", "set_start", "open_scene"}:
            fields = {name: value for name, value in example.items() if name != "type"}
            assert bench.call(example["type"], **fields)["reason"] == "fixed_bench"
    wrong = pupil.run(2.5).bench.do("take_point")["receipt"]
    assert client.call("send_point", receipt=wrong)["reason"] == "other_value"

    client.do("send_point", receipt=receipt)
    [row] = pupil.rows()
    host.do("rules", allow={"edit": True})
    assert client.refused("update_row", row=row["id"], values={"v": 1}) == "forbidden"
    host.do("update_row", row=row["id"], left_out=True)
    assert pupil.rows()[0]["point"]["measured"]
    host.do("update_row", row=row["id"], values={"v": 1})
    assert not pupil.rows()[0]["point"]["measured"]

    host.do("set_experiment", stage="over")
    assert client.call("send_point", receipt=receipt)["reason"] == "other_stage"
    host.do("start_experiment", choose=True)
    assert client.call("send_point", receipt=receipt)["reason"] == "foreign_point"


def test_pupils_read_and_choose_up_to_a_limit(server):
    _, host, [pupil] = start(server, 1, choose=True, read=True)
    for number in range(POINTS_PER_PUPIL):
        pupil.run(1 + number / 7).send(value=number)
    pupil.send(value=-1)
    assert [row["values"]["v"] for row in pupil.rows()] == [*range(POINTS_PER_PUPIL - 1), -1]
    assert not any(row["point"]["measured"] for row in pupil.rows())
    receipt = pupil.run(1).bench.do("take_point", value=1)["receipt"]
    assert pupil.client.refused("send_point", receipt=receipt) == "quota"
    host.do("remove_row", row=pupil.rows()[0]["id"])
    pupil.client.do("send_point", receipt=receipt)
    host.do("remove_table", table=host.do("table")["id"])
    assert pupil.client.do("table")["rows"] == []


def test_the_theory_waits_for_the_reveal_and_a_hidden_value_for_ever(server):
    h, g = DROP["parameters"]
    scene = DROP | {"parameters": [h, g | {"hidden": True}]}
    room, host, pupils = start(server, 3, scene)
    screen = server.join(room["code"])
    receipts = [pupil.run().send() for pupil in pupils]
    copy = server.host(screen.do("copy"))

    def told():
        codes = [room["code"], pupils[0].copy["code"]]
        files = [server.http.get(f"/api/rooms/{code}/scene?masked=1").json() for code in codes]
        clients = (screen, pupils[0].client, pupils[0].bench, copy)
        return json.dumps([receipts, files, *([c.state["scene"], c.do("table")] for c in clients)])

    assert THEORY not in told()
    table = host.do("table")
    assert table["fits"][0]["results"][0]["value"] == pytest.approx(7.125, rel=0.05)
    spec = table["spec"]
    host.do("set_table", spec=spec | {"plot": spec["plot"] | {"theory": True}})
    screen.until(lambda: screen.state["scene"]["lesson"]["formula"])
    assert screen.do("table")["theory"]["problem"]["reason"] == "unknown_in_theory"
    assert not re.search(r"\b7\.125\b", told())
    host.do("edit", edits=[{"op": "update_world", "fields": {"parameters": [h, g]}}])
    assert all(y == pytest.approx(14.25 * x) for x, y in screen.do("table")["theory"]["curve"][:9])
    assert screen.do("table")["theory"]["curve"]


def test_a_pupil_who_runs_a_sealed_scene_s_experiment_cannot_uncover_its_value(server):
    h, g = DROP["parameters"]
    scene = DROP | {"parameters": [h, g | {"hidden": True}], "sealed": True}
    _, host, _ = start(server, 0, scene)
    table = host.do("table")
    host.do("open_scene", scene=DROP | {"parameters": [h, g | {"value": 5}]})
    host.do("show_table", table=table["id"])
    spec = table["spec"] | {"plot": table["spec"]["plot"] | {"theory": True}}
    host.do("add_rows", rows=[{"values": {"h": n, "v": n}} for n in (1, 2, 3)], spec=spec)
    assert host.do("table")["theory"]["problem"]["reason"] == "unknown_in_theory"


def test_people_and_tables_may_be_added_while_another_thread_goes_through_them():
    roster = Roster()
    first, _ = roster.add("one"), roster.add("two")
    pupils = roster.pupils()
    assert next(pupils) is first
    roster.add("three")
    assert len([*pupils]) == 1

    tables, interval = Tables({}), sys.getswitchinterval()

    def fill():
        for _ in range(TABLES_PER_ROOM):
            tables.show(tables.fresh(TableSpec()))

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(1) as pool:
            filling = pool.submit(fill)
            while not filling.done():
                assert tables.experiment is None
    finally:
        sys.setswitchinterval(interval)
    assert len(tables.all()) == TABLES_PER_ROOM


def test_the_teacher_opens_the_very_run_behind_a_point(server):
    _, host, [pupil] = start(server, 1, room=server.create_room(preset="friction"))
    pupil.run(pull=0).send()
    [row] = pupil.rows()
    assert pupil.client.refused("open_point", row=row["id"]) == "forbidden"
    again = server.host(host.do("open_point", row=row["id"]))
    shown, original = (one.do("instruments") | {"ref": 0} for one in (again, pupil.bench))
    assert shown == original
    assert shown["pull"]["force"] == row["values"]["F"] > 0
    assert (
        again.do("readout", bodies=["block"])["bodies"][0]["values"]["x"]
        == (pupil.bench.do("readout", bodies=["block"])["bodies"][0]["values"]["x"])
    )


@pytest.mark.parametrize("read", [False, True])
def test_each_lessons_experiment_can_be_started(read):
    scenes = [scene for scene in map(lessons.lesson_scene, lessons.lesson_names()) if scene.lesson]
    plans = [Plan.of(s, choose=False, read=read) for s in scenes if s.lesson.experiment]
    assert plans
    assert all(plan.read == read and len(set(plan.span.spread(3))) == 3 for plan in plans)


def test_sketches_words_and_points_move_with_a_desk(server):
    desk = Desk(server)
    room, host, pupils = start(server, 3, room=desk.start_room(scene=DROP), sketch=True)
    first = pupils[0].client
    assert first.refused("send_sketch", heights=[None] * 21) == "invalid"
    assert first.refused("join_experiment") == "forbidden"
    first.do("send_sketch", heights=RISING)
    pupils[1].client.do("send_sketch", heights=[0.2] * 21)
    assert [one["mine"] for one in first.do("table")["sketches"]] == [True]
    assert host.do("table")["sketches"] == []
    host.do("set_experiment", stage="measure", sketches_shown=True)
    assert first.refused("send_sketch", heights=RISING) == "forbidden"
    for pupil in pupils:
        pupil.run().send()
    table = host.do("table")
    mean = sum(row["values"]["v"] for row in table["rows"]) / 3
    rising, level = (one["curve"] for one in table["sketches"])
    assert [*rising[0], *rising[-1], *level[7]] == pytest.approx(
        [0, 0, 5, mean * 5 / 3, 1.75, mean], 1e-3
    )

    host.do("ask", text="Why?", in_words=True)
    first.until(lambda: first.state["question"]["question"])
    assert first.refused("answer", question=1, value=1) == "invalid"
    assert first.refused("answer", question=1, text="  ") == "invalid"
    assert first.refused("answer", question=1, text="x" * 501) == "invalid"
    pupils[1].client.do("answer", question=1, text="Gravity")
    first.do("answer", question=1, text="=1+1, é <b>")
    assert host.do("read_answers")["texts"] == ["Gravity", "=1+1, é <b>"]
    assert "Gravity" not in json.dumps(first.state["question"])
    host.do("show_answer", text="Gravity")
    pupils[1].client.do("answer", question=1, text="Something rude")
    first.until(lambda: first.state["question"]["question"]["changes"] == 3)
    assert first.state["question"]["question"]["shown"] == "Gravity"
    assert host.refused("show_answer", text="Gravity") == "not_found"
    assert [row[3] for row in sheet(host, "export_answers")[1:]] == [
        "'=1+1, é <b>",
        "Something rude",
    ]

    packed, other = desk.get(f"/things/{room['code']}"), Desk(server)
    assert not desk.do("/things", **packed)["added"]
    code = other.do("/things", **packed)["thing"]["id"]
    moved = other.join(code)
    assert moved.do("table") | {"ref": 0} == table | {"ref": 0}
    for command in ("export_table", "export_answers"):
        assert sheet(moved, command) == sheet(host, command)
    moved.do("open_point", row=table["rows"][0]["id"])
    newcomer = Experimenter(server, code)
    newcomer.run().send()
    assert len(newcomer.rows()) == 1

    rng = random.Random(0)
    for _ in range(25):
        spoilt = packed | {"tables": mutate(packed["tables"], rng)}
        answer = other.request("POST", "/things", content=json.dumps(spoilt))
        assert answer.status_code < 500
        if answer.is_success:
            other.join(answer.json()["thing"]["id"]).do("export_table", format="xlsx")


def test_a_question_brings_its_wording_and_its_figures(server):
    lesson = {"class_questions": [{"text": "From {h:2} m?", "choices": ["{2*h:1}", "No"]}]}
    room = server.create_room(scene=DROP | {"lesson": lesson})
    server.host(room).do("ask_lesson", index=0)
    pupil = server.join(room["code"], "phone")
    asked = pupil.until(lambda: pupil.state["question"]["question"])
    assert asked["text"] == "From 2.0 m?"
    assert asked["wording"] == lesson["class_questions"][0] | {"figures": {"h": 2, "2*h": 4}}


def test_fuzzed_commands_cause_no_fault_in_an_experiment(server):
    rng = random.Random(2)
    _, host, [pupil] = start(server, 1, choose=True, read=True)
    receipt = pupil.run(2).send(value=1)
    row = pupil.rows()[0]["id"]
    for client, examples in [
        (pupil.bench, [{"type": "take_point", "value": 1, "readings": {"stopwatch": 1}}]),
        (pupil.client, [{"type": "send_point", "receipt": receipt}]),
        (host, [{"type": "update_row", "row": row, "values": {"v": 2}}, {"type": "table"}]),
        (host, [{"type": "set_experiment", "stage": "sketch", "sketches_shown": True}]),
        (pupil.client, [{"type": "send_sketch", "heights": RISING}, {"type": "table"}]),
        (host, [{"type": "start_experiment", "spec": DROP["lesson"]["table"], "read": True}]),
        (host, [{"type": "start_experiment", "experiment": DROP["lesson"]["experiment"]}]),
    ]:
        for example in examples * 30:
            client.socket.send(json.dumps(mutate(example, rng)))
        client.socket.send(json.dumps(examples[0]))
        client.do("table")
        assert client.state["room"]["fault"] is None
