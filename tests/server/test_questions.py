"""Asking the class."""

import base64
import csv
import io

import openpyxl
import pytest


def asked(client, predicate=lambda question: True):
    return client.wait("question", lambda m: m["question"] and predicate(m["question"]))["question"]


def test_answers_stay_private_until_the_reveal(server, room, host, pupil):
    other = server.join(room["code"], "phone")
    host.do("ask", text="How fast?", unit="m/s")
    number = asked(pupil)["id"]
    pupil.do("answer", question=number, value=1)
    pupil.do("answer", question=number, value=7.25)
    other.do("answer", question=number, value=3.5)
    assert asked(host, lambda question: question["answered"] == 2)["results"] is None
    pupil.until(lambda: pupil.state["you"]["answer"] == 7.25)
    assert "7.25" not in str([host.state, other.state])

    host.do("reveal", measured=4)
    results = asked(other, lambda question: question["revealed"])["results"]
    assert results == dict.fromkeys(("counts", "expected", "note")) | {
        "values": [3.5, 7.25],
        "measured": 4,
    }
    assert pupil.refused("answer", question=number, value=4) == "forbidden"
    host.do("dismiss")
    pupil.until(lambda: pupil.state["question"]["question"] is None)


def test_a_choice_takes_only_its_indices(host, pupil):
    assert host.refused("reveal") == "not_found"
    assert host.refused("ask", text="Which?", choices=["Only one"]) == "invalid"
    host.do("ask", text="Which?", choices=["Light", "Heavy"])
    for value in (2, -1, 0.5):
        assert pupil.refused("answer", question=1, value=value) == "invalid"
        assert host.refused("reveal", measured=value) == "invalid"
    assert pupil.refused("answer", question=9, value=0) == "forbidden"
    pupil.do("answer", question=1, value=1)
    host.do("reveal")
    assert asked(host, lambda question: question["revealed"])["results"]["counts"] == [0, 1]


def test_a_lessons_question_is_revealed_beside_the_measured_value(server):
    question = {"text": "How fast?", "unit": "m/s", "measure": {"body": "b", "quantity": "speed"}}
    ball = {"id": "b", "shape": "disc", "radius": 0.1, "position": [8, 8]}
    scene = {"paused": True, "bodies": [ball], "lesson": {"class_questions": [question]}}
    room = server.create_room(scene=scene)
    host, pupil = server.host(room), server.join(room["code"], "phone")
    assert pupil.state["scene"]["lesson"] is None
    assert host.refused("ask_lesson", index=1) == "not_found"
    host.do("ask_lesson", index=0)
    host.do("step", steps=30)
    host.do("reveal")
    results = asked(pupil, lambda question: question["revealed"])["results"]
    assert results["measured"] == pytest.approx(9.81 / 2)


def test_the_expected_answer_follows_the_sliders_and_stays_with_its_measured_one(server):
    measure = {"body": "b", "quantity": "speed"}
    questions = [
        {"text": "How fast?", "expected": "g*wait", "measure": measure},
        {"text": "What is it?", "expected": "secret*wait"},
    ]
    scene = {
        "paused": True,
        "bodies": [{"id": "b", "shape": "disc", "radius": 0.1, "position": [8, 8]}],
        "parameters": [
            {"name": "wait", "value": 1, "min": 0, "max": 2},
            {"name": "secret", "value": 7.75, "min": 0, "max": 9, "hidden": True},
        ],
        "lesson": {"class_questions": questions},
    }
    room = server.create_room(scene=scene)
    host, pupil = server.host(room), server.join(room["code"], "phone")

    def revealed_at(wait, steps=0):
        host.do("reset")
        host.do("edit", edits=[{"op": "set_parameter", "name": "wait", "value": wait}])
        if steps:
            host.do("step", steps=steps)
        host.do("reveal")
        results = host.do("past_questions")["questions"][0]["results"]
        return results["measured"], results["expected"]

    host.do("ask_lesson", index=0)
    assert revealed_at(2) == (None, 19.62)
    assert revealed_at(0.5, steps=30) == pytest.approx((4.905, 4.905))
    assert revealed_at(1) == pytest.approx((4.905, 4.905))

    host.do("ask_lesson", index=1)
    pupil.do("answer", question=2, value=1)
    asked(pupil, lambda question: question["id"] == 2)
    assert "7.75" not in str(pupil.state)
    assert revealed_at(2) == (None, 15.5)
    assert host.do("export_answers")["text"].endswith(",15.5\r\n")


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ("open_lesson", {"name": "ramp"}),
        ("open_scene", {"scene": {}}),
        ("edit", {"edits": [{"op": "update_world", "fields": {"lesson": None}}]}),
        ("undo", {}),
    ],
)
def test_a_lessons_question_ends_with_its_lesson_and_keeps_its_answers(host, pupil, change, fields):
    host.do("open_lesson", name="pendulum")
    host.do("ask_lesson", index=0)
    question = asked(pupil)
    pupil.do("answer", question=question["id"], value=1)

    host.do(change, **fields)

    pupil.until(lambda: pupil.state["question"]["question"] is None)
    assert host.refused("reveal") == "not_found"
    _, row = csv.reader(io.StringIO(host.do("export_answers")["text"]))
    assert row[1:3] == [question["text"], pupil.state["you"]["name"]]


