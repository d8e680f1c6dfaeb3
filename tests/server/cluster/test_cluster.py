"""Two nodes, Redis and nginx, in health and in failure."""

import signal
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from gustlab import STEPS_PER_SECOND
from gustlab_server.store.redis import LEASE_SECONDS
from tests.support.disk import full_disk
from tests.support.experiment import Experimenter
from tests.support.scenes import gas
from tests.support.waiting import eventually

pytestmark = pytest.mark.cluster

PAGE_RETRY_SECONDS = 2  # the longest pause between a page's attempts to reconnect


def start_lesson(cluster):
    """A room that has run for longer than a crash may cost, with its host and one pupil."""
    room = cluster.front.create_room(scene=gas(9))
    host, pupil = cluster.front.host(room), cluster.front.join(room["code"], "phone")
    host.frame(lambda frame: frame["tick"] > 3 * STEPS_PER_SECOND)
    return room, host, pupil


def checkpoint(cluster, code):
    return zlib.decompress(cluster.redis.call("HGET", f"gustlab:room:{code}", "document"))


def test_new_rooms_spread_and_every_request_finds_its_room(cluster):
    front = cluster.front
    codes = [front.create_room(scene=gas(4))["code"] for _ in range(10)]

    assert min(Counter(map(cluster.holder, codes))[node] for node in cluster.nodes) >= 3
    for code in codes:
        assert front.join(code.lower()).welcome["join_url"] == f"{front.url}/r/{code}"
        assert len(front.scene(code.lower())["bodies"]) == 4
        assert front.http.get(f"/r/{code}").status_code == 200
        assert cluster.epoch(code) == 1


def test_a_classs_copies_spread_over_the_nodes(cluster):
    front = cluster.front
    code = front.create_room(scene=gas(4))["code"]
    copies = [front.join(code, "phone").do("copy") for _ in range(10)]
    for copy in copies:
        assert len(front.host(copy).frame()["bodies"]) == 4 * 4

    holders = Counter(cluster.holder(copy["code"]) for copy in copies)
    assert min(holders[node] for node in cluster.nodes) >= 2


def test_points_come_from_other_nodes_and_outlast_the_classs_node(cluster):
    room = cluster.front.create_room(preset="pendulum")
    code, host = room["code"], cluster.front.host(room)
    host.do("start_experiment")
    pupils = [Experimenter(cluster.front, code).run() for _ in range(6)]
    for pupil in pupils:
        pupil.send()
    holder, rows = cluster.holder(code), pupils[0].rows()
    assert cluster.other_than(holder) in {cluster.holder(pupil.copy["code"]) for pupil in pupils}
    holder.kill()

    after = cluster.rejoin(code, "phone", seat=pupils[0].client.seat).do("table")["rows"]
    assert len(after) == 6
    assert [row for row in after if row["point"]["mine"]] == rows


def test_refusals_are_those_of_a_single_server_and_the_look_up_is_private(cluster):
    front = cluster.front

    assert front.http.get("/api/rooms/ZZZZZ/scene").json()["code"] == "not_found"
    assert front.connect("ZZZZZ").hello().closed() == 4004
    assert front.http.post("/api/rooms", content=b" " * 10**7).json()["code"] == "too_large"
    for path in ["/internal/node", "/%69nternal/node", "/static/../internal/node"]:
        response = front.http.get(path)
        assert (response.status_code, response.headers.get("Gustlab-Node")) == (404, None)


def test_after_kill_9_the_class_is_back_on_the_other_node_within_10_s(cluster):
    room, host, pupil = start_lesson(cluster)
    code, owner = room["code"], cluster.holder(room["code"])
    survivor = cluster.other_than(owner)

    owner.kill()
    # The wait is the rest of the lease and a page's pause, however slow this machine is.
    assert cluster.redis.call("PTTL", f"gustlab:lease:{code}") / 1000 + PAGE_RETRY_SECONDS < 10
    host.closed()
    # Meanwhile pages load and rooms are made, although the dead node is still listed.
    assert cluster.front.http.get(f"/r/{code}").status_code == 200
    fresh = [cluster.front.create_room(scene=gas(1))["code"] for _ in range(4)]
    assert list(map(cluster.holder, fresh)) == [survivor] * 4
    too_early = cluster.front.connect(code).hello("phone")
    too_early.until(lambda: too_early.frames or too_early.socket.close_code)
    eventually(lambda: cluster.holder(code) is not owner, "the lease to run out")
    host_again = cluster.front.join(code, host_key=room["host_key"], seat=host.seat)
    pupil_again = cluster.front.join(code, "phone", seat=pupil.seat)

    assert cluster.holder(code) is survivor
    assert host.state["frame"]["tick"] - host_again.wait("frame")["tick"] <= 2 * STEPS_PER_SECOND
    assert pupil_again.welcome["you"] == pupil.welcome["you"]
    host_again.do("rules", frozen=True)
    assert pupil_again.refused("rules", frozen=False) == "forbidden"


