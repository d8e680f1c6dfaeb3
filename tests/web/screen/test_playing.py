"""The first view of the screen page: wind, spawning, grabbing, and what the canvas shows."""

import math
import re

from playwright.sync_api import expect

from tests.web.classes import link, pad_point, pupil_phone
from tests.web.screen.stage import Stage, box, disc, near

SPACE = {"gravity": [0, 0], "paused": False}


def expect_wind(stage, x, y):
    stage.until(f"Math.hypot(room.wind[0] - {x}, room.wind[1] - {y}) < 0.02")


def test_the_mouse_and_the_arrow_keys_blow_while_held(open_stage):
    stage = open_stage(disc("puck", [2, 4], mass=400), **SPACE)
    mouse, keyboard = stage.page.mouse, stage.page.keyboard
    x, y = stage.pixel([8, 4])
    mouse.move(x, y)
    mouse.down()
    assert "Wind 40 N" in stage.texts()
    expect_wind(stage, 1, 0)
    # Longer than the server keeps a wind that is not renewed.
    stage.eventually(lambda: stage.parts()["puck"]["velocity"][0] > 0.18)
    mouse.move(x, y - 55)
    expect_wind(stage, 0, 0.5)
    assert "Wind 20 N" in stage.texts()
    mouse.up()
    expect_wind(stage, 0, 0)

    keyboard.down("ArrowLeft")
    keyboard.down("ArrowUp")
    expect_wind(stage, -math.sqrt(0.5), math.sqrt(0.5))
    keyboard.up("ArrowLeft")
    expect_wind(stage, 0, 1)
    stage.ask("dispatchEvent(new Event('blur'))")
    expect_wind(stage, 0, 0)


def test_moving_air_builds_up_so_that_one_can_blow_gently(open_stage, server, devices, finger):
    stage = open_stage(air={"density": 1.2}, wind={"drives": "air"}, **SPACE)
    watcher = server.join(stage.room["code"])
    mouse, keyboard = stage.page.mouse, stage.page.keyboard
    phone = pupil_phone(devices, server, stage.room)
    thumb = finger(phone)

    def first_gust(press, release):
        """The first wind that the server gets, of a press that is held until it has grown."""
        press()
        first = watcher.wait("frame", lambda frame: any(frame["wind"]))["wind"][0]
        stage.until(f"room.wind[0] > {first} + 0.1")
        release()
        watcher.frame(lambda frame: frame["wind"] == [0, 0])
        return first

    x, y = stage.pixel([8, 4])
    mouse.move(x, y)
    assert first_gust(mouse.down, mouse.up) < 0.5
    assert first_gust(lambda: keyboard.down("ArrowRight"), lambda: keyboard.up("ArrowRight")) < 0.5
    assert first_gust(lambda: thumb.down(*pad_point(phone)), thumb.up) < 0.5
    mouse.down()
    mouse.move(x, y - 55)
    expect_wind(stage, 0, 0.5)
    start = stage.ask("room.time")
    stage.until(f"room.time > {start} + 0.3")
    expect_wind(stage, 0, 0.5)


def test_each_pupils_arrow_is_named_and_they_add_as_vectors(open_stage, server):
    stage = open_stage(**SPACE)
    pupils = [server.join(stage.room["code"], "phone") for _ in range(2)]

    def texts_while_blowing():
        for pupil, (x, y) in zip(pupils, [(0.6, 0), (0, 0.8)], strict=True):
            pupil.do("wind", x=x, y=y)
        return set(stage.texts())

    wanted = {"Sum 40 N", *(pupil.welcome["you"]["name"] for pupil in pupils)}
    stage.eventually(lambda: wanted <= texts_while_blowing(), wanted)


def test_a_click_spawns_and_a_drag_sizes_within_a_pupils_limits(open_stage):
    stage = open_stage(host=False, **SPACE)
    for name in ("Build", "Grab", "World", "Inspect", "Shapes"):
        expect(stage.button(name)).to_be_hidden()
    stage.click("Disc")
    stage.tap([2, 2])
    stage.drag([8, 5], [15, 5])
    stage.click("Box")
    stage.drag([12, 2], [12.8, 2.4])
    plain, largest, crate = stage.expect_count(3)
    assert plain["position"] == near([2, 2], 0.03)
    assert plain["mass"] == near(2, 0.1)
    assert 2 * largest["radius"] == stage.ask("app.connection.last('welcome').limits.pupil.size[1]")
    assert crate["size"] == near([0.8, 0.4], 0.03)
    assert stage.color_at([7.9, 5.2]) == stage.ask("room.me.color")


