"""Assignments: who gets at a pupil's work, what a pupil is told, and what is kept and deleted."""

import base64
import csv
import io
import json
import math
import random
import sqlite3
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import anyio
import pytest

from gustlab import lesson_names, parse_scene
from gustlab_server import limits, presets
from gustlab_server.api import assignments, guesses, homework
from gustlab_server.homework.plan import Plan
from tests.server.test_bad_input import mutate
from tests.support.desk import Desk
from tests.support.homework import SWING, Pupil, set_homework
from tests.support.waiting import eventually

WRITE = {"type": "write", "step": 3, "text": "7", "value": 7, "seen": 0, "writer": "w", "turn": 1}
ROWS = [{"values": {"L": length, "T": 2 * length**0.5}} for length in (1, 2, 3)]
EDITS = [
    {"type": "add_rows", "rows": ROWS, "spec": SWING["lesson"]["table"]},
    {"type": "set_table", "spec": SWING["lesson"]["table"]},
    {"type": "update_row", "row": 1, "values": {"T": 2.5}, "real": True},
    {"type": "remove_row", "row": 2},
]
PUPILS_REQUESTS = [
    ("GET", "/work", None),
    ("POST", "/work", WRITE),
    ("POST", "/work", {"type": "dismiss", "step": 4, "text": "old"}),
    *(("POST", "/work", {"type": "edit_table", "edit": edit, "seen": 0}) for edit in EDITS),
    ("POST", "/bench", {}),
]
TERMS = {"names": ["Ana", "Ben"], "closes": 4e9, "own_values": True, "handed_back": False}
TEACHERS_REQUESTS = [
    ("POST", "/assignments", {"scene": SWING, "name": "9B", "terms": TERMS}),
    ("POST", "/names", {"text": "Name\tClass\nAna\t9B", "columns": [0], "each_cell": False}),
    ("GET", "/assignments/{thing_id}", None),
    ("POST", "/assignments/{thing_id}", TERMS),
    ("GET", "/assignments/{thing_id}/links", None),
    ("POST", "/assignments/{thing_id}/export", {"format": "xlsx", "decimal_comma": True}),
    ("GET", "/assignments/{thing_id}/pupils/{pupil}", None),
    ("POST", "/assignments/{thing_id}/pupils/{pupil}", {"comments": {"1": "Good"}, "name": "Ana"}),
    ("POST", "/assignments/{thing_id}/pupils/{pupil}/erase", {}),
]


@pytest.fixture
def desk(server):
    return Desk(server)


def reason(response):
    assert response.is_error, response.text
    return response.json()["reason"]


def test_only_its_pupil_and_its_teacher_get_at_a_work(server, desk):
    assert {f"/api/desk{path}" for _, path, _ in TEACHERS_REQUESTS} == {
        route.path for route in assignments.router.routes
    }
    assert {"", "/enter", "/api/rooms/{code}/row", *(path for _, path, _ in PUPILS_REQUESTS)} == {
        route.path.removeprefix("/api/assignments/{assignment_id}")
        for route in homework.router.routes
    }
    task = set_homework(desk, names=["José Núñez", "Ben"])
    jose, ben = Pupil(server, task, " jose  NUNEZ"), Pupil(server, task, "Ben")
    jose.write(4, "Mine")
    before = jose.work()
    assert before["name"] == "José Núñez"
    assert jose.enter("José Núñez").json() == before  # as after a reply that was lost

    assert reason(ben.enter("José Núñez")) == "code_needed"
    assert reason(ben.enter("José Núñez", code=ben.code)) == "wrong_personal_code"
    assert reason(ben.enter("Cy")) == "not_listed"
    ben.id = jose.id
    for method, path, body in PUPILS_REQUESTS:
        assert reason(ben.request(method, path, json=body)) == "signed_out"
    stranger = Desk(server)
    for method, template, body in TEACHERS_REQUESTS:
        path = "/api/desk" + template.format(thing_id=task, pupil=jose.id)
        assert server.http.request(method, path, json=body).status_code == 403
        if task in path:
            assert stranger.request(method, path, json=body).status_code == 404
    for path in (f"/api/scenes/{task}", f"/s/{task}"):
        assert server.http.get(path).status_code == 404
    row = f"/api/rooms/{jose.bench()['code']}/row"
    assert reason(server.http.post(row, json={"spec": {}})) == "wrong_key"
    typed = f"{jose.code[:3]} {jose.code[3:]}".lower()
    assert Pupil(server, task, "José Núñez", code=typed).work() == before


