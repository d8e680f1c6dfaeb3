"""Every text comes from the catalogue, and each runs in its own direction."""

import re

import pytest
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from gustlab_server.languages import read_catalog
from tests.support.server import Server
from tests.web.classes import (
    YARD,
    host_screen,
    link,
    name_of,
    pad_point,
    press,
    pupil_phone,
    wait_until_higher,
    wait_until_live,
)
from tests.web.conftest import PHONE
from tools import catalogue, pages

HEBREW = str.maketrans(
    dict(zip("abcdefghijklmnopqrstuvwxyz", "אבגדהוזחטיכלמנסעפצקרשתךםןף", strict=True))
)
# Longer than any unit.
LATIN_WORDS = """() => {
  const attributes = [...document.body.querySelectorAll("*")].flatMap((element) =>
    ["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""));
  const text = document.body.innerText.replace(document.querySelector(".language")?.innerText, "");
  return [text, ...attributes].join(" ").match(/[A-Za-z]{4,}/g) ?? [];
}"""
EXPORT_ANSWERS = """async () => {
  const { connection } = (await import("/static/screen.js")).app;
  return (await connection.request({ type: "export_answers" })).text;
}"""
LEFT_EDGES = """(element, words) => words.map((word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (!walker.nextNode().data.includes(word));
  const start = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + word.length);
  return range.getBoundingClientRect().left;
})"""

# Whether a graph's next picture, which a key asks for, has this text at its full width.
WRITES = """(canvas, wanted) => new Promise((resolve) => {
  const context = canvas.getContext("2d");
  context.fillText = (text, x, y, room) => {
    if (text.includes("°/s")) resolve(text === wanted && context.measureText(text).width <= room);
  };
  canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
})"""


def made_up(text):
    """In Hebrew letters, but for its placeholders and formulas."""
    parts = re.split(r"(\$[^$]*\$|\{[^{}]*\})", text)
    return "".join(p if p[:1] in "{$" else p.lower().translate(HEBREW) for p in parts)


@pytest.fixture(scope="module")
def hebrew_server(tmp_path_factory):
    """With one more file in its data folder, as a teacher would add a language."""
    data, texts = tmp_path_factory.mktemp("data"), read_catalog(catalogue.TEMPLATE)
    texts.locale = "he"
    for message in (message for message in texts if message.id):
        if message.pluralizable:
            message.string = (made_up(message.id[1]),) * texts.num_plurals
        else:
            message.string = made_up(message.id)
    (data / "languages").mkdir()
    with (data / "languages" / "he.po").open("wb") as file:
        write_po(file, texts)
    server = Server(data)
    try:
        yield server.start()
    finally:
        server.close()


def open_live(page, url):
    page.goto(url)
    wait_until_live(page)


def test_a_right_to_left_language_replaces_every_word_and_mirrors_the_page(hebrew_server, devices):
    server = hebrew_server
    ball = {"id": "disc-1", "shape": "disc", "radius": 1, "position": [8, 1]}
    graphs = [{"channels": [{"body": "disc-1", "quantity": "vy"}]}]
    lesson = {"graphs": graphs, "panels": ["energy", "collisions"], "overlays": ["ruler", "strobe"]}
    room = server.create_room(scene={"paused": True, "bodies": [ball], "lesson": lesson})
    page = devices.desktop(locale="he-IL")
    page.add_init_script(
        f"localStorage.setItem('gustlab:host:{room['code']}', '{room['host_key']}')"
    )
    open_live(page, link(server, room))
    page.keyboard.press("n")
    tabs = page.locator(".tabs button")
    expect(tabs).to_have_count(6)
    words = set()
    for button in [*tabs.all(), page.locator("[aria-controls=menu]")]:
        button.click()
        expect(
            page.locator(".menu, .panel:visible :is(input, p, button.grow)").first
        ).to_be_visible()
        words |= set(page.evaluate(LATIN_WORDS))
    assert words == {"Gustlab"}
    rails, stage, panel = (
        page.locator(f".{n}:visible").bounding_box() for n in ("rails", "stage", "panel")
    )
    assert panel["x"] < stage["x"] < rails["x"]

    phone = devices.phone(locale="he-IL")
    open_live(phone, link(server, room))
    assert set(phone.evaluate(LATIN_WORDS)) <= {room["code"]}
    left, right = (phone.locator(f".chevron.{way}").bounding_box() for way in ("left", "right"))
    assert left["x"] < right["x"]
    host = server.host(room)
    host.do("open_lesson", name="pendulum")
    host.do("start_experiment")
    expect(phone.locator(".back > .icon")).to_have_css("transform", "matrix(-1, 0, 0, 1, 0, 0)")


