"""A hosted server as docker/compose.yaml runs it: behind Caddy, with a passphrase and metrics."""

import re
import ssl
from contextlib import closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.hosting.programs import ROOT, Caddy, Nginx
from tests.support.client import Client
from tests.support.ports import free_port
from tests.support.scenes import gas
from tests.support.server import Server
from tests.support.waiting import PATIENCE, eventually

PASSPHRASE = "staff room only"


@pytest.fixture
def caddy(tmp_path):
    with Caddy(tmp_path / "caddy", free_port()) as proxy:
        yield proxy


def test_a_class_runs_over_https_with_right_links_and_no_secret_in_a_log(caddy, start_server):
    server = start_server(port=caddy.upstream_port, env={"GUSTLAB_PASSPHRASE": PASSPHRASE})
    tls = ssl.create_default_context(cafile=caddy.root_certificate)
    with httpx.Client(base_url=caddy.url, verify=tls, trust_env=False, timeout=PATIENCE) as https:
        assert https.post("/api/rooms", json={}).json()["code"] == "passphrase"
        room = https.post("/api/rooms", json={"passphrase": PASSPHRASE}).json()
        code = room["code"]
        saved = https.post("/api/scenes", json={"scene": gas(2)}).json()

        assert room["join_url"] == f"{caddy.url}/r/{code}"
        assert https.get(f"/api/rooms/{code}/links").json()["links"][0]["url"] == room["join_url"]
        assert saved["url"] == f"{caddy.url}/s/{saved['id']}"
        assert https.post("/api/rooms", json={"saved": saved["id"]}).status_code == 201
        address = f"{caddy.url.replace('https', 'wss')}/ws/{code}"
        with closing(Client(address, ssl=tls, origin=caddy.url).hello("phone")) as pupil:
            assert pupil.welcome["join_url"] == room["join_url"]
            assert pupil.do("copy")["code"] != code
            server.kill()
            pupil.closed()

    for secret in [PASSPHRASE, room["host_key"], pupil.seat, code]:
        assert secret not in server.output() + caddy.output()


def test_the_manuals_nginx_block_carries_a_class(server, tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    [block] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    block = block.replace(":8000", f":{server.port}")
    with (
        Nginx(tmp_path / "nginx", [server.port] * 2, block) as nginx,
        closing(Server(tmp_path, port=nginx.port)) as front,
    ):
        room = front.create_room()
        pupil = front.connect(room["code"], origin=nginx.url).hello("phone")
        assert pupil.welcome["join_url"] == room["join_url"] == f"{nginx.url}/r/{room['code']}"
        assert front.http.post("/api/scenes/check", content="{}" + " " * 8_000_000).is_success


def test_metrics_follow_the_rooms_and_only_on_their_own_port(start_server):
    port = free_port()
    server = start_server("--metrics-port", port)

    def scrape():
        text = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        assert code not in text
        families = text_string_to_metric_families(text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    code = server.create_room(scene=gas(9))["code"]
    slow, quick = server.join(code, acks=False), server.join(code)
    quick.until(lambda: quick.frames > 30)
    slow.send("ack", seq=slow.state["frame"]["seq"])
    eventually(lambda: scrape()["gustlab_dropped_frames_total"], "the slow client to miss frames")

    metrics = scrape()
    assert (metrics["gustlab_rooms"], metrics["gustlab_clients"]) == (1, 2)
    assert metrics["gustlab_step_seconds_count"] > 0
    assert metrics["gustlab_step_seconds_sum"] > 0
    assert 0 < metrics["gustlab_real_time_share"] <= 1
    assert server.http.get("/metrics").status_code == 404