def test_a_link_tells_no_name_and_a_pupil_types_theirs_in_any_order(server, desk):
    names = ["Zoë María O’Neil", "Li Wei", "Wei Li", "Sam Fox", "Sam Fox (2)"]
    task = set_homework(desk, names=names)
    stranger, li = Pupil(server, task), Pupil(server, task, "li wei")
    assert stranger.request("GET", "").json()["has_list"]
    for part in ("Zoe", "Zoe Maria", "Fox"):
        assert reason(stranger.enter(part)) == "not_listed"
    page = server.http.get(f"/a/{task}").text
    assert not any("Neil" in text for text in (page, *stranger.heard, *li.heard))

    zoe = Pupil(server, task, "O'Neil, Zoe Maria")
    assert Pupil(server, task, "zoe maria oneil", code=zoe.code).work()["name"] == names[0]
    assert reason(stranger.enter("Maria Zoe O Neil")) == "code_needed"
    others = [Pupil(server, task, typed) for typed in ("Wei Li", "Fox Sam", "Sam Fox 2")]
    assert [pupil.work()["name"] for pupil in (li, *others)] == names[1:]

    assert desk.do(f"/assignments/{task}", names_shown=True)["names"] == names
    assert stranger.request("GET", "").json()["names"] == names


def test_numbers_are_marked_by_own_values_which_are_told_only_when_handed_back(server, desk):
    texts = {"formula": "T = {2*pi*sqrt(length/9.8):3} s", "text": "Twice is {2*length:3} m."}
    task = set_homework(desk, SWING | {"lesson": SWING["lesson"] | texts}, own_values=True)
    pupils = [Pupil(server, task, f"Pupil {number}") for number in range(4)]
    marked = [desk.get(f"/assignments/{task}/pupils/{pupil.id}") for pupil in pupils]
    pulls = [work["values"][1]["value"] for work in marked]
    assert len(set(pulls)) > 1
    for pupil, pull, factor in zip(pupils, pulls, (1.0199, 0.9801, 1.0201, -1), strict=True):
        step = pupil.write(3, "A number", value=round(pull * factor, 5))
        assert (step["done"], step["right"], step["expected"]) == (True, None, None)
    lines = desk.get(f"/assignments/{task}")["pupils"]
    assert [line["work"]["right"][3] for line in lines] == [True, True, False, False]

    pupil, pull, length = pupils[0], pulls[0], marked[0]["values"][0]["value"]
    assert pupil.work()["figures"] == {
        "length": length,
        "2*length": 2 * length,
        "2*pi*sqrt(length/9.8)": None,
    }
    room, spec = pupil.bench(), pupil.work()["table"]["spec"]
    key, url = {"Gustlab-Host-Key": room["host_key"]}, f"/api/rooms/{room['code']}"
    bench = server.host(room)
    bench.do("speed", speed=4)
    bench.do("pause", paused=False)
    bench.until(lambda: bench.state["frame"]["tick"] > 60 * 5 * math.pi * (length / pull) ** 0.5)
    row = server.http.post(f"{url}/row", json={"spec": spec}, headers=key).json()["row"]
    assert row["values"] == pytest.approx(
        {"L": length, "T": 2 * math.pi * (length / pull) ** 0.5}, rel=1e-3
    )

    # The lesson's theory and a result that is just g, typed by the pupil.
    probe = SWING["lesson"]["table"] | {
        "results": [{"label": "g", "formula": "g", "x": "L", "y": "T2"}]
    }
    own = len(pupil.heard)
    table = pupil.edit_table("add_rows", rows=ROWS, spec=probe)
    assert (table["theory"]["curve"], table["fits"][0]["results"][0]["value"]) == ([], None)
    scenes = [server.http.get(f"{url}/scene{q}", headers=key).text for q in ("", "?masked=1")]
    told = [*scenes, json.dumps(bench.state), json.dumps(bench.do("table")), *pupil.heard[:own]]
    for secret in (str(pull), "7.654321", "sqrt(L/g)", "no planet", '"correct"', '"expected":"g"'):
        assert not any(secret in text for text in told), secret
    assert str(pull) not in pupil.heard[-1]

    assert "T = {" not in "".join(told[:4])
    with closing(sqlite3.connect(server.data / "gustlab.db")) as db:
        query = "SELECT document, untouched FROM rooms WHERE code = ?"
        first = db.execute(query, [room["code"]]).fetchone()
        bench.do("edit", edits=[{"op": "set_parameter", "name": "length", "value": 1.234}])
        eventually(lambda: db.execute(query, [room["code"]]).fetchone() != first)
        assert db.execute(query, [room["code"]]).fetchone()[1]  # so it will expire

    desk.do(f"/assignments/{task}", closes=time.time() - 1)
    assert reason(pupil.send(**pupil.writing(3, "8"))) == "assignment_closed"
    assert reason(Pupil(server, task).enter("Late")) == "assignment_closed"
    assert pupil.work()["steps"][3]["expected"] is None  # the date may yet be moved
    desk.do(f"/assignments/{task}", closes=None)
    pupil.write(4, "In time after all")
    desk.do(f"/assignments/{task}", handed_back=True)
    work = pupil.work()
    assert (work["steps"][3]["expected"], work["score"]) == (pull, [1, 1])
    assert reason(pupil.send(**pupil.writing(3, "8"))) == "assignment_closed"