def test_one_class_mixes_languages_and_a_phone_switches_its_own(server, devices, finger):
    room = server.create_room(preset="pendulum")
    teacher = host_screen(devices, server, room, locale="de-DE")
    phone, fetched = pupil_phone(devices, server, room, locale="es-MX"), []
    phone.on("request", lambda sent: "/texts.js" in sent.url and fetched.append(sent.url))
    phone.get_by_role("button", name="Opciones").click()
    expect(phone.locator(".translation-note")).to_be_visible()
    phone.get_by_label("Idioma").select_option(label="Deutsch")
    expect(phone.get_by_role("button", name="Optionen")).to_be_visible()
    assert ["lang=de" in url for url in fetched] == [True]
    name = name_of(wait_until_live(phone))
    other = pupil_phone(devices, server, room, locale="es-ES")
    # The pad holds still, though its caption goes from two lines to one.
    touch, middle = finger(other), pad_point(other)
    touch.down(*middle)
    expect(other.locator("#pad-caption")).to_contain_text("Tu viento")
    assert pad_point(other) == middle
    touch.up()

    host = server.host(room)
    assert name not in [person["name"] for person in host.state["people"]["people"]]
    host.do("edit", edits=[{"op": "set_parameter", "name": "length", "value": 1.5}])
    host.do("ask_lesson", index=0)
    for page in (teacher, phone):
        expect(page.get_by_role("heading", name="Die Stange ist 1,50 m lang.")).to_be_visible()
    expect(other.get_by_role("heading", name="La varilla mide 1,50 m.")).to_be_visible()
    phone.locator(".question input").fill("2,5")
    phone.keyboard.press("Enter")
    host.until(lambda: host.state["question"]["question"]["answered"])
    heading, row = teacher.evaluate(EXPORT_ANSWERS).splitlines()
    assert ("Schüler" in heading, name in row, "Die Stange" in row) == (True, True, True)

    host.do("ask", text="Play")
    expect(other.locator(".question h2")).to_have_text("Play")


def test_long_german_words_leave_the_scene_its_room(server, devices):
    room = server.create_room(preset="boyle")
    projector = {"viewport": {"width": 1024, "height": 768}}
    teacher = host_screen(devices, server, room, locale="de-DE", **projector)
    press(teacher, "Klasse")
    tabs = teacher.get_by_role("group", name="Klasse").get_by_role("button")
    expect(tabs).to_have_count(4)
    assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1
    expect(teacher.locator(".graph .chart-numbers")).to_contain_text("μN/m")  # as in its table

    phone = devices.phone(locale="de-DE")
    open_live(phone, link(server, room, "?view=screen"))
    title = phone.get_by_role("heading", name="Gesetz von Boyle-Mariotte")
    assert title.evaluate(
        "h => h.scrollWidth <= h.clientWidth && h.scrollHeight < h.clientHeight + 4"
    )
    server.host(room).do("open_lesson", name="galileo")
    expect(phone.locator(".slider")).to_have_count(3)
    if not phone.locator("#panel-lesson").is_visible():
        press(phone, "Lektion")
    wait_until_higher(phone.locator(".stage"), 180)

    server.host(room).do("open_lesson", name="skater")
    graph = teacher.get_by_role("figure", name="Winkelgeschwindigkeit", exact=True)
    expect(graph).to_contain_text("°/s")
    teacher.set_viewport_size(PHONE["viewport"])
    press(teacher, "Diagramme")
    graph.locator("canvas").press("Home")  # which brings one more button
    expect(graph.get_by_role("button", name="Aufheben")).to_be_visible()
    assert graph.get_by_role("heading").evaluate("h => h.scrollWidth <= h.clientWidth")
    wait_until_higher(teacher.locator(".stage"), 190)
    assert graph.locator("canvas").evaluate(WRITES, "Winkelgeschwindigkeit (°/s)")


