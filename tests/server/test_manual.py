"""The manual's commands and messages are run as they are written."""

import json
import re
import shlex
import subprocess

import pytest

from gustlab_server.settings import Settings
from tests.support.manual import MANUALS, RELEASE_1, code_blocks, code_spans
from tests.support.server import GUSTLAB, clean_environment

LAB = "docs/lab-protocol.md"


def message(kind, manual):
    """The example of this type, from a block or else from a sentence."""
    texts = [*code_blocks(LAB, "json", manual), *code_spans(LAB, r'\{"type"', manual)]
    return json.loads(next(text for text in texts if text.startswith(f'{{"type": "{kind}"')))


def assert_has_the_form(given, shown, where="reply"):
    if isinstance(shown, dict):
        for name, part in shown.items():
            assert_has_the_form(given[name], part, f"{where}.{name}")
    elif isinstance(shown, list):
        assert_has_the_form(given[0], shown[0], f"{where}[0]")
    else:
        kinds = {type(given), type(shown)}
        assert len(kinds) == 1 or kinds == {int, float}, where


def send(client, example):
    return client.do(
        example["type"], **{k: v for k, v in example.items() if k not in {"type", "ref"}}
    )


@MANUALS
def test_the_commands_that_run_a_scene(manual, tmp_path):
    (tmp_path / "my-scene.json").write_text(
        code_blocks("docs/lessons.md", "json", manual)[0], "utf-8"
    )
    lines = "".join(code_blocks("docs/lessons.md", "sh", manual)).splitlines()
    lines += code_spans("README.md", "gustlab run .", manual)
    columns = ",".join(code_spans("docs/lessons.md", r"id$|\w+ \([\w/]+\)$", manual))
    assert len(lines) >= 3
    for line in lines:
        words = shlex.split(line)[1:]
        table = subprocess.check_output([*GUSTLAB, *words], cwd=tmp_path, env=clean_environment())
        if "--csv" in words:
            table = (tmp_path / words[words.index("--csv") + 1]).read_bytes()
        header, *rows = table.decode().splitlines()
        assert header == columns
        assert float(rows[-1].split(",")[0]) == float(words[words.index("--seconds") + 1])


@MANUALS
def test_the_example_lesson_measures_g(manual, server):
    scene = json.loads(code_blocks("docs/lessons.md", "json", manual)[0])
    host = server.host(server.create_room(scene=scene))
    host.do("ask_lesson", index=0)
    host.do("step", steps=60)
    host.do("reveal")
    results = host.until(lambda: (host.state["question"]["question"] or {}).get("results"))
    assert results["measured"] == pytest.approx(9.81)


@MANUALS
def test_the_lab_s_replies_have_the_forms_shown(manual, server):
    host = server.host(
        server.create_room(scene=json.loads(code_blocks("docs/scene-format.md", "json", manual)[0]))
    )
    host.do("step", steps=2)
    [request] = code_spans(LAB, r'\{"type": "readout"', manual)
    assert_has_the_form(send(host, json.loads(request)), message("readout", manual))
    series = host.do("series", channels=[{"body": "bob", "quantity": "speed"}], cursor=None)
    assert_has_the_form(series, message("series", manual))
    assert_has_the_form(host.frame(), json.loads(code_blocks(LAB, "json", manual)[0]))


@MANUALS
def test_the_example_edit_gets_the_reply_shown(manual, server):
    host = server.host(server.create_room(preset="empty"))
    host.socket.send(json.dumps(message("edit", manual)))
    shown, given = message("edited", manual), host.wait("edited")
    assert given == (given | shown if manual is RELEASE_1 else shown)  # replies may gain fields


@MANUALS
def test_each_command_that_is_written_out_is_accepted(manual, server):
    spans = code_spans(LAB, r'\{"type"', manual) + code_spans(
        "docs/protocol.md", r'\{"type"', manual
    )
    host = server.host(server.create_room(preset="pendulum"))
    sent = 0
    for span in spans:
        try:
            example = json.loads(span)
        except ValueError:
            continue  # a pattern with blanks
        if example["type"] not in {"done", "edited", "host_key"}:  # which the server sends
            send(host, example)
            sent += 1
    assert sent >= 10


def test_the_table_of_options_is_the_command_s():
    shown = {span.split()[0] for span in code_spans("docs/hosting.md", "--[a-z]")}
    offered = re.findall(r"--[a-z-]+", subprocess.check_output([*GUSTLAB, "--help"], text=True))
    assert shown == {"--" + name.replace("_", "-") for name in Settings.model_fields}
    earlier = {span.split()[0] for span in code_spans("docs/hosting.md", "--[a-z]", RELEASE_1)}
    assert shown | earlier <= set(offered)
