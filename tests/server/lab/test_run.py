"""`gustlab run`."""

import csv
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from gustlab import GustlabError, World
from gustlab_server.headless import run_scene
from tests.server.lab.bench import disc

CODES = "\x1b]0;title\x07\x9b2J"


@pytest.fixture
def scene_file(tmp_path):
    path = tmp_path / "drop.json"
    bodies = [disc("Kügel", 2, 8), disc("peg", 9, 1, fixed=True), disc("=brief", 5, 8, life=0.26)]
    path.write_text(json.dumps({"paused": True, "bodies": bodies}), encoding="utf-16")
    return path


def test_a_row_for_each_free_body_and_step(scene_file, tmp_path):
    run_scene(str(scene_file), 1, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as out:
        rows = list(csv.DictReader(out))
    assert {row["id"] for row in rows} == {"Kügel", "'=brief"}
    falling = [row for row in rows if row["id"] == "Kügel"]
    assert len(falling) == 60
    for row in falling:
        assert float(row["y (m)"]) == pytest.approx(8 - 9.81 / 2 * float(row["time (s)"]) ** 2)


def test_a_message_spells_out_the_escape_codes_of_a_field_or_a_file_name(tmp_path):
    path = tmp_path / f"{CODES}.json"
    path.write_text(json.dumps({CODES: 1}))
    with pytest.raises(GustlabError) as raised:
        run_scene(str(path), 1, None)
    assert str(raised.value).count(r"\x1b]0;title\x07\x9b2J") == 2


def test_a_terminal_is_not_sent_the_escape_codes_of_an_id(tmp_path, monkeypatch):
    path = tmp_path / "scene.json"
    path.write_text(json.dumps({"bodies": [disc(CODES, 2, 8)]}))
    ours, theirs = os.openpty()
    with os.fdopen(theirs, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal)
        run_scene(str(path), 0.02, None)
    shown = b""
    with os.fdopen(ours, "rb", buffering=0) as screen, suppress(OSError):  # raised at its end
        while more := screen.read(4096):
            shown += more
    assert rb"\x1b]0;title" in shown
    assert "".join(shown.decode().splitlines()).isprintable()


@pytest.mark.parametrize("target", [None, Path("-")])
def test_a_preset_goes_to_standard_output(capfd, target):
    run_scene("pendulum", 0.5, target)
    lines = capfd.readouterr().out.splitlines()
    assert len(lines) == 31
    assert lines[-1].startswith("0.5,bob,")


def test_a_terminal_is_told_of_the_compilation_outside_the_csv(capfd, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")  # rich then takes any output for a terminal
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "120")
    run_scene("pendulum", 0.5, None)
    printed = capfd.readouterr()
    assert "Preparing the physics engine" in printed.err
    assert printed.out.startswith("time (s),")


@pytest.mark.parametrize(
    ("source", "seconds", "target", "cause"),
    [
        ("pendlum", 1, "old.csv", "neither a file nor a preset.*pendulum"),
        (".", 1, "old.csv", "cannot read"),
        ("old.csv", 1, "new.csv", "old.csv: not valid JSON"),
        ("drop.json", 1e308, "old.csv", "--seconds"),
        ("drop.json", -1, "old.csv", "--seconds"),
        ("drop.json", float("nan"), "old.csv", "--seconds"),
        ("drop.json", 1, "missing/out.csv", "cannot write"),
        ("drop.json", 1, "drop.json", "overwrite"),
    ],
)
def test_a_failure_names_its_cause_and_spoils_no_file(
    scene_file, tmp_path, monkeypatch, source, seconds, target, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("earlier results")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(GustlabError, match=cause):
        run_scene(source, seconds, tmp_path / target)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_parameters_and_a_seed_can_be_given(tmp_path):
    def last_row(*values, seed=None):
        run_scene("planet-x", 0.1, tmp_path / "out.csv", values, seed)
        return (tmp_path / "out.csv").read_text().splitlines()[-1].split(",")

    world = World.from_lesson("planet-x", length=1.5, g=2, seed=3)
    world.step(6)
    assert float(last_row("length = 1,5", "g=4/2", seed=3)[3]) == world.body("bob").position[1]
    for values, words in [(["length"], "NAME=VALUE"), (["lenght=1"], "mean `length`")]:
        with pytest.raises(GustlabError, match=words):
            last_row(*values)
