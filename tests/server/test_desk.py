"""A desk: who may use it, its links, the passphrase, and moving things on and off it."""

import json
import random

import pytest

from gustlab_server import limits, network
from gustlab_server.api import desks as routes
from tests.server.examples import DESK_REQUESTS, PACKED_ROOM
from tests.server.test_bad_input import mutate
from tests.support.desk import Desk
from tests.support.homework import SWING
from tests.support.server import as_host_of, patched

QUESTION = {"text": "Which lands first?", "choices": ["Light", "Heavy", "Both"], "correct": 2}
LESSON = {"title": "Drop", "paused": True, "lesson": {"class_questions": [QUESTION]}}


@pytest.fixture
def desk(server):
    return Desk(server)


def questions_in(server, room):
    return server.scene(room["code"], room["host_key"])["lesson"]["class_questions"]


def test_every_route_needs_the_key_of_the_desk_that_has_the_thing(server, desk):
    listed = {path.format("{thing_id}") for _, path, _ in DESK_REQUESTS} | {"/api/desks"}
    assert listed == {route.path for route in routes.router.routes}
    ids = [desk.start_room()["code"], desk.save(LESSON)]
    before, stranger = desk.things(), Desk(server)
    forged = [desk.key[:10] + stranger.key[10:], desk.key[:10], "", desk.key.upper()]
    for method, template, body in DESK_REQUESTS:
        for path in {template.format(thing) for thing in ids}:
            assert server.http.request(method, path, json=body).status_code == 403
            for key in forged:
                response = server.http.request(
                    method, path, json=body, headers={"Gustlab-Desk": key}
                )
                assert response.json()["reason"] == "no_such_desk"
            response = stranger.request(method, path, json=body)
            assert response.status_code == 404 if "{}" in template else response.is_success
    assert desk.things() == before
    assert not stranger.things().keys() & before.keys()
    assert not stranger.join(ids[0]).state["you"]["host"]
    path = f"/api/rooms/{ids[0]}/key"
    assert stranger.request("POST", path).status_code == server.http.post(path).status_code == 403
    assert server.join(ids[0], **desk.request("POST", path).json()).state["you"]["host"]


def test_fuzzed_requests_get_no_500_and_leave_rooms_that_work(server, desk):
    rng = random.Random(2)
    ids = [desk.start_room()["code"], desk.save({}), "%00", "desk:" + desk.key[:10], "x" * 3000]
    with_room = [("POST", "/api/desk/things", PACKED_ROOM)] * 10
    for method, template, body in (DESK_REQUESTS + with_room) * 12:
        content = None if body is None else json.dumps(mutate(body, rng))
        response = desk.request(method, template.format(rng.choice(ids)), content=content)
        assert response.status_code < 500, (template, content, response.text)
    for thing in desk.things().values():
        desk.get(f"/things/{thing['id']}")
        if thing["kind"] == "room" and not thing["deleted"]:
            host = desk.join(thing["id"])
            host.do("export_answers")
            host.close()


def test_a_saved_scene_has_one_link_which_only_its_desk_gets_answers_from(server, desk):
    saved = desk.save(LESSON, " 9B: free fall ")
    assert desk.save(LESSON, "9B: free fall") == saved
    handed_out = server.http.get(f"/api/scenes/{saved}").json()
    assert (handed_out["title"], handed_out["lesson"]["class_questions"]) == ("9B: free fall", [])
    assert not questions_in(server, server.create_room(saved=saved))
    pupil = Desk(server)
    copy = pupil.start_room(saved=saved)
    assert "Heavy" not in str(pupil.get(f"/things/{copy['code']}"))
    assert pupil.do("/adopt", things=[{"id": saved}]) == {"moved": []}
    assert questions_in(server, desk.start_room(saved=saved))[0]["correct"] == 2

    assert desk.refused(f"/things/{saved}/erase") == "not_deleted"
    for deleted, status in [(True, 404), (False, 200)]:
        desk.do(f"/things/{saved}", deleted=deleted)
        for path in (f"/s/{saved}", f"/api/scenes/{saved}", f"/api/scenes/{saved}/links"):
            assert server.http.get(path).status_code == status


