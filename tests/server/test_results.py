"""The results table, from the first row to the file."""

import base64
import io
import math

import openpyxl
import pytest

from gustlab import World
from gustlab_server.limits import ROWS_PER_TABLE
from tests.server.lab.bench import scene_named


def take(host, seconds, **parameters):
    edits = [{"op": "set_parameter", "name": k, "value": v} for k, v in parameters.items()]
    host.do("edit", edits=edits)
    host.do("reset")
    for _ in range(seconds):
        host.do("step", steps=60)
    host.do("take_row")


def test_a_press_for_each_run_gives_g_and_outlasts_a_crash(server):
    room = server.create_room(scene=scene_named("plain-pendulum"))
    host = server.host(room)
    assert host.call("take_row")["reason"] == "no_reading"
    host.do("step", steps=30)  # too short for a period
    assert host.call("take_row")["reason"] == "not_in_this_run"
    for length in (0.5, 1, 1.5):
        take(host, 6, length=length)
    assert host.call("take_row")["reason"] == "taken_already"
    table = host.do("table")
    [g] = table["fits"][0]["results"]
    # The 8° swing is slower than a small one, by a sixteenth of the angle squared.
    assert g["value"] == pytest.approx(9.81 / (1 + math.radians(8) ** 2 / 16) ** 2, rel=1e-3)
    server.kill()
    pupil = server.start().join(room["code"], "phone")
    assert pupil.do("table") | {"ref": 0} == table | {"ref": 0}
    assert server.host(pupil.do("copy")).do("table")["rows"] == []


def test_a_timed_reading_of_a_disturbed_run_is_marked(server):
    host = server.host(server.create_room(preset="light-gates"))
    names = [column["reading"] for column in host.do("table")["spec"]["columns"]]
    for nudges in (0, 1):
        host.do("reset")
        host.do("step", steps=2)
        for _ in range(nudges):
            host.do("edit", edits=[{"op": "update_world", "fields": {"air": {"density": 9}}}])
        host.do("step", steps=30)
        host.do("take_row", readings=dict.fromkeys(filter(None, names), 0.2))
    assert [row["disturbed"] for row in host.do("table")["rows"]] == [False, True]


@pytest.mark.parametrize(
    ("lesson", "name", "values", "seconds"),
    [("ramp", "angle", (30, 45, 60), 1), ("spring", "mass", (0.2, 0.5), 6)],
)
def test_a_lessons_rows_lie_on_its_theory(server, lesson, name, values, seconds):
    scene = World.from_lesson(lesson).to_scene()
    scene["parameters"] = [slider | {"scatter": 0} for slider in scene["parameters"]]
    host = server.host(server.create_room(scene=scene))
    for value in values:
        take(host, seconds, **{name: value})
    spec = host.do("table")["spec"]
    plot = spec["plot"] | {"theory": True}
    host.do("set_table", spec=spec | {"plot": plot})
    table = host.do("table")
    for row in table["rows"]:
        x, y = (row["values"][plot[axis]] for axis in "xy")
        (x0, y0), (x1, y1) = sorted(table["theory"]["curve"], key=lambda p: abs(p[0] - x))[:2]
        assert y == pytest.approx(y0 + (y1 - y0) * (x - x0) / (x1 - x0), rel=1e-3)


def test_repeats_anomalies_and_real_rows_are_kept_apart_and_exported(host):
    columns = [{"name": "h", "label": "=Height"}, {"name": "t"}, {"name": "v", "formula": "h/t"}]
    readings = [(1, 0.4), (1, 0.6), (1, 9), (2, 1), (2, 0)]
    rows = [{"values": {"h": h, "t": t}} for h, t in readings]
    rows.append({"values": {"h": 1, "t": 0.7}, "real": True})
    spec = {"columns": columns, "plot": {"x": "h", "y": "t", "fit": "line"}}
    host.do("add_rows", rows=rows, spec=spec)
    host.do("update_row", row=3, left_out=True)
    assert "v" not in host.do("table")["rows"][4]["values"]
    host.do("update_row", row=5, values={"t": None})
    assert host.call("update_row", row=1, values={"v": 1})["reason"] == "no_such_column"

    table = host.do("table")
    groups = [(g["real"], g["means"]["t"], g["half_ranges"].get("t")) for g in table["groups"]]
    assert groups == [(False, 0.5, pytest.approx(0.1)), (False, 1, None), (True, 0.7, None)]
    simulated, real = table["fits"]
    assert simulated["terms"][0]["value"] == pytest.approx(0.5)
    assert real["problem"]["reason"] == "too_few_points"

    lines = host.do("export_table", decimal_comma=True)["text"].splitlines()
    assert (lines[0], lines[3]) == (
        "\ufeff'=Height;t;v;Source;Note",
        "1,0;9,0;0,111111111111;simulation;left out",
    )
    file = host.do("export_table", format="xlsx")
    book = openpyxl.load_workbook(io.BytesIO(base64.b64decode(file["base64"])))
    assert (book["Readings"]["A1"].value, book["Means"]["D2"].value) == ("=Height", 0.1)
    assert [cell.value for cell in book["Best fit"][2][:2]] == ["gradient", 0.5]


