"""From readings to a result, in the pages."""

import re

import openpyxl
from playwright.sync_api import expect

from tests.server.lab.bench import scene_named
from tests.web.classes import press, pupil_phone

READ = """async ([texts, ownMark]) => {
  const { readPasted } = await import("/modules/results/paste.js");
  return texts.map((text) => {
    try {
      return readPasted(text, {}, ownMark).columns.map(({ values }) => values);
    } catch (error) {
      return error.hint ?? error.message;
    }
  });
}"""
PASTES = {
    "L (m)\tT (s)\r\n0,5\t1,42\r\n1\t2,006\r\n": [[0.5, 1], [1.42, 2.006]],
    "Pendulum 2024;\n\nL;T\nm;s\n0,5;1.200,5\n;\n1;−2\nMean;3": [[0.5, 1], [1200.5, -2]],
    'name,L,T\n"Ng, A",0.5,"1,200"\nBo,1,': [[0.5, 1], [1200, None]],
    "Versuch;L;T\nA;1;2\nB;4;4\nMittelwert;2,5;3": [[1, 4], [2, 4]],
    "0,5  1,42\n1,0  2,01": [[0.5, 1], [1.42, 2.01]],
    "t\n1,5\n2,5": [[1.5, 2.5]],
    "x,y\n1,5\n2,5": [[1, 2], [5, 5]],
    "50 cm\n1 m": [[50, 100]],
    "a;b\n#DIV/0!;1\n2;3\n4;5": "“#DIV/0!” in line 2 is not a number.",
    "a,b": "There are no numbers in that.",
    "1,5\n2,5": "separator",
    "1\t1,200\n2\t2,400": "decimalMark",
    "1\t2\n2\t3\n3\t4,5x\n": "“4,5x” in line 3 is not a number.",
    "a,b\n1,2\n1,5,2,5\n3,4": "Line 3 has 4 cells, where 2 are expected.",
    "1\t2\n" * 1001: "A table holds 1000 rows at most.",
}


def test_pasted_numbers_are_read_rightly_or_not_at_all(open_modules):
    page = open_modules()
    assert page.evaluate(READ, [list(PASTES), "."]) == list(PASTES.values())
    written = page.evaluate(
        """async (pairs) => {
          const { plusMinus } = await import("/modules/results/words.js");
          return pairs.map((pair) => plusMinus(...pair).replaceAll("\\u00a0", " "));
        }""",
        [
            [9.7912, 0.043],
            [-9.7912, 0.0143],
            [1234, 56],
            [5.972e24, 4e22],
            [1.999999, 5e-6],
            [-1e-4, 0.4],
        ],
    )
    assert written == [
        *("9.79 ± 0.04", "−9.791 ± 0.014", "1230 ± 60", "(5.97 ± 0.04) × 10²⁴", "2", "0.0 ± 0.4")
    ]


def test_a_pendulums_runs_and_a_real_benchs_readings_end_in_g(open_bench, server, devices):
    bench = open_bench(scene_named("plain-pendulum"))
    page, host = bench.page, server.host(bench.room)
    press(page, "Results")
    graph = bench.chart("Angle")
    for count, length in enumerate((0.5, 1, 1.5), 1):
        host.do("edit", edits=[{"op": "set_parameter", "name": "length", "value": length}])
        expect(graph.caption).to_have_text("t = 0.000 s")
        for _ in range(6):
            host.do("step", steps=60)
        expect(graph.caption).to_have_text("t = 6.000 s")
        press(page, "Take a row")
        expect(page.locator(".readings tbody tr")).to_have_count(count)
    expect(bench.button("Forget earlier runs: Length = 0.5 m; Length = 1 m")).to_be_visible()

    press(page, "Type a row")
    expect(page.get_by_label("L, row 4")).to_be_focused()
    page.keyboard.type("100 cm")
    page.keyboard.press("Tab")
    page.keyboard.type("2,9\n")
    expect(page.locator(".readings tbody tr").last).to_contain_text("8.41")
    page.get_by_label("Use row 4").uncheck()
    press(page, "Paste readings")
    pasted = "Length (cm);Period (s)\n40;1,25\n40;1,31\n80;1,76\n80;1,84\n120;2,15\n120;2,24"
    page.get_by_label("Copy the cells").fill(pasted)
    press(page, "Add 6 rows")
    press(page, "Add a column")
    page.get_by_label("Filled by").select_option(label="A formula of other columns")
    page.get_by_label("Symbol").fill("f")
    page.get_by_role("textbox", name="Formula").fill("1/t")
    press(page, "Add the column")
    expect(page.get_by_role("dialog")).to_contain_text("did you mean `T`")
    page.get_by_role("textbox", name="Formula").fill("1/T")
    press(page, "Add the column")
    expect(page.locator(".readings tbody tr").nth(4)).to_contain_text("0.8")
    press(page, "Means")
    expect(page.locator(".means")).to_contain_text("1.28 ± 0.03")
    press(page, "Graph")
    page.get_by_label("Theory", exact=True).check()
    expect(page.locator(".plot-key")).to_contain_text("Theory")
    expect(page.locator(".fit-result")).to_contain_text(["g = 9.78", "g = 9.9 ± 0.6 m/s²"])

    phone = pupil_phone(devices, server, bench.room)
    for name in ("Options", "Results", "Graph"):
        press(phone, name)
    page.get_by_label("Up (y)").select_option(label="Period (s)")
    page.get_by_label("Fit", exact=True).select_option(label="Power")
    for name in ("Log x", "Log y"):
        page.get_by_label(name).check()
    expect(phone.locator(".fit").first).to_contain_text(re.compile(r"exponent = 0\.(4999|5000)"))
    press(phone, "Save")
    with phone.expect_download() as download:
        press(phone, "Download .xlsx")
    with download.value.path().open("rb") as file:
        assert openpyxl.load_workbook(file)["Readings"]["A6"].value == 0.4