def test_an_owner_frozen_past_its_lease_wakes_up_and_writes_nothing(cluster):
    room = cluster.front.create_room(scene=gas(9))
    code, frozen = room["code"], cluster.holder(room["code"])
    stranded = cluster.front.host(room)

    frozen.process.send_signal(signal.SIGSTOP)
    stranded.send("spawn", shape="disc", id="from-the-old-owner", ref=1)
    eventually(lambda: cluster.holder(code) is None, "the lease to run out")
    host = cluster.rejoin(code, host_key=room["host_key"])
    host.do("spawn", shape="disc", id="from-the-new-owner")
    eventually(lambda: b"from-the-new-owner" in checkpoint(cluster, code), "a checkpoint")
    last_tick = stranded.state["frame"]["tick"]
    frozen.process.send_signal(signal.SIGCONT)

    assert stranded.closed() < 4000  # a code upon which pages reconnect
    assert stranded.state["frame"]["tick"] == last_tick
    assert "spawned" not in stranded.state
    assert frozen.http.get(f"/api/rooms/{code}/scene").status_code == 503
    frozen.stop()  # its last chance to write
    assert b"from-the-old-owner" not in checkpoint(cluster, code)
    assert (cluster.holder(code), cluster.epoch(code)) == (cluster.other_than(frozen), 2)
    assert host.frame()["tick"] > last_tick - 2 * STEPS_PER_SECOND


def test_a_node_asked_to_stop_hands_over_and_loses_nothing(cluster):
    room = cluster.front.create_room(scene=gas(9))
    code, leaving = room["code"], cluster.holder(room["code"])
    host = cluster.front.host(room)
    host.do("spawn", shape="box", id="last-moment")

    leaving.stop()

    assert cluster.holder(code) is None  # released, rather than left to run out
    host.closed()
    host_again = cluster.rejoin(code, host_key=room["host_key"])
    assert host_again.wait("frame")["tick"] >= host.state["frame"]["tick"]
    assert "last-moment" in host_again.bodies
    assert cluster.holder(code) is cluster.other_than(leaving)


def test_simultaneous_first_joins_make_one_world(cluster):
    leaving = cluster.nodes[0]
    direct, proxied = ([leaving.create_room(scene=gas(4))["code"] for _ in range(4)] for _ in "ab")
    leaving.restart()

    with ThreadPoolExecutor(8) as pool:
        for code in direct:
            # Past nginx, which would have prevented the race.
            clients = list(pool.map(lambda node, code=code: node.connect(code), cluster.nodes * 4))
            for client in clients:
                client.hello()
            for client in clients:
                client.until(lambda client=client: client.frames or client.socket.close_code)
            winners = [cluster.holder(code) is node for node in cluster.nodes * 4]
            assert [client.frames > 0 for client in clients] == winners
            assert cluster.epoch(code) == 2
        for code in proxied:
            clients = list(pool.map(cluster.front.join, [code] * 8))
            assert len({client.id for client in clients}) == 8
            assert cluster.epoch(code) == 2


def test_a_pupil_is_called_back_from_a_copy_on_another_node(cluster):
    room = cluster.front.create_room(scene=gas(4))
    code, first = room["code"], cluster.holder(room["code"])
    copy = cluster.front.join(code, "phone").do("copy")
    first.restart()
    cluster.other_than(first).scene(copy["code"])
    first.scene(code)
    pupil = cluster.front.host(copy)

    cluster.front.host(room).do("call_back")

    pupil.until(lambda: pupil.state["room"]["called_back"])
    assert cluster.holder(code) is not cluster.holder(copy["code"])


def test_a_redis_crash_loses_no_saved_scene_and_no_room(cluster):
    front = cluster.front
    room = front.create_room(scene=gas(9))
    scenes = [gas(3, seed) for seed in range(20)]
    ids = [front.http.post("/api/scenes", json={"scene": scene}).json()["id"] for scene in scenes]

    cluster.redis.kill()
    refusal = front.http.post("/api/scenes", json={"scene": gas(1)})
    cluster.redis.start()

    assert refusal.json()["code"] == "storage"
    for scene_id, scene in zip(ids, scenes, strict=True):
        loaded = front.http.get(f"/api/scenes/{scene_id}").json()
        assert loaded["bodies"][0]["velocity"] == scene["bodies"][0]["velocity"]
    assert cluster.rejoin(room["code"], host_key=room["host_key"]).welcome["you"]["host"]


@contextmanager
def redis_away(redis):
    redis.kill()
    yield
    redis.start()


@pytest.mark.parametrize(
    "outage", [redis_away, lambda redis: full_disk(redis.process.pid)], ids=["away", "full disk"]
)
def test_a_class_goes_on_from_memory_while_redis_cannot_be_written(cluster, outage):
    room = cluster.front.create_room(scene=gas(9))
    code, owner = room["code"], cluster.holder(room["code"])
    host, pupil = cluster.front.host(room), cluster.front.join(code, "phone")
    host.do("ask", text="How far?")

    with outage(cluster.redis):
        host.until(lambda: host.state["room"]["storage_error"])
        assert owner.http.get("/healthz").status_code == 503
        assert pupil.refused("answer", question=1, value=1) == "storage"
        eventually(lambda: cluster.other_than(owner).http.get("/healthz").status_code == 503)
        beyond_the_lease = host.frame()["tick"] + (LEASE_SECONDS + 1) * STEPS_PER_SECOND
        host.frame(lambda frame: frame["tick"] > beyond_the_lease)
        host.do("spawn", shape="disc", id="meanwhile")

    host.until(lambda: not host.state["room"]["storage_error"])
    pupil.do("answer", question=1, value=2)
    assert b"meanwhile" in checkpoint(cluster, code)
    owner.wait_ready()
    assert (cluster.holder(code), cluster.epoch(code)) == (owner, 1)


def test_with_every_node_down_nginx_says_so_and_logs_no_room_code(cluster):
    code = cluster.front.create_room(scene=gas(1))["code"]
    for node in cluster.nodes:
        node.stop()

    for path in ["/", f"/api/rooms/{code}/scene"]:
        response = cluster.front.http.get(path)
        assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert code not in cluster.nginx.output()
    cluster.heal()
    cluster.rejoin(code)