def test_a_pupils_desk_gives_no_hidden_value_away(server, desk, space):
    secret = {"name": "m", "value": 3.217, "min": 1, "max": 5, "hidden": True}
    scene = space | {
        "parameters": [secret],
        "bindings": [{"body": "light", "field": "mass", "value": "m"}],
    }
    saved, pupil = desk.save(scene), Desk(server)
    assert "3.217" in str(desk.get(f"/things/{saved}"))
    ownerless = server.http.post("/api/scenes", json={"scene": scene}).json()["id"]
    pupil.do("/adopt", things=[{"id": ownerless}])
    pupil.start_room(saved=saved)
    assert len(pupil.things()) == 2
    for thing in pupil.things():
        assert "3.217" not in str(pupil.get(f"/things/{thing}/scene"))
        assert pupil.request("GET", f"/api/desk/things/{thing}").json()["reason"] == "hidden_values"


def test_a_desk_is_asked_for_each_passphrase_once(start_server, tmp_path):
    server = start_server("--passphrase", "blue sock", data=tmp_path)
    teacher, pupil = Desk(server), Desk(server)
    saved = teacher.save(LESSON)

    def start(desk, **wish):
        answer = desk.request("POST", "/api/rooms", json=wish).json()
        if "reason" in answer:
            return answer["reason"]
        return "personal" if desk.join(answer["code"]).state["room"]["personal"] else "class"

    assert start(teacher, saved=saved) == "no_passphrase"
    assert start(teacher, saved=saved, personal=True) == start(pupil, saved=saved) == "personal"
    assert start(teacher, passphrase="red sock") == "wrong_passphrase"
    assert (
        start(teacher) == start(pupil) == pupil.refused("/things", **PACKED_ROOM) == "no_passphrase"
    )
    assert start(teacher, passphrase="blue sock") == "class"
    assert start(teacher) == start(teacher, saved=saved) == "class"
    assert start(Desk(server, passphrase="blue sock")) == "class"
    assert start(pupil) == "no_passphrase"

    def is_teacher(room):
        lesson = server.http.get("/api/presets/galileo", headers=as_host_of(room)).json()["lesson"]
        return bool(lesson["class_questions"])

    room = teacher.start_room()
    assert is_teacher(room)
    server.stop()
    teacher.server = server = start_server("--passphrase", "green sock", data=tmp_path)
    teacher.replace_link()  # while the room sleeps
    assert not is_teacher(room)
    assert not server.host(room).state["you"]["host"]
    assert start(teacher) == "no_passphrase"


def test_only_its_maker_moves_a_room_onto_a_desk(server, desk):
    room = server.create_room(scene=LESSON)
    host, helper = server.host(room), server.join(room["code"])
    host.do("make_host", person=helper.id, keep=True)
    lent = helper.wait("host_key")["host_key"]
    link = server.http.post("/api/scenes", json={"scene": LESSON}).json()["with_questions"]["id"]
    things = [{"id": room["code"], "host_key": room["host_key"]}, {"id": link, "name": "At 2 s"}]

    other = Desk(server)
    for key in (lent, "wrong"):
        assert not other.do("/adopt", things=[{"id": room["code"], "host_key": key}])["moved"]
    for _ in range(2):
        assert desk.do("/adopt", things=things)["moved"] == [room["code"], link]
    assert not other.do("/adopt", things=things[:1])["moved"]
    scene, _ = desk.things().values()
    assert scene["name"] == "At 2 s"
    assert questions_in(server, desk.start_room(saved=scene["id"]))
    assert server.http.get(f"/api/scenes/{link}").json()["lesson"]["class_questions"]


def test_things_move_to_another_desk_whole_and_once(server, desk, space):
    room = desk.start_room(scene=space | LESSON | {"gravity": [0, -1]})
    host, pupil = server.host(room), server.join(room["code"], "phone")
    host.do("step", steps=30)
    host.do("ask_lesson", index=0)
    pupil.do("answer", question=1, value=1)
    host.do("rules", locked=True, quota=3)
    host.do("add_rows", spec={"columns": [{"name": "x"}]}, rows=[{"values": {"x": 4}}])
    desk.do(f"/things/{room['code']}", name="9B")
    desk.do(f"/things/{desk.save(LESSON, 'Old')}", deleted=True)
    packed = [desk.get(f"/things/{thing}") for thing in desk.things()]
    assert not any(secret in str(packed) for secret in (desk.key, room["host_key"], pupil.seat))

    other = Desk(server)
    for target, added in [(desk, False), (other, True), (other, False)]:
        assert [target.do("/things", **thing)["added"] for thing in packed] == [added] * 2
    again = [other.get(f"/things/{thing}") for thing in other.things()]
    assert [thing | {"id": 0} for thing in again] == [thing | {"id": 0} for thing in packed]
    code = again[1]["id"]
    moved = other.join(code)
    for export in ("export_answers", "export_table"):
        assert moved.do(export)["text"] == host.do(export)["text"]
    assert (moved.state["frame"]["tick"], moved.state["you"]["answer"]) == (30, None)
    assert server.connect(code).hello().closed() == 4005

    host.do("step", steps=1)
    assert other.do("/things", **desk.get(f"/things/{room['code']}"))["added"]
    broken = packed[1] | {"id": None, "entries": packed[1]["entries"][1:]}
    assert other.refused("/things", **broken) == "broken_entries"