def test_another_lesson_gets_a_table_of_its_own_and_the_last_is_kept(host):
    host.do("add_rows", spec={"columns": [{"name": "x"}]}, rows=[{}] * ROWS_PER_TABLE)
    assert host.refused("add_rows", rows=[{}]) == "full"
    host.do("open_lesson", name="pendulum")
    table = host.do("table")
    assert (table["rows"], table["others"][0]["rows"]) == ([], ROWS_PER_TABLE)
    assert host.call("remove_row", table=1, row=1)["reason"] == "other_table"
    host.do("show_table", table=1)
    assert len(host.do("table")["rows"]) == ROWS_PER_TABLE
    host.do("remove_table", table=1)
    assert host.do("table")["others"] == []


def test_undo_brings_a_lessons_table_back_and_a_new_title_leaves_it(host):
    host.do("add_rows", spec={"title": "Playground", "columns": [{"name": "x"}]}, rows=[{}])
    host.do("edit", edits=[{"op": "update_world", "fields": {"title": "Monday"}}])
    host.do("undo")
    assert len(host.do("table")["rows"]) == 1
    host.do("open_lesson", name="pendulum")
    host.do("add_rows", rows=[{}, {}])
    host.do("open_lesson", name="ramp")
    host.do("undo")
    assert len(host.do("table")["rows"]) == 2


def test_a_row_never_pairs_a_slider_with_readings_from_before_it_moved(server):
    host = server.host(server.create_room(preset="ramp"))
    columns = [{"name": "mu", "parameter": "friction"}, {"name": "t", "reading": "stopwatch"}]
    host.do("set_table", spec={"columns": columns})
    for friction in (0.1, 0.2):
        host.do("reset")
        host.do("edit", edits=[{"op": "set_parameter", "name": "friction", "value": friction}])
        host.do("step", steps=5)
        host.do("take_row", readings={"stopwatch": 1})
    host.do("edit", edits=[{"op": "set_parameter", "name": "friction", "value": 0.3}])
    assert host.call("take_row", readings={"stopwatch": 1})["reason"] == "retuned"


def test_a_table_gives_no_hidden_value_away_even_to_its_host(server):
    host = server.host(server.create_room(preset="planet-x"))
    host.do("step", steps=5)
    spec = host.do("table")["spec"]
    rows = [{"values": {"L": n, "T": n}} for n in (1, 2)]
    host.do("add_rows", rows=rows, spec=spec | {"plot": spec["plot"] | {"theory": True}})
    theory = host.do("table")["theory"]
    assert (theory["curve"], theory["problem"]["reason"]) == ([], "unknown_in_theory")
    for source in ({"parameter": "g"}, {"measure": {"body": "bob", "quantity": "weight"}}):
        host.do("set_table", spec={"columns": [{"name": "secret", **source}]})
        assert host.call("take_row")["reason"] in {"no_reading", "withheld_reading"}


def test_a_rewritten_table_shows_at_once_and_the_rows_of_the_old_one_are_kept(host):
    def write(**lesson):
        host.do("edit", edits=[{"op": "update_world", "fields": {"lesson": lesson}}])
        return host.do("table")

    write(table={"columns": [{"name": "a"}]})
    host.do("add_rows", rows=[{"values": {"a": 1}}])
    spec = write(table={"columns": [{"name": "a"}]}, text="More")["spec"]
    assert len(write(table=spec)["rows"]) == 1
    table = write(table={"columns": [{"name": "b"}]})
    assert (table["spec"]["columns"][0]["name"], table["others"][0]["rows"]) == ("b", 1)


def test_coarse_readings_on_a_line_take_their_uncertainty_from_the_resolution(server):
    lesson = {"instruments": {"stopwatch": {"resolution": 0.1}}}
    host = server.host(server.create_room(scene={"paused": True, "lesson": lesson}))
    columns = [
        {"name": "n"},
        {"name": "t", "reading": "stopwatch"},
        {"name": "u", "formula": "3*t"},
    ]
    host.do("set_table", spec={"columns": columns, "plot": {"x": "n", "y": "u", "fit": "line"}})
    for n in (1, 2, 3):
        host.do("take_row", readings={"stopwatch": n / 2})
        host.do("update_row", row=n, values={"n": n})
    gradient = host.do("table")["fits"][0]["terms"][0]
    # A rounding error of 0.3 over √12, over the root of the sum of (n - 2)².
    assert gradient["uncertainty"] == pytest.approx(0.3 / math.sqrt(12) / math.sqrt(2))
