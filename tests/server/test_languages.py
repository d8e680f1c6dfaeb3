"""Each request gets its own language, and a teacher's file adds one."""

import json
import re
from contextvars import copy_context

import pytest
from babel.messages import Catalog

from gustlab_server.words import LANGUAGE, Language, of_name
from tools import catalogue

BOB = {"id": "bob", "shape": "disc", "radius": 1, "position": [4, 4], "label": "Bob"}
POLISH = r"""
msgid ""
msgstr ""
"Language: pl\n"
"Last-Translator: Somebody\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"

msgid "Time (s)"
msgstr "Czas (s)"

msgid "Team {name}"
msgstr "Drużyna {nazwa}"

#, fuzzy
msgid "Play"
msgstr "Graj"

msgid "{count} pupil"
msgid_plural "{count} pupils"
msgstr[0] "jeden uczeń"
msgstr[1] "{count} uczniowie"
msgstr[2] "{count} uczniów"

msgctxt "lesson"
msgid "Bob"
msgstr "Ciężarek"
"""  # noqa: E501


def language_of(response):
    return re.search(r'<html lang="([^"]*)"', response.text)[1]


@pytest.fixture
def polish_server(start_server, tmp_path):
    (folder := tmp_path / "languages").mkdir()
    (folder / "pl.po").write_text(POLISH, "utf-8-sig", newline="\r\n")  # as Notepad saves it
    (folder / "it.po").write_text("Ciao")
    (folder / "my copy.po").write_text(POLISH, "utf-8")
    return start_server(data=tmp_path)


def test_a_teachers_file_adds_a_language_and_its_faults_are_named(polish_server):
    server, polish = polish_server, {"Accept-Language": "cs, pl-PL;q=0.9, en;q=0.8"}
    page = server.http.get("/", headers=polish)
    assert language_of(page) == "pl"
    script = server.http.get(re.search(r'defer src="([^"]*)"', page.text)[1].replace("&amp;", "&"))
    assert json.loads(script.text.partition("=")[2]) == {
        "Time (s)": "Czas (s)",
        "lesson:Bob": "Ciężarek",
        "{count} pupil": {
            "one": "jeden uczeń",
            "few": "{count} uczniowie",
            "many": "{count} uczniów",
        },
    }
    assert language_of(server.http.get("/", headers={"Accept-Language": "it"})) == "en"
    for complaint in ("'Team {name}' stays English", "it.po cannot be read", "my copy.po is not"):
        assert complaint in server.output()

    room = server.create_room(scene={"bodies": [BOB]})
    wish = {"channels": [{"body": "bob", "quantity": "x"}]}
    for headers, heading in [(polish, "Czas (s),Ciężarek:"), ({}, "Time (s),Bob:")]:
        file = server.http.post(f"/api/rooms/{room['code']}/csv", json=wish, headers=headers)
        assert file.text.lstrip("\ufeff").startswith(heading)

    for path, cookie, expected in [("/", "en", "en"), ("/?lang=pl", "en", "pl"), ("/", "xx", "pl")]:
        response = server.http.get(path, headers=polish | {"Cookie": f"lang={cookie}"})
        assert language_of(response) == expected


def test_a_name_is_translated_also_where_its_animal_is_the_same_word():
    texts = {"name:Brave": "Mutiger|Mutige", "name:{adjective} Owl": "{adjective:2} Eule"}
    texts["name:{adjective} Wolf"] = "{adjective} Wolf"
    context = copy_context()
    context.run(LANGUAGE.set, Language("de", "ltr", texts))
    names = [context.run(of_name, name) for name in ("Brave Owl", "Brave Wolf", "Ana Ruiz")]
    assert names == ["Mutige Eule", "Mutiger Wolf", "Ana Ruiz"]


def test_the_lint_finds_a_missing_translation_and_a_wrong_placeholder(tmp_path):
    (file := tmp_path / "pl.po").write_text(POLISH, "utf-8")
    texts = Catalog()
    for text in ("Time (s)", "Team {name}", "Play", "Pause", ("{count} pupil", "{count} pupils")):
        texts.add(text)
    assert list(catalogue.translation_faults(file, texts)) == [
        "pl.po has 'Team {name}' wrong: only one of the two has {name}, {nazwa}",
        "pl.po lacks 'Play'",
        "pl.po lacks 'Pause'",
    ]
