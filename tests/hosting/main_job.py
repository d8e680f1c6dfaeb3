"""What every installation must do."""

from tests.hosting.programs import ROOT
from tools.pages import BUILT, PAGES


def assert_serves_everything(server):
    built = [file for file in BUILT.rglob("*.*") if file.suffix != ".map"]
    assert {f"{name}.js" for name in PAGES} <= {file.name for file in built}
    for file in built:
        path = f"/static/{file.relative_to(BUILT).as_posix()}"
        assert server.http.get(path).content == file.read_bytes(), path
    assert '<html lang="de"' in server.http.get("/?lang=de").text
    presets = {preset["name"] for preset in server.http.get("/api/presets").json()}
    assert presets == {file.stem for file in ROOT.glob("physics/gustlab/lessons/**/*.json")}
    assert_runs_a_class(server)


def assert_runs_a_class(server):
    """Serve, join, stream, blow and spawn."""
    ball = {"id": "ball", "shape": "disc", "radius": 0.5, "position": [2, 4]}
    room = server.create_room(scene={"gravity": [0, 0], "bodies": [ball]})
    assert [server.http.get(url).status_code for url in ["/", room["join_url"]]] == [200, 200]
    screen, phone = server.host(room), server.join(room["code"], "phone")
    screen.frame(lambda frame: frame["tick"] > 10)
    assert round(screen.bodies["ball"]["x"], 2) == 2

    phone.do("wind", x=1, y=0)
    for device in (screen, phone):
        device.until(lambda seen=device: seen.bodies["ball"]["x"] > 2.1)
    phone.do("spawn", shape="box")
    screen.until(lambda: any(body["owner"] == phone.id for body in screen.bodies.values()))
