import math
import re
import struct

import pytest
from playwright.sync_api import expect

from tests.web.classes import on_screen
from tests.web.measure.bench import disc, graph_of, number, scene

FALL = scene(
    disc("ball", [4, 8], mass=2),
    walls=False,
    lesson={"graphs": [{"title": "Fall"} | graph_of("ball", "vy")]},
)


def png_size(download):
    data = download.path().read_bytes()
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def test_the_mouse_reads_a_value_and_drags_out_a_slope(open_bench):
    bench = open_bench(FALL)
    bench.run_to(2)
    graph = bench.chart("Fall")
    expect(graph.caption).to_have_text("t = 2.000 s")
    box = graph.plot.bounding_box()
    mouse, y = bench.page.mouse, box["y"] + 40

    mouse.move(box["x"] + 80, y)
    expect(graph.caption).to_have_text(re.compile(r"t = 0\.\d+\ss"))
    time = float(graph.plot.get_attribute("aria-valuenow"))
    assert graph.value("Ball") == pytest.approx(-9.81 * time, abs=0.01)

    mouse.down()
    mouse.move(box["x"] + 160, y, steps=3)
    mouse.up()
    expect(graph.entry("Ball")).to_contain_text("slope −9.810 m/s²")
    expect(graph.plot).to_have_attribute("aria-valuetext", re.compile("Ball: slope −9.810"))

    start = float(graph.caption.inner_text().split()[0])
    bench.button("Zoom in on time").click()
    expect(graph.plot).not_to_have_attribute("aria-valuemin", "0")
    assert float(graph.plot.get_attribute("aria-valuemin")) == pytest.approx(start, abs=0.01)
    bench.button("Clear").click()
    expect(graph.caption).to_have_text("t = 2.000 s")
    expect(graph.plot).to_have_attribute("aria-valuemin", "0")
    graph.select(0.5, 1.5)
    expect(graph.entry("Ball")).to_contain_text(re.compile(r"area −9\.810\sm$"))


def test_graphs_added_after_the_run_show_its_past(open_bench):
    spring = {"id": "coil", "type": "spring", "a": "ball", "anchor_b": [4, 8], "stiffness": 40}
    bench = open_bench(scene(disc("ball", [4, 6], mass=2), joints=[spring]))
    bench.run_to(4.5)

    bench.add_graph("Ball", "Kinetic energy (J)")
    bench.add_graph("Whole system", "Spring energy (J)", into="Graph 1")
    bench.add_graph("Coil", "Force (N)", against="Extension (m)")
    energies = bench.chart("Kinetic energy, Spring energy")
    energies.move_cursor(1)
    omega = math.sqrt(40 / 2)
    stretch = 9.81 / omega**2 * (1 - math.cos(omega))
    assert energies.value("spring energy") == pytest.approx(40 * stretch**2 / 2, rel=3e-3)

    hooke = bench.chart("Force against Extension")
    hooke.select(0, 4)
    expect(hooke.entry("Coil")).to_contain_text("N/m")
    assert hooke.fact("Coil", "slope") == pytest.approx(40, rel=2e-3)
    # At the fastest moment, half a step of lag would be 2% of the force.
    hooke.plot.press("Escape")
    hooke.move_cursor(0.3)
    stretch = number(hooke.caption.inner_text())
    assert hooke.value("Coil") == pytest.approx(40 * stretch, rel=3e-3)

    hooke.figure.get_by_role("button", name="Close chart").click()
    expect(bench.page.get_by_role("figure")).to_have_count(1)


def test_a_short_experiment_stays_in_view_once_all_is_at_rest(open_bench, eventually):
    lesson = FALL["lesson"] | {"overlays": ["strobe"]}
    bench = open_bench(scene(disc("ball", [4, 2], bounciness=0), lesson=lesson))
    bench.run_past(11)
    first_mark = pytest.approx([4, 2])
    eventually(
        lambda: first_mark in [c["at"] for c in bench.picture()["circles"]], "the first mark"
    )
    graph = bench.chart("Fall")
    expect(graph.caption).to_have_text(re.compile(r"t = \d\d"))
    assert float(graph.plot.get_attribute("aria-valuemax")) <= 10
    bench.button("Zoom in on time").click()
    expect(graph.plot).not_to_have_attribute("aria-valuemin", "0")