def test_two_devices_at_once_lose_nothing(server, desk):
    task = set_homework(desk)
    phone = Pupil(server, task, "Ana")
    laptop = Pupil(server, task, "Ana", code=phone.code)
    with ThreadPoolExecutor(8) as pool:
        rows = [(device, n) for n in range(8) for device in (phone, laptop)]
        list(pool.map(lambda r: r[0].edit_table("add_rows", rows=[{"values": {"L": r[1]}}]), rows))
    assert sorted(r["values"]["L"] for r in phone.work()["table"]["rows"]) == sorted(
        [*range(8)] * 2
    )

    early = phone.writing(4, "On the")
    phone.write(4, "On the phone")
    assert phone.send(**early).json()["steps"][4]["answer"]["text"] == "On the phone"
    answer = laptop.write(4, "On the laptop")["answer"]
    assert (answer["text"], answer["displaced"]) == ("On the laptop", ["On the phone"])
    phone.send(type="dismiss", step=4, text="On the phone")
    assert phone.write(4, "Both", seen=answer["revision"])["answer"]["displaced"] == []

    phone.write(0, "Slower", value=1, fixed=True)
    answer = laptop.write(0, "Faster", value=0)["answer"]
    assert (answer["value"], answer["displaced"]) == (1, ["Faster"])

    spec = phone.work()["table"]["spec"]
    wider = spec | {"columns": [*spec["columns"], {"name": "m"}]}
    phone.edit_table("add_rows", rows=[{"values": {"m": 2}}], spec=wider)
    stale = {"type": "set_table", "spec": spec | {"plot": None}}
    assert reason(laptop.send(type="edit_table", edit=stale, seen=0)) == "columns_changed"
    many = {"type": "add_rows", "rows": [{}] * limits.ROWS_PER_WORK}
    assert reason(laptop.send(type="edit_table", edit=many)) == "table_full"
    assert laptop.work()["table"]["rows"][-1]["values"] == {"m": 2}


def test_a_teacher_helps_with_a_lost_code_and_a_name_that_was_taken(server, desk):
    task = set_homework(desk, names=["Ana", "Ben"])
    ben = Pupil(server, task, "Ana")
    ben.write(4, "Ben’s")
    moved = desk.do(f"/assignments/{task}/pupils/{ben.id}", name="ben")
    assert (moved["name"], moved["code"]) == ("Ben", ben.code)
    ana = Pupil(server, task, "Ana")
    assert reason(ben.request("GET", "/work")) == "signed_out"
    assert not ana.work()["steps"][4]["done"]
    assert desk.refused(f"/assignments/{task}/pupils/{ana.id}", name="Ben") == "name_has_work"
    assert ana.work()["name"] == "Ana"

    code = desk.do(f"/assignments/{task}/pupils/{moved['id']}", new_code=True)["code"]
    assert reason(ben.enter("Ben", code=ben.code)) == "wrong_personal_code"
    assert Pupil(server, task, "Ben", code=code).work()["steps"][4]["answer"]["text"] == "Ben’s"


