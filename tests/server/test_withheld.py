"""Class questions and their answers reach hosts alone, and a locked room only its members."""

import pytest

from tests.support.server import as_host_of

QUESTIONS = [
    {"text": "Which lands first?", "choices": ["Light", "Heavy", "Both"], "correct": 2},
    {"text": "How high?", "measure": {"body": "light", "quantity": "y", "offset": -0.5}},
]


@pytest.fixture
def room(server, space):
    lesson = {"formula": "v = g · t", "class_questions": QUESTIONS}
    return server.create_room(scene=space | {"paused": True, "lesson": lesson})


def fetch(server, room, query="", key=None):
    headers = {} if key is None else {"Gustlab-Host-Key": key}
    return server.http.get(f"/api/rooms/{room['code']}/scene{query}", headers=headers)


def assert_whole(scene):
    choice, number = scene["lesson"]["class_questions"]
    assert (choice["correct"], number["measure"]["offset"]) == (2, -0.5)


def assert_withheld(scene):
    assert (scene["lesson"]["formula"], scene["lesson"]["class_questions"]) == ("v = g · t", [])


@pytest.mark.parametrize("query", ["", "?at=start"])
def test_the_scene_route_gives_them_for_a_host_key(server, room, query):
    assert_withheld(fetch(server, room, query).json())
    assert_whole(fetch(server, room, query, room["host_key"]).json())
    assert fetch(server, room, query, "stale").status_code == 403


def test_a_screen_has_them_while_it_is_host(server, room, host):
    screen = server.join(room["code"])
    host.do("ask_lesson", index=0)
    screen.until(lambda: screen.state["question"]["question"])
    screen.do("readout", settings=True)
    assert_withheld(screen.state["scene"])
    assert "correct" not in str(screen.state)
    assert_whole(host.state["scene"])

    host.do("make_host", person=screen.id)
    screen.until(lambda: screen.state["scene"]["lesson"]["class_questions"])
    host.until(lambda: not host.state["scene"]["lesson"]["class_questions"])


def test_a_private_copy_has_none(server, pupil):
    copy = pupil.do("copy")
    assert_withheld(server.host(copy).state["scene"])
    assert_withheld(fetch(server, copy, "?at=start", copy["host_key"]).json())


def test_a_copy_gets_none_by_changing_its_lesson(server, pupil):
    copy = pupil.do("copy")
    own = server.host(copy)
    own.do("open_lesson", name="pendulum")
    assert own.refused("ask_lesson", index=0) == "not_found"
    lesson = fetch(server, copy, key=copy["host_key"]).json()["lesson"]
    assert (bool(lesson["question"]), lesson["class_questions"]) == (True, [])


def test_with_a_passphrase_only_a_class_host_gets_those_of_a_ready_lesson(start_server):
    server = start_server("--passphrase", "secret")
    room = server.create_room(preset="pendulum", passphrase="secret")
    copy = server.join(room["code"]).do("copy")
    saved = server.http.post("/api/scenes", json={"scene": {}}).json()
    homework = server.create_room(saved=saved["id"])
    server.host(homework).do("open_lesson", name="pendulum")

    def questions(headers):
        scene = server.http.get("/api/presets/pendulum", headers=headers).json()
        return scene["lesson"]["class_questions"]

    assert questions(as_host_of(room))
    for headers in [{}, as_host_of(copy), as_host_of(room | {"host_key": copy["host_key"]})]:
        assert questions(headers) == []
    assert server.scene(homework["code"], homework["host_key"])["lesson"]["class_questions"] == []


def test_a_locked_room_is_read_only_with_a_seat_or_a_key(server, room, host, pupil):
    removed = server.join(room["code"], "phone")
    host.do("remove_person", person=removed.id)

    def statuses(headers):
        path = f"/api/rooms/{room['code']}"
        scene = server.http.get(f"{path}/scene", headers=headers)
        record = server.http.post(
            f"{path}/csv", json={"channels": [{"quantity": "px"}]}, headers=headers
        )
        return {scene.status_code, record.status_code}

    assert statuses({}) == {200}
    host.do("rules", locked=True)
    for seat in [None, "", "made up", removed.seat]:
        assert statuses({} if seat is None else {"Gustlab-Seat": seat}) == {403}
    assert statuses({"Gustlab-Seat": pupil.seat}) == statuses(as_host_of(room)) == {200}


def test_a_saved_scene_has_a_link_without_them_and_one_with(server, room):
    scene = fetch(server, room, key=room["host_key"]).json()
    saved, again = (server.http.post("/api/scenes", json={"scene": scene}).json() for _ in range(2))
    for link, check in [(saved, assert_withheld), (saved["with_questions"], assert_whole)]:
        check(server.http.get(f"/api/scenes/{link['id']}").json())
        check(server.host(server.create_room(saved=link["id"])).state["scene"])
    # Else a pupil could save guesses until one gave the teacher's link.
    assert again["with_questions"]["id"] != saved["with_questions"]["id"]
    assert server.http.post("/api/scenes", json={"scene": {}}).json()["with_questions"] is None


@pytest.mark.parametrize("lesson", [None, {"text": "Mine", "class_questions": []}])
def test_a_pupil_who_rewrites_the_lesson_loses_none(server, room, host, pupil, lesson):
    host.do("rules", allow={"edit": True})
    pupil.do("edit", edits=[{"op": "update_world", "fields": {"lesson": lesson}}])
    scene = fetch(server, room, key=room["host_key"]).json()
    assert scene["lesson"]["text"] == (lesson and "Mine")
    assert_whole(scene)