def test_a_fifth_graph_is_refused_in_words(open_bench):
    bench = open_bench(FALL | {"lesson": {"graphs": [graph_of("ball", "x")] * 4}})
    bench.add_graph("Ball", "Speed (m/s)")
    expect(bench.page.get_by_text("There is room for 4 graphs.")).to_be_visible()
    expect(bench.page.get_by_role("figure")).to_have_count(4)


def test_energy_bars_trade_potential_for_kinetic(open_bench):
    bench = open_bench(FALL)
    bench.show("Energy bars")
    bars = bench.chart("Energy")
    start = 2 * 9.81 * 8
    assert bars.value("At start") == pytest.approx(start, rel=1e-3)
    bench.run_to(1)
    expect(bars.entry("Kinetic")).to_contain_text(f"{9.81**2:.2f} J")
    assert bars.value("Potential") == pytest.approx(start - 9.81**2, rel=1e-3)
    assert bars.value("Total") == bars.value("At start")

    bench.button("Zero here").click()
    assert bars.value("Potential") == 0
    assert bars.value("Total") == bars.value("At start") == bars.value("Kinetic")


def test_readouts_show_the_moment_that_is_drawn_not_the_servers(open_bench, eventually):
    lesson = {"panels": ["energy", "histogram"]}
    bench = open_bench(scene(disc("ball", [4, 8]), walls=False, lesson=lesson))
    bars, speeds = bench.chart("Energy"), bench.chart("Speeds")
    row = bench.measure_panel().get_by_role("row", name="Mean speed")
    expect(row).to_contain_text("0 m/s")

    def shown():
        return bars.value("Kinetic"), speeds.value("Mean"), number(row.inner_text())

    # Holding the picture at the start stands in for the delay of a slow link.
    hold = "void Object.defineProperty(room, 'moment', { value: 0, configurable: true })"
    on_screen(bench.page, hold)
    bench.page.evaluate("""async () => {
      const { connection } = (await import("/static/screen.js")).app;
      const hasCome = ({ reply }) => reply.type === "readout" && reply.tick > 0;
      await new Promise((resolve) => {
        connection.on("watched", (message) => hasCome(message) && resolve());
        connection.send({ type: "step", steps: 1 });
      });
      await new Promise((resolve) => setTimeout(resolve, 300));
    }""")
    assert shown() == (0, 0, 0)

    on_screen(bench.page, "delete room.moment")
    eventually(lambda: all(shown()), "the readouts to follow the picture")


def test_the_histogram_counts_free_bodies_by_speed(open_bench):
    speeds = [1, 3, 3, 3, 5]
    discs = [disc(f"d{i}", [1, 1 + i], velocity=[v, 0]) for i, v in enumerate(speeds)]
    post = disc("post", [8, 8], fixed=True)
    bench = open_bench(scene(*discs, post, lesson={"panels": ["histogram"]}))
    histogram = bench.chart("Speeds")
    expect(histogram.caption).to_have_text("5 bodies")
    assert histogram.value("Mean") == 3
    assert histogram.value("Peak") == pytest.approx(3, abs=0.3)


def test_files_follow_the_language_and_keep_labels_as_text(open_bench):
    label = "=1+1 <b>x</b>"
    bench = open_bench(FALL | {"bodies": [disc("ball", [4, 8], label=label)]}, locale="it-IT")
    graph = bench.chart("Fall")
    bench.button("Step forward").click()
    expect(graph.entry(label)).to_contain_text("−0,1635 m/s")

    panel = bench.measure_panel()
    comma = panel.get_by_role("checkbox", name="Decimal comma")
    expect(comma).to_be_checked()
    saved = bench.download(bench.button("Graphs as CSV"))
    assert saved.suggested_filename == "trial-data.csv"
    header, _, row = saved.path().read_text(encoding="utf-8-sig").splitlines()
    assert header.startswith(f"Time (s);'{label}")
    assert header.endswith("(m/s)")
    assert re.fullmatch(r"0,0166\d+;-0,163\d+", row)

    comma.uncheck()
    _, velocities = graph.csv_columns().values()
    assert velocities == pytest.approx([0, -9.81 / 60], abs=1e-12)

    assert png_size(graph.save("PNG"))[0] == 1440
    canvas = bench.page.get_by_label("The scene", exact=True).bounding_box()
    picture = bench.download(bench.button("Scene as PNG"))
    assert png_size(picture) == pytest.approx((canvas["width"], canvas["height"]), abs=1)