def test_a_question_outlasts_work_on_its_lesson_and_the_hosts_own_outlasts_a_change(host, pupil):
    host.do("open_lesson", name="pendulum")
    host.do("ask_lesson", index=0)
    host.do("rules", allow={"edit": True})
    pupil.do("edit", edits=[{"op": "update_world", "fields": {"lesson": {"summary": "Mine"}}}])
    host.do("step", steps=5)
    host.do("set_start")
    host.do("reset")
    host.do("open_lesson", name="pendulum")
    assert pupil.call("answer", question=1, value=1)["type"] == "done"

    host.do("ask", text="What will the next one show?", choices=["Sliding", "Sticking"])
    host.do("open_lesson", name="ramp")
    assert pupil.call("answer", question=2, value=1)["type"] == "done"


def test_answers_export_with_text_kept_as_text(host, pupil):
    host.do("ask", text="=1+1; really?", unit="m")
    pupil.do("answer", question=1, value=-1.5)
    host.do("reveal", measured=2.5)
    host.do("ask", text="Which?", choices=["@home", "Away"])
    pupil.do("answer", question=2, value=0)

    text = host.do("export_answers", decimal_comma=True)["text"]
    name = pupil.state["you"]["name"]
    assert list(csv.reader(io.StringIO(text), delimiter=";"))[1:] == [
        ["1", "'=1+1; really?", name, "-1,5", "m", "2,5"],
        ["2", "Which?", name, "'@home", "", ""],
    ]


def test_a_workbook_keeps_text_unchanged_and_drops_rounding_noise(host, pupil):
    texts = ["-9.8 m/s²", "1/2", "=1+1", "007", "<r><t>x</t></r>", "https://example.org"]
    for index, _ in enumerate(texts):
        host.do("ask", text="Which?", choices=texts)
        pupil.do("answer", question=index + 1, value=index)
    host.do("ask", text="How far?")
    pupil.do("answer", question=7, value=-1.5)
    host.do("reveal", measured=1.9199999999999693)

    file = host.do("export_answers", format="xlsx")
    _, *rows = openpyxl.load_workbook(io.BytesIO(base64.b64decode(file["base64"]))).active
    assert [(row[3].value, row[3].data_type) for row in rows[:-1]] == [(t, "s") for t in texts]
    assert (rows[-1][3].value, rows[-1][5].value) == (-1.5, 1.92)
    assert host.do("export_answers")["text"].endswith(",1.92\r\n")


def test_a_typed_answer_waits_with_the_hosts_and_a_past_question_returns(server, room, host, pupil):
    display = server.join(room["code"], host_key=room["host_key"], display=True)
    host.do("ask", text="How far?")
    pupil.do("answer", question=1, value=3)
    host.do("set_right_answer", question=1, value=4.125)
    host.do("ask", text="How fast?")
    for client in (pupil, display):
        asked(client, lambda question: question["id"] == 2)
    assert [past["id"] for past in host.do("past_questions")["questions"]] == [2, 1]
    assert host.refused("show_question", question=3) == "not_found"
    host.do("show_question", question=1)
    for client in (pupil, display):
        asked(client, lambda question: question["id"] == 1)
        assert "4.125" not in str(client.state)

    server.kill()
    host = server.start().host(room)
    assert host.state["you"]["right_answer"] == 4.125
    host.do("reveal")
    results = asked(host, lambda question: question["revealed"])["results"]
    assert (results["values"], results["measured"]) == ([3], 4.125)
    host.do("ask", text="And now?")
    assert asked(host, lambda question: not question["revealed"])["id"] == 3


def test_a_revealed_value_outlasts_a_reset_and_another_lesson(server):
    host = server.host(server.create_room(preset="ramp"))
    host.do("ask_lesson", index=0)
    host.do("step", steps=60)
    host.do("reveal")
    revealed = host.do("past_questions")["questions"]
    assert revealed[0]["results"]["measured"] > 0
    host.do("reset")
    assert host.call("reveal", again=True)["reason"] == "nothing_measured"
    host.do("reveal")
    block = {"id": "block", "shape": "disc", "radius": 0.5, "position": [8, 8]}
    host.do("open_scene", scene={"bodies": [block], "paused": True})
    host.do("step", steps=60)
    host.do("show_question", question=1)
    host.do("reveal")
    assert host.do("past_questions")["questions"] == revealed
