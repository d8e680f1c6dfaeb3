"""The check that keeps imports between the folders of web/ running one way."""

import subprocess
import sys

import pytest

from tests.hosting.programs import ROOT


@pytest.mark.parametrize(
    ("source", "passes"),
    [
        ('import {\n  draw,\n} from "../view/other.js";', False),
        ('await import("../view/other.js");', False),
        ('import type { View } from "../view/other.js";', True),
        ('import "./other.js";', True),
    ],
)
def test_a_circle_between_folders_is_found(tmp_path, source, passes):
    for name, text in {"view/draw.ts": 'import "../core/dom.js";', "core/dom.ts": source}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)

    command = [sys.executable, ROOT / ".ci/web_imports.py", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)

    assert (result.returncode == 0) == passes
    assert ("core/dom.ts imports ../view/other.js" in result.stderr) != passes