def test_a_graph_outlives_its_body_and_a_restart(open_bench, start_server):
    server = start_server()
    bodies = [disc("ball", [4, 8], life=0.5), disc("rock", [6, 8])]
    lines = graph_of("ball", "vy")["channels"] + graph_of("rock", "vy")["channels"]
    lesson = {"graphs": [{"title": "Fall", "channels": lines}]}
    bench = open_bench(FALL | {"bodies": bodies, "lesson": lesson}, on=server)
    graph = bench.chart("Fall")
    bench.run_to(1)
    expect(graph.entry("Rock")).to_contain_text("−9.810 m/s")
    expect(graph.entry("Ball").locator(".number")).to_have_text("–")
    graph.select(0, 1)
    assert graph.fact("Ball", "slope") == -9.81
    # So much is done to this run that it is stored without its past.
    crowd = [{"op": "add_body", "fields": disc(f"d{i}", [i, 50])} for i in range(1500)]
    host = server.host(bench.room)
    host.do("edit", edits=crowd)
    host.do("edit", edits=[{"op": "remove_body", "id": f"d{i}"} for i in range(1500)])
    host.do("take_control")  # which is stored before it is acknowledged

    server.kill()  # a clean stop would keep the records
    expect(bench.page.locator(".status")).not_to_have_attribute("data-status", "live")
    server.start()
    expect(bench.page.locator(".status")).to_have_attribute("data-status", "live")
    bench.button("Step forward").click()
    expect(graph.figure).to_contain_text("Part of this range is not on record")
    expect(graph.figure.get_by_role("button", name="Forget earlier runs")).to_be_hidden()
    graph.plot.press("Escape")
    expect(graph.entry("Rock")).to_contain_text("−9.97")
    expect(graph.figure).to_contain_text("Not on record: 0.000 to 1.000 s")


def test_a_finger_selects_a_range_on_a_small_phone(open_bench, devices, finger):
    bench = open_bench(FALL, device=devices.phone)
    bench.run_to(2)
    graph = bench.chart("Fall")
    expect(graph.caption).to_have_text("t = 2.000 s")
    for part in (graph.plot, bench.clock, bench.button("Play"), bench.button("Charts")):
        expect(part).to_be_in_viewport(ratio=1)

    box = graph.plot.bounding_box()
    touch, y = finger(bench.page), box["y"] + 30
    touch.down(box["x"] + 60, y)
    for x in (90, 120, 150):
        touch.move(box["x"] + x, y)
    touch.up()
    assert graph.fact("Ball", "slope") == -9.81
    expect(graph.entry("Ball")).to_be_in_viewport(ratio=1)

    # A swipe that scrolls leaves the range, so Shift still extends it from its start.
    start, box = graph.caption.inner_text().partition(" to ")[0], graph.plot.bounding_box()
    touch.down(box["x"] + 200, box["y"] + 90)
    touch.move(box["x"] + 200, box["y"] + 40)
    touch.cancel()
    graph.plot.press("Shift+End")
    expect(graph.caption).to_contain_text(f"{start} to 2.000 s")

    bench.button("Charts").click()
    expect(graph.figure).to_be_hidden()


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_a_panel_on_a_phone_makes_way_for_charts(open_bench, devices, width, height):
    bench = open_bench(FALL, device=devices.phone, viewport={"width": width, "height": height})
    bench.add_graph("Ball", "Speed (m/s)")
    graph = bench.chart("Speed")
    expect(graph.plot).to_be_in_viewport()
    bench.button("World").click()
    expect(graph.plot).to_be_hidden()
    bench.button("Charts").click()
    expect(graph.plot).to_be_visible()


def test_open_charts_leave_the_scene_its_room_in_small_windows(open_bench):
    graphs = [graph_of("ball", "vy") | {"title": "Upward velocity"}]
    slider = {"name": "speed", "value": 1, "min": 0, "max": 2}
    trial = scene(disc("ball", [8, 4]), lesson={"graphs": graphs}, parameters=[slider])
    bench = open_bench(trial, viewport={"width": 990, "height": 560})
    graph = bench.chart("Upward velocity")
    for width, height, least in [(990, 560, 520), (640, 360, 280), (360, 640, 300)]:
        bench.page.set_viewport_size({"width": width, "height": height})
        assert bench.point(16, 0)[0] - bench.point(0, 0)[0] >= least
        expect(graph.plot).to_be_in_viewport(ratio=1)
        expect(bench.button("Charts")).to_be_in_viewport(ratio=1)