def test_a_grabbed_body_follows_and_keeps_going_when_let_go(open_stage):
    stage = open_stage(disc("ball", [2, 4]), walls=False, **SPACE)
    stage.click("Grab")
    stage.drag([2, 4], [4, 6], release=False)
    stage.drawn("ball", "Math.hypot(x - 4, y - 6) < 0.1")
    # In slow motion the hand is sure to open while the body is still on its way.
    stage.page.get_by_label("Playback speed").select_option(label="0.1×")
    stage.until("room.speed === 0.1")
    stage.page.mouse.move(*stage.pixel([15, 6]))
    stage.drawn("ball", "x > 4.5")
    stage.page.mouse.up()
    stage.page.get_by_label("Playback speed").select_option(label="4×")
    stage.drawn("ball", "x > 17")


def test_the_canvas_shows_shape_turn_and_theme(open_stage):
    stage = open_stage(box("plank", [4, 4], size=[4, 0.5], angle=math.pi / 4, color="#009e73"))
    assert stage.color_at([5, 5]) == "#009e73"
    paper = stage.color_at([5.1, 3.1])
    assert paper == "#fffdf8"
    stage.click("More", "Light or dark")
    stage.eventually(lambda: stage.color_at([5.1, 3.1]) == "#131e34")
    stage.page.reload()
    stage.until("room.frame")
    stage.eventually(lambda: stage.color_at([5.1, 3.1]) == "#131e34")


def test_the_collision_log_names_bodies_as_text_and_contacts_show(open_stage):
    label = "<b>Ann</b>"
    stage = open_stage(
        {"shape": "disc", "radius": 0.5, "position": [4, 1], "bounciness": 0},
        disc("ann", [9, 1], label=label, bounciness=0, color="#009e73"),
    )
    stage.click("More")
    for name in ("Collision log", "Contact points"):
        stage.page.get_by_role("switch", name=name).check()
    stage.click("Play")
    log = stage.page.get_by_role("region", name="Collision log")
    expect(log).to_contain_text(re.compile(r"Disc \d+ and the floor"))
    expect(log).to_contain_text(f"{label} and the floor")
    stage.eventually(lambda: stage.color_at([9, 0.02]) == "#fffdf8", "a contact's mark")


def test_a_lesson_keeps_other_tools_out_of_sight_until_build_opens(open_stage):
    stage = open_stage(disc("ball", [4, 4]), lesson={"tools": ["grab"]}, **SPACE)
    expect(stage.button("Grab")).to_have_attribute("aria-pressed", "true")
    for name in ("Wind", "Disc", "Joints"):
        expect(stage.button(name)).to_be_hidden()
    stage.click("Build")
    for name in ("Wind", "Disc", "Joints"):
        expect(stage.button(name)).to_be_in_viewport(ratio=1)
    stage.until("room.paused")


def test_the_camera_zooms_about_the_pointer_pans_follows_and_fits(open_stage):
    stage = open_stage(disc("ball", [4, 4], velocity=[30, 0]), walls=False, gravity=[0, 0])
    home, scale = stage.pixel([4, 4]), stage.ask("camera.scale")
    stage.page.mouse.move(*home)
    stage.page.mouse.wheel(0, -300)
    stage.until(f"camera.scale > {1.3 * scale}")
    assert stage.pixel([4, 4]) == near(home, 1)
    stage.click("Select")
    stage.drag([7, 4], [7, 4], release=False)
    stage.page.mouse.move(*stage.pixel([7, 4], (50, 20)))
    stage.page.mouse.up()
    assert stage.pixel([4, 4]) == near((home[0] + 50, home[1] + 20), 1.5)
    stage.tap([4, 4])
    stage.click("Follow", "Play")
    stage.drawn("ball", "x > 20 && Math.abs(camera.x(x) - camera.width / 2) < 1")
    stage.click("Fit the scene")
    stage.drawn("ball", "camera.x(0) > 0 && camera.x(x) < camera.width")
    stage.click("Fit the scene")
    assert stage.pixel([4, 4]) == near(home, 0.5)


def test_a_silent_socket_is_replaced_and_the_wind_let_go(server, devices, eventually):
    page, sockets = devices.desktop(), []

    def relay(socket):
        sockets.append(socket)
        upstream = socket.connect_to_server()
        upstream.on_message(lambda message: socket in sockets[-1:] and socket.send(message))

    page.route_web_socket(re.compile("/ws/"), relay)
    page.clock.install()
    stage = Stage(page, server, server.create_room(scene=SPACE), eventually).open(
        devices, host=False
    )
    seat = stage.ask("room.me.id")
    page.keyboard.down("ArrowUp")
    expect_wind(stage, 0, 1)
    sockets.append(None)
    stage.eventually(lambda: page.clock.fast_forward(1000) or len(sockets) > 2, "a new socket")
    expect(page.locator(".status")).to_have_text("Live")
    assert stage.ask("[room.me.id, app.wind.blowing]") == [seat, False]


def test_a_narrow_window_on_a_computer_keeps_the_full_view(server, devices):
    page = devices.desktop(
        link(server, server.create_room()), viewport={"width": 400, "height": 700}
    )
    expect(page.locator(".status")).to_have_text("Live")
    expect(page.locator(".phone")).to_have_count(0)
    assert "view=" not in page.url
