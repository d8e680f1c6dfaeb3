"""A lesson's class questions, with their answers, reach hosts alone."""

import pytest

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
