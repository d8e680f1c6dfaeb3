"""Requests to measure that are left standing."""

from gustlab_server.limits import WATCHES_PER_SOCKET

PLACE = {"type": "series", "channels": [{"body": "light", "quantity": "x"}]}


def answer(client, watch=1):
    return client.wait("watched", lambda message: message["id"] == watch)["reply"]


def test_a_watched_series_comes_piece_by_piece_and_begins_anew_at_a_reset(host, pupil):
    host.do("edit", edits=[{"op": "update_body", "id": "light", "fields": {"velocity": [6, 0]}}])
    pupil.do("watch", id=1, request=PLACE, period_ms=60)
    first = answer(pupil)
    assert (first["restart"], first["first_tick"]) == (True, 0)
    values = first["values"][0]
    while len(values) < len(first["values"][0]) + 20:
        reply = answer(pupil)
        assert (reply["restart"], reply["first_tick"]) == (False, len(values))
        values = values + reply["values"][0]
    assert values == host.do("series", channels=PLACE["channels"])["values"][0][: len(values)]
    assert values[-1] > values[0]

    host.do("reset")
    anew = pupil.wait("watched", lambda message: message["reply"]["restart"])["reply"]
    assert (anew["first_tick"], anew["values"][0][0]) == (0, 20)


def test_a_paused_room_answers_once_for_each_change_and_after_its_frame(host):
    host.do("pause")
    host.do("reset")
    host.do("watch", id=1, request={"type": "readout", "bodies": ["light"]})
    assert answer(host)["tick"] == 0
    for _ in range(3):  # faster than the period
        host.do("step")
    host.wait("watched", lambda message: message["reply"]["tick"] == 3)
    assert host.state["frame"]["tick"] == 3

    host.frame()
    host.frame()
    host.do("watch", id=2, request={"type": "hits"})
    assert host.wait("watched")["id"] == 2


def test_an_ended_watch_says_no_more(host):
    for watch in (1, 2):
        host.do("watch", id=watch, request=PLACE, period_ms=60)
    answer(host, 1)
    host.do("watch", id=1, request=None)
    tick = host.frame()["tick"]
    host.wait("watched", lambda message: message["reply"]["first_tick"] > tick)
    assert {host.wait("watched")["id"] for _ in range(4)} == {2}


def test_a_watch_is_censored_from_the_moment_that_its_reading_is_withheld(host, pupil):
    pupil.do("watch", id=1, request={"type": "readout", "bodies": ["light"]})
    assert answer(pupil)["bodies"][0]["values"]["x"] == 20
    host.do("edit", edits=[{"op": "update_world", "fields": {"lesson": {"readouts": ["y"]}}}])
    hidden = pupil.wait("watched", lambda m: m["reply"]["bodies"][0]["values"]["x"] is None)
    assert hidden["reply"]["bodies"][0]["values"]["y"] == 30


def test_a_slow_request_and_a_large_world_are_answered_too(server, space):
    discs = [
        {"shape": "disc", "radius": 0.1, "position": [50 + n % 30, 10 + n // 30]}
        for n in range(450)
    ]
    host = server.host(server.create_room(scene=space | {"bodies": space["bodies"] + discs}))
    host.do("watch", id=1, request=PLACE)
    host.do("watch", id=2, request={"type": "measure", "measures": PLACE["channels"]})
    assert set(answer(host, 1)["values"][0]) == {20}
    host.wait("watched", lambda m: m["id"] == 2 and m["reply"]["results"][0]["value"] == 20)


def test_only_measuring_can_be_watched_and_only_so_much(pupil):
    assert pupil.refused("watch", id=1, request={"type": "reset"}) == "invalid"
    for watch in range(WATCHES_PER_SOCKET):
        pupil.do("watch", id=watch, request=PLACE)
    assert pupil.refused("watch", id=99, request=PLACE) == "full"
    pupil.do("watch", id=0, request={"type": "hits"})