def test_guesses_past_the_allowance_wait_in_turn_and_hold_up_no_other_key(monkeypatch):
    waits = []

    async def note(seconds):
        waits.append(round(seconds))

    async def guess():
        monkeypatch.setattr(guesses, "sleep", note)
        codes = guesses.Guesses(limits.WRONG_PERSONAL_CODES)
        passed = 0
        while await codes.wait_turn("Ana"):
            codes.count_wrong("Ana")
            passed += 1
        assert await codes.wait_turn("Ben")
        return passed

    assert anyio.run(guess) == limits.WRONG_PERSONAL_CODES.burst + len(waits)
    assert waits == [*range(int(limits.LONGEST_TURN) + 1)]


def test_work_is_exported_moves_with_a_desk_and_is_deleted_for_good(start_server):
    server = start_server(env={"GUSTLAB_PASSPHRASE": "staff"})
    assert Desk(server).refused("/assignments", scene=SWING) == "no_passphrase"
    desk, other = Desk(server, passphrase="staff"), Desk(server, passphrase="staff")
    name, words = "=Zebedee+1", '@SUM(A1), "wrote" Zebedee\nand more'
    task = set_homework(desk, names=[name, "Absent"], own_values=True)
    pupil = Pupil(server, task, name)
    pupil.write(4, words)
    pupil.write(3, "1 m/s²", value=1)
    pupil.edit_table("add_rows", rows=ROWS)
    desk.do(f"/assignments/{task}/pupils/{pupil.id}", comments={"4": "-Why?", "5": "Good"})
    assert (pupil.work()["steps"][4]["comment"], pupil.work()["comment"]) == ("-Why?", "Good")

    text = desk.do(f"/assignments/{task}/export")["text"]
    line, absent = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert (line["Name"], line["5. What did you find?"]) == (f"'{name}", f"'{words}")
    assert (line["4. Marking"], line["5. Comment"], absent["Name"]) == (
        "Not correct",
        "'-Why?",
        "Absent",
    )
    assert line["4. Right answer"] == line["Value of pull"]
    assert "1.0 | 2.0 | 4.0" in line["2. Time three lengths."]
    assert "g | 9.8696" in line["3. Plot them."]
    file = base64.b64decode(desk.do(f"/assignments/{task}/export", format="xlsx")["base64"])
    with zipfile.ZipFile(io.BytesIO(file)) as book:
        assert name in book.read("xl/sharedStrings.xml").decode()
        assert not any(b"<f>" in book.read(f"xl/worksheets/sheet{n}.xml") for n in (1, 2, 3))

    packed = desk.get(f"/things/{task}")
    assert pupil.code not in json.dumps(packed)
    assert not desk.do("/things", **packed)["added"]
    assert Desk(server).refused("/things", **packed) == "no_passphrase"
    copy = other.do("/things", **packed)["thing"]["id"]
    assert not other.do("/things", **packed)["added"]
    assert other.do(f"/assignments/{copy}/export")["text"] == text
    code = other.get(f"/assignments/{copy}")["pupils"][0]["work"]["code"]
    assert Pupil(server, copy, name, code=code).work()["steps"] == pupil.work()["steps"]

    def is_on_disk():
        return any(
            b"Zebedee" in file.read_bytes()
            for file in server.data.glob("gustlab.db*")
            if file.is_file()
        )

    for owner, thing in ((desk, task), (other, copy)):
        assert is_on_disk()
        owner.do(f"/things/{thing}", deleted=True)
        assert server.http.get(f"/a/{thing}").status_code == 404
        owner.do(f"/things/{thing}/erase")
    assert reason(pupil.request("GET", "/work")) == "no_such_assignment"
    eventually(lambda: not is_on_disk())


def test_an_export_has_the_numbers_in_its_questions_and_choices(server, desk):
    step = {"kind": "prediction", "text": "Twice {length:2} m?", "correct": 1}
    steps = [step | {"choices": ["{length:3} m", "{2*length:3} m"]}]
    scene = SWING | {
        "lesson": SWING["lesson"] | {"assignment": {"vary": ["length"], "steps": steps}}
    }
    for own_values, heading in ((False, "1. Twice 1.0 m?"), (True, "1. Twice ? m?")):
        task = set_homework(desk, scene, own_values=own_values)
        Pupil(server, task, "Ana").write(0, "", value=0)
        [line] = csv.DictReader(io.StringIO(desk.do(f"/assignments/{task}/export")["text"]))
        length = float(line["Value of length (m)"])
        assert line[heading] == f"{length:#.3g} m"
        assert line["1. Right answer"] == f"{2 * length:#.3g} m"


