"""Links, proxies, the passphrase, and the limits that an administrator can set."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from gustlab_server import limits
from gustlab_server.rate import Bucket, Buckets
from gustlab_server.settings import Settings
from tests.support.scenes import gas
from tests.support.waiting import eventually

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "lab.school.example"}


def test_links_follow_a_trusted_proxy(server, room):
    path = f"/api/rooms/{room['code']}/links"
    assert server.http.get(path).json()["reach"] == "local"
    answer = server.http.get(path, headers=FORWARDED).json()
    [link] = answer["links"]
    assert link["url"] == f"https://lab.school.example/r/{room['code']}"
    assert link["qr"].startswith("data:image/svg+xml")
    assert answer["reach"] == "public"


def test_a_hosted_server(start_server, space):
    env = {"GUSTLAB_PASSPHRASE": "größer", "GUSTLAB_PUBLIC_URL": "https://Lab.example/"}
    server = start_server(env=env)
    for body in ({}, {"passphrase": "wrong"}, {"scene": space}):
        response = server.http.post("/api/rooms", json=body)
        assert (response.status_code, response.json()["code"]) == (403, "passphrase")
    room = server.create_room(passphrase="größer")
    assert room["join_url"] == f"https://lab.example/r/{room['code']}"
    pupil = server.connect(room["code"], origin="https://lab.example").hello()
    assert server.host(pupil.do("copy")).state["room"]["personal"]

    saved = server.http.post("/api/scenes", json={"scene": space}).json()
    homework = server.create_room(saved=saved["id"])
    for _ in range(limits.DEVICES_PER_PERSONAL_ROOM - 1):
        server.join(homework["code"])
    assert server.connect(homework["code"]).hello().closed() == 4009
    assert server.host(homework).state["room"]["personal"]

    # Past the allowance, every try from the address waits its turn, and the right one gets in.
    for _ in range(int(limits.WRONG_PASSPHRASES.burst) + 1):
        assert server.http.post("/api/rooms", json={"passphrase": "x"}).status_code == 403
    assert server.create_room(passphrase="größer")
    assert "größer" not in server.output()


def test_limits_on_rooms_clients_and_bodies(start_server):
    server = start_server(
        "--max-rooms", 1, "--max-clients", 2, "--max-bodies", 4, "--trusted-proxies", "192.0.2.1"
    )
    for path in ("/api/rooms", "/api/scenes"):
        assert server.http.post(path, json={"scene": gas(5)}).status_code == 422
    room = server.http.post("/api/rooms", json={"scene": gas(4)}, headers=FORWARDED).json()
    assert room["join_url"].startswith(server.url)  # the test is not a trusted proxy here
    host, pupil = server.host(room), server.join(room["code"])
    assert host.refused("spawn", shape="disc") == "full"
    assert server.http.post("/api/rooms", json={"preset": "empty"}).json()["code"] == "full"
    assert server.connect(room["code"]).hello().closed() == 4009
    assert server.join(room["code"], seat=pupil.seat).id == pupil.id


def test_one_devices_wrong_codes_shut_out_guessing_but_not_its_school(start_server, space):
    server = start_server()
    stored, room = server.create_room(scene=space), server.create_room(scene=space)
    server.restart()
    server.host(room)
    copy = server.join(room["code"], "phone").do("copy")

    def ask(code, headers=None):
        return server.http.get(f"/api/rooms/{code}", headers=headers).status_code

    def keep_guessing():
        while not done.is_set():
            ask("ZZZZZ")

    done = threading.Event()
    with ThreadPoolExecutor(4) as pool:
        try:
            for _ in range(4):
                pool.submit(keep_guessing)
            eventually(lambda: ask("ZZZZZ") == 429)
            assert {ask(room["code"]) for _ in range(5)} == {200}
            assert server.join(room["code"], "phone").state["room"]["pupils"]
            # The allowance trickles back, so a look-up may slip through now and then.
            for hidden in (stored, copy):
                assert 429 in [ask(hidden["code"]) for _ in range(3)]
                assert ask(hidden["code"], {"X-Forwarded-For": "192.0.2.7"}) == 200
                assert server.host(hidden).state["you"]["host"]
        finally:
            done.set()


def test_a_queue_of_look_ups_bounds_both_the_guesses_and_the_wait():
    queues = Buckets(limits.LOOK_UPS_WHILE_GUESSING)
    delays = [queues.book("school", 0, limits.LONGEST_LOOK_UP) for _ in range(1000)]
    assert delays[:101] == pytest.approx([place / 50 for place in range(101)])
    assert set(delays[102:]) == {None}


def test_a_school_behind_one_address_stays_within_the_defaults():
    """Twenty classes of thirty, each pupil mistyping once and making two copies, in no time."""
    people = 20 * 31
    for rate, count in [(limits.WRONG_CODES, people), (limits.CREATIONS, 2 * people)]:
        bucket = Bucket(rate)
        assert all(bucket.take(now=0) for _ in range(count))
    defaults = Settings.model_fields
    assert defaults["max_rooms"].default >= 2 * people
    assert defaults["max_clients"].default >= 2 * people