def test_a_faulty_scene_file_is_explained_in_the_pages_language(server, devices):
    page = host_screen(devices, server, server.create_room(scene=YARD), locale="de-DE")
    for text, explained in {
        "{'walls': true}": "kein gültiges JSON in Zeile 1, Spalte 2 (JSON braucht gerade doppelte",
        '{"air": 3}': "air: erwartet: ein Objekt {...}, erhalten: 3",
        '{"collisions": "soft"}': "erwartet: eines von 'impulse', 'toy', erhalten: 'soft'",
    }.items():
        file = {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
        page.locator(".stage input[type=file]").set_input_files(file)
        expect(page.locator(".file-problem")).to_contain_text(explained)
        page.keyboard.press("Escape")


def test_a_ready_lessons_title_and_unlabelled_parts_are_translated(hebrew_server, devices):
    page = devices.desktop(locale="he-IL")
    page.goto(hebrew_server.url)
    page.get_by_role("button", name=made_up("Pendulum"), exact=True).click()
    expect(page.locator(".status")).to_have_attribute("data-status", "live")
    page.keyboard.press("s")
    expect(page.locator(".in-words")).to_contain_text(made_up("Bob"))
    assert set(page.evaluate(LATIN_WORDS)) == {"Gustlab"}
    page.goto(hebrew_server.url)
    expect(page.locator(".thing h3")).to_have_text(made_up("Pendulum"))


def test_a_teachers_hebrew_runs_from_right_to_left_on_an_english_page(server, devices):
    room = server.create_room(scene=YARD)
    phone = pupil_phone(devices, server, room)
    server.host(room).do("ask", text="כדור 2 kg נופל 5 m")
    edges = phone.locator(".question h2").evaluate(LEFT_EDGES, ["כדור", "2 kg", "נופל", "5 m"])
    assert edges == sorted(edges, reverse=True)


def test_the_lint_finds_a_text_that_misses_the_catalogue(tmp_path):
    (tmp_path / "panel.tsx").write_text(
        """// A "Comment in words"
        toast(t("Saved {name}", { name: "Untitled" }), "error");
        const a = <Button label="Save" kind="quiet small" title={`holds ${tn("a b", "c d", 2)}`} />;
        const b = `${count} bodies are here`;"""
    )
    found = [line.partition(": ")[2] for line in catalogue.stray_texts(tmp_path)]
    assert found == ['"Untitled"', '"Save"', "`${count} bodies are here`"]


def test_no_style_sheet_knows_left_from_right():
    sided = re.compile(
        r"^\s*(?:(?:(?:margin|padding|border)-)?(?:left|right)\b.*:"
        r"|(?:text-align|float): (?:left|right)"
        r"|(?:margin|padding|inset):(?: [^ (]+(?:\([^)]*\))?){4};)",
        re.MULTILINE,
    )
    assert all(map(sided.search, ["left: 0;", "padding: 0 var(--a) 0 2px;", "text-align: right;"]))
    sheets = [file for file in pages.WEB.rglob("*.css") if "node_modules" not in file.parts]
    assert sheets
    assert [line for sheet in sheets for line in sided.findall(sheet.read_text("utf-8"))] == []
