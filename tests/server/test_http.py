"""Pages, static files and the HTTP API."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from gustlab.limits import MAX_SCENE_BYTES
from tests.support.server import patched

PHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Mobile/15E148 Safari/604.1"
TABLET = "Mozilla/5.0 (iPad; CPU OS 17_0 like Mac OS X) Mobile/15E148 Safari/604.1"


def page_in(response):
    return re.search(r'src="/static/(\w+).js"', response.text)[1]


def test_a_new_room_runs_unless_its_scene_is_paused(server):
    room = server.create_room()
    assert re.fullmatch("[B-Z]{5}", room["code"])
    assert room["join_url"] == f"{server.url}/r/{room['code']}"
    assert server.http.get(f"/api/rooms/{room['code'].lower()}").json()["title"] == room["title"]
    server.join(room["code"]).frame(lambda frame: frame["tick"] > 0)

    paused = server.join(server.create_room(scene={"paused": True})["code"])
    assert paused.state["room"]["paused"]
    assert paused.frame()["tick"] == 0


@pytest.mark.parametrize(
    ("query", "agent", "expected"),
    [
        ("", PHONE, "phone"),
        ("", TABLET, "screen"),
        ("", "Firefox", "screen"),
        ("?view=screen", PHONE, "screen"),
        ("?view=phone", "Firefox", "phone"),
        ("?view=../home", PHONE, "phone"),
    ],
)
def test_the_link_picks_the_view(server, room, query, agent, expected):
    response = server.http.get(f"/r/{room['code'].lower()}{query}", headers={"User-Agent": agent})
    assert page_in(response) == expected


@pytest.mark.parametrize(
    "path", ["/r/AEIOU", "/r/<b>", "/s/abcdefgh2345", "/s/%00", "/docs", "/internal/node"]
)
def test_unknown_addresses_get_the_friendly_page(server, path):
    response = server.http.get(path)
    assert (response.status_code, page_in(response)) == (404, "missing")


def test_static_files_are_compressed_cached_and_confined(server):
    response = server.http.get("/static/phone.js")
    assert response.headers["content-type"].startswith("text/javascript")
    assert response.num_bytes_downloaded < len(response.content) / 2
    again = server.http.get(response.url, headers={"If-None-Match": response.headers["etag"]})
    assert again.status_code == 304
    plain = server.http.get(response.url, headers={"Accept-Encoding": "identity"})
    assert plain.num_bytes_downloaded == len(response.content)
    assert server.http.post(response.url).status_code == 405
    assert server.http.get("/static/%2e%2e/pyproject.toml").status_code == 404


def test_media_types_do_not_depend_on_the_systems(start_server):
    as_on_windows = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    server = start_server(command=patched(as_on_windows))
    assert server.http.get("/static/phone.js").headers["content-type"].startswith("text/javascript")


def test_only_rooms_and_scenes_may_be_framed(server, room):
    def policy(path):
        return server.http.get(path).headers["content-security-policy"]

    assert policy("/").startswith("default-src 'self';")
    assert policy("/").endswith("frame-ancestors 'none'")
    assert policy(f"/r/{room['code']}").endswith("frame-ancestors *")
    forged = server.http.get("/", headers={"Host": "x; script-src *"})
    assert "script-src" not in forged.headers["content-security-policy"]


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null", "//["])
def test_a_foreign_origin_is_refused(server, room, origin):
    with pytest.raises(InvalidStatus, match="403"):
        server.connect(room["code"], origin=origin)
    assert server.http.post("/api/rooms", json={}, headers={"Origin": origin}).status_code == 403
    assert server.connect(room["code"], origin=server.url).hello().welcome


def test_a_saved_scene_gives_each_visitor_a_room_of_their_own(server, space):
    response = server.http.post("/api/scenes", json={"scene": space})
    assert response.status_code == 201
    saved = response.json()
    assert page_in(server.http.get(saved["url"])) == "saved"
    assert server.http.get(f"/api/scenes/{saved['id']}").json()["title"] == "Space"
    first, second = (server.create_room(saved=saved["id"]) for _ in range(2))
    assert first["code"] != second["code"]
    assert server.host(first).bodies.keys() == {"light", "heavy"}


def test_a_file_is_checked_in_any_encoding(server):
    text = '{\r\n"title": "Größe"}'
    for encoding in ("utf-8-sig", "utf-16"):
        response = server.http.post("/api/scenes/check", content=text.encode(encoding))
        assert response.json()["title"] == "Größe"
    response = server.http.post("/api/scenes/check", content='{"gravty": [0, 0]}')
    assert response.status_code == 422
    assert "gravty" in response.json()["message"]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        ("{", 422, "JSON"),
        ("[" * 5000, 422, "JSON"),
        ('{"preset": "\\ud800"}', 422, "JSON"),
        ('{"presett": "gas"}', 422, "presett"),
        ('{"preset": "nope"}', 404, "nope"),
        ('{"preset": "gas", "scene": {}}', 422, "only one"),
        ('{"saved": "nope"}', 404, "saved scene"),
        ('{"scene": {"gravity": [NaN, 0]}}', 422, "gravity"),
        ('{"scene": {"bodies": [{"shape": "disc", "position": [0, 0]}]}}', 422, "radius"),
        pytest.param(" " * (MAX_SCENE_BYTES + 10_000), 413, "limit", id="huge"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_names_its_cause(server, content, status, cause):
    response = server.http.post("/api/rooms", content=content)
    assert response.status_code == status
    assert cause in response.json()["message"]


def test_the_catalog_routes(server):
    presets = server.http.get("/api/presets").json()
    assert presets[0]["name"] == "playground"
    assert server.http.get("/api/presets/gas").json()["bodies"]
    assert "bodies" in server.http.get("/api/schema").json()["properties"]
    units = {q["name"]: q["unit"] for q in server.http.get("/api/quantities").json()["body"]}
    assert (units["ax"], units["vx"]) == ("m/s²", "m/s")
    assert server.http.get("/api/server").json()["passphrase_required"] is False


def test_the_record_and_the_start_of_a_run_can_be_fetched(server):
    room = server.create_room(preset="pendulum")
    path = f"/api/rooms/{room['code']}"
    server.host(room).do("step", steps=10)
    assert len(server.http.post(f"{path}/csv", json={}).text.splitlines()) == 1 + 11
    start = server.http.get(f"{path}/scene", params={"at": "start"}).json()
    assert start["bodies"] != server.scene(room["code"])["bodies"]