def test_a_thing_that_is_larger_than_any_scene_moves_too(start_server):
    server = start_server(env={"GUSTLAB_PASSPHRASE": "staff"})
    poll, answer = PACKED_ROOM["entries"][:2]
    polls = [poll | {"id": n, "question": {"text": "Why?", "in_words": True}} for n in range(1, 21)]
    said = answer | {"text": "語" * limits.ANSWER_LENGTH}
    answers = [said | {"poll": one["id"], "person": n} for one in polls for n in range(1, 301)]
    room = PACKED_ROOM | {"personal": True, "entries": polls + answers}
    assert len(json.dumps(room, ensure_ascii=False).encode()) > limits.EDITOR_MESSAGE_BYTES
    assert Desk(server).refused("/things", **room) == "no_passphrase"
    desk = Desk(server, passphrase="staff")
    thing = desk.do("/things", **room)["thing"]["id"]
    assert len(desk.get(f"/things/{thing}")["entries"]) == len(room["entries"])


def test_an_import_waits_for_its_allowance_and_what_is_there_already_costs_no_space(start_server):
    scarce = """
from gustlab_server import limits
limits.CREATIONS, limits.BYTES_PER_CREATION = limits.Rate(2, 20), 200
"""
    desk = Desk(start_server(command=patched(scarce)))

    def assignment(name, text):
        works = [
            {"name": f"P{n}", "answers": {"4": {"text": text()}}, "changed": 1} for n in range(200)
        ]
        return {"kind": "assignment", "id": name, "name": name, "scene": SWING, "works": works}

    noise = random.Random(1)
    things = [assignment("a", lambda: "a" * 1000), assignment("b", lambda: "b" * 1000)]
    things.append(assignment("c", lambda: noise.randbytes(2000).hex()))
    assert [desk.do("/things", **thing)["added"] for thing in things] == [True] * 3
    assert desk.refused("/things", **assignment("d", lambda: "d")) == "too_many_creations"
    assert [desk.do("/things", **thing)["added"] for thing in things] == [False] * 3


def test_a_desk_has_limits_which_stop_no_lesson(start_server):
    small = """
from gustlab_server import limits
limits.THINGS_PER_DESK, limits.DESK_REQUESTS = 2, limits.Rate(9, 0.001)
"""
    desk = Desk(start_server(command=patched(small)))
    ids = [desk.save({}, name) for name in "ab"]
    assert desk.refused("/scenes", scene={}, name="c") == "desk_full"
    assert desk.refused(f"/things/{ids[0]}", name="x" * (limits.NAME_LENGTH + 1)) == "too_long"
    assert desk.server.host(desk.start_room()).state["you"]["host"]
    assert sorted(desk.things()) == sorted(ids)
    assert [desk.request("GET", "/api/desk").status_code for _ in range(5)][-1] == 429


@pytest.mark.parametrize(
    "untidy", ["{}.", "{}%20", "%20{}", "{}).", "{}/", "{}%C2%A0", "{}%E2%80%8B%0A", "{}/."]
)
def test_a_link_with_stray_signs_works(server, desk, untidy):
    for start, name in [("/r/", desk.start_room()["code"]), ("/s/", desk.save({}))]:
        page = server.http.get(start + untidy.format(name), follow_redirects=True)
        assert (page.status_code, page.url.path) == (200, start + name)
        page = server.http.get(f"{start}{name}?embed=1&length=1.5.%20", follow_redirects=True)
        assert page.url.query == b"embed=1&length=1.5"
    assert server.http.get("/%20.").headers["location"] == "/"


def test_only_a_public_name_or_address_works_from_home():
    inside = ["192.168.1.4", "100.64.0.1", "fe80::1", "localhost", "laptop", "Anna.local", "a.lan."]
    assert not any(map(network.is_on_internet, inside))
    assert all(map(network.is_on_internet, ["lab.example.org", "8.8.8.8", "2a00:1450::1"]))
