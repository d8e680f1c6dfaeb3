"""The home page, and the page for a code that leads nowhere."""

import json
import re

from playwright.sync_api import expect

from tests.web.classes import YARD, link, press, wait_until_live

ROOM_ADDRESS = re.compile(r"/r/[A-Z]+$")
COLORS = """(canvas) => new Set(new Uint32Array(
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""


def test_a_lesson_starts_a_room_whose_host_finds_it_again(server, devices, eventually):
    presets = server.http.get("/api/presets").json()
    page = devices.desktop(server.url)
    expect(page.locator(".gallery h4")).to_have_count(len(presets))
    picture = page.locator(".gallery canvas").first
    eventually(lambda: picture.evaluate(COLORS) > 50, "a picture")
    expect(page.locator("#desk")).to_be_hidden()

    title = presets[1]["title"]
    page.get_by_role("button", name=title, exact=True).dblclick()
    expect(page).to_have_url(ROOM_ADDRESS)
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    address = page.url

    page.go_back()
    page.locator("#desk").get_by_role("link", name=title).click()
    expect(page).to_have_url(address)
    expect(page.get_by_role("button", name="Class", exact=True)).to_be_visible()


def test_the_course_is_searched_in_the_pages_language_and_by_topic_and_age(server, devices):
    presets = server.http.get("/api/presets").json()
    page = devices.desktop()
    pictures = []
    page.on("request", lambda sent: "/api/presets/" in sent.url and pictures.append(sent.url))
    page.add_init_script('self.catalogue = {"lesson:Newton’s cradle": "Stöße à l’Été"}')
    with page.expect_request("**/api/presets/*"):
        page.goto(server.url)
    shown, search = page.locator(".course h4:visible"), page.get_by_role("searchbox")
    count = sum(preset["topic"] is not None for preset in presets)
    expect(page.get_by_role("search")).to_contain_text(f"{count} lessons")
    assert len(pictures) < len(presets) / 2
    assert (
        server.http.get(pictures[0].removeprefix(server.url)).json()["lesson"]["assignment"] is None
    )

    for typed in ("stosse ETE", " l'été ", "STÖSSE momentum"):
        search.fill("zzz")
        expect(page.get_by_text("No lesson fits.")).to_be_visible()
        search.fill(typed)
        expect(shown).to_have_text(["Stöße à l’Été"])
        expect(page.locator(".course h3:visible")).to_have_text(["Momentum"])

    search.fill("")
    page.get_by_role("combobox", name="Topic").select_option(label="Forces")
    page.get_by_role("combobox", name="Age", exact=True).select_option(label="Age 10")
    young = [p for p in presets if p["topic"] == "forces" and p["ages"][0] <= 10]
    expect(shown).to_have_text([preset["title"] for preset in young])
    page.get_by_role("combobox", name="Topic").select_option(label="All topics")
    page.get_by_role("combobox", name="Age", exact=True).select_option(label="All ages")
    page.get_by_role("checkbox", name="Practicals only").check()
    practicals = sum(preset["practical"] for preset in presets)
    expect(shown).to_have_count(practicals)
    expect(page.locator(".course .practical:visible")).to_have_count(practicals)


def test_a_code_is_taken_as_people_type_it(server, devices):
    room = server.create_room(scene=YARD)
    code = room["code"]
    page = devices.phone()
    field = page.get_by_label("Join with a room code")
    url = room["join_url"]
    for typed in (f" {code[:2].lower()} - {code[2:].lower()}", f"{url}?view=phone", f"{url}. Go!"):
        page.goto(devices.insecure(server.url))
        field.fill(typed)
        field.press("Enter")
        expect(page).to_have_url(re.compile(f"/r/{code}$"))
        expect(page.get_by_role("button", name="Wind pad")).to_be_visible()
    saved = server.http.post("/api/scenes", json={"scene": YARD}).json()["url"]
    page.goto(devices.insecure(server.url))
    field.fill(f"Homework: {saved[:-4]} {saved[-4:]}?mass=2.")
    field.press("Enter")
    expect(page).to_have_title(re.compile("Yard"))
    assert page.url.endswith("?mass=2&view=screen")


def test_an_unknown_code_gets_a_friendly_page_with_a_way_on(server, devices):
    room = server.create_room(scene=YARD)
    page = devices.phone(link(server, {"code": "aeiou"}))
    expect(page.get_by_role("heading")).to_have_text("No room has the code AEIOU")

    page.get_by_label("Join with a room code").fill("<b>uoiea")
    press(page, "Join")
    expect(page.get_by_role("alert")).to_contain_text("No room has the code BUOIEA")
    page.get_by_label("Join with a room code").fill(room["code"])
    press(page, "Join")
    wait_until_live(page)

    page.goto(devices.insecure(f"{server.url}/s/aaaaaaaaaaaa"))
    expect(page.get_by_role("heading")).to_have_text("No scene is saved at this link")


def test_a_scene_file_starts_a_room_and_a_wrong_one_is_explained(server, devices):
    page = devices.desktop(server.url)

    def choose(scene):
        with page.expect_file_chooser() as chooser:
            press(page, "Open a scene file")
        content = json.dumps(scene).encode("utf-16")
        chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": content})

    choose(YARD | {"gravty": [0, 0]})
    expect(page.locator(".toast.error")).to_contain_text("gravty")
    choose(YARD | {"title": "<i>Mine</i>"})
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>Mine</i>")
    page.go_back()
    expect(page.locator("#desk h3")).to_have_text("<i>Mine</i>")


def test_the_passphrase_is_asked_for_where_the_server_wants_one(start_server, devices):
    server = start_server(env={"GUSTLAB_PASSPHRASE": "blue wind sock"})
    page = devices.desktop(server.url)
    press(page, "Start a room")
    field = page.get_by_label("Passphrase")
    field.fill("red wind sock")
    field.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("passphrase")
    field.fill("blue wind sock")
    field.press("Enter")
    expect(page).to_have_url(ROOM_ADDRESS)
    for name in ("Share", "Permanent link", "Save the set-up"):
        press(wait_until_live(page), name)
    saved = page.get_by_label("Permanent link", exact=True).input_value()
    for visitor, is_class in [(page, True), (devices.desktop(), False)]:
        visitor.goto(devices.insecure(saved))
        press(visitor, "Share")
        expect(visitor.locator(".invitation")).to_contain_text(
            "first phone" if is_class else "four devices"
        )