def test_entering_again_counts_towards_a_pupil_s_limit(server, desk):
    pupil = Pupil(server, set_homework(desk), "Ana")
    while pupil.request("POST", "/bench").is_success:  # each costs as much as many requests
        pass
    tries = (pupil.enter("Ana") for _ in range(100))
    assert reason(next(one for one in tries if one.is_error)) == "busy_work"


def test_fuzzed_requests_get_no_500_and_leave_work_that_opens(server, desk):
    rng, task = random.Random(3), set_homework(desk)
    pupil, room = Pupil(server, task, "Ana"), server.create_room(scene=SWING)
    pupil.edit_table("add_rows", rows=ROWS)
    entering = ("POST", "/enter", {"name": "Ben", "code": "BCDFGH", "device": pupil.device})

    def check(response):
        assert response.status_code < 500, (response.request.content, response.text)

    for method, path, body in [*PUPILS_REQUESTS[:-1], entering] * 15:
        check(pupil.request(method, path, content=json.dumps(mutate(body or {}, rng))))
    packed = desk.get(f"/things/{task}")
    for _ in range(25):
        works = [mutate(packed["works"][0], rng)]
        body = json.dumps(packed | {"id": None, "works": works})
        check(desk.request("POST", "/api/desk/things", content=body))
        wish = json.dumps(mutate({"spec": SWING["lesson"]["table"], "readings": {"meter": 1}}, rng))
        key = {"Gustlab-Host-Key": room["host_key"]}
        check(server.http.post(f"/api/rooms/{room['code']}/row", content=wish, headers=key))
    for method, template, body in TEACHERS_REQUESTS[:-1] * 8:
        ids = {
            "thing_id": rng.choice([task, task, "%00"]),
            "pupil": rng.choice([pupil.id, "x" * 99]),
        }
        content = json.dumps(mutate(body or {}, rng))
        check(desk.request(method, "/api/desk" + template.format(**ids), content=content))
    for thing in desk.things():
        desk.do(f"/assignments/{thing}/export")
        for line in desk.get(f"/assignments/{thing}")["pupils"]:
            if line["work"]:
                desk.get(f"/assignments/{thing}/pupils/{line['work']['id']}")

    flood = (pupil.request("GET", "/work") for _ in range(2 * int(limits.WORK_REQUESTS.burst)))
    assert any(response.status_code == 429 for response in flood)


def test_a_lesson_without_steps_gets_them_from_its_questions_and_table():
    asked = [
        {"text": "How long?", "unit": "s", "expected": "2*pi*sqrt(length/9.8)"},
        {"text": "Why?", "in_words": True},
        {"text": "Which?", "choices": ["This", "That"], "correct": 1},
    ]
    lesson = SWING["lesson"] | {"assignment": None, "class_questions": asked}
    plan = Plan.of(parse_scene(SWING | {"lesson": lesson}))
    kinds = ["prediction", "table", "graph", "number", "conclusion", "conclusion"]
    assert [step.kind for step in plan.steps] == kinds
    assert [plan.steps[index].text for index in (0, 3, 4)] == ["Which?", "How long?", "Why?"]
    assert [parameter.name for parameter in plan.varied] == ["length"]


@pytest.mark.parametrize("name", lesson_names())
def test_each_ready_lesson_can_be_set(name):
    scene = presets.load(name)
    plan, source = Plan.of(scene), scene.to_dict()
    dealt = plan.deal(source, own_values=True)
    assert dealt.values.keys() == {parameter.name for parameter in plan.varied}
    numbers = {i for i, step in enumerate(plan.steps) if step.kind == "number" and step.expected}
    assert dealt.expected.keys() == numbers
    bench = plan.bench_scene(source, dealt)
    assert {p["name"]: p["value"] for p in bench["parameters"]}.items() >= dealt.values.items()
    assert not bench["lesson"].get("assignment")
    assert not bench["lesson"].get("class_questions")
