"""The manual's examples are run as they are written."""

import doctest

from gustlab import World
from tests.support.manual import code_blocks


def test_the_python_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(code_blocks("docs/python-api.md", "python|pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python-api.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert result.attempted > 0
    assert result.failed == 0


def test_the_example_scene_runs(tmp_path):
    path = tmp_path / "example.json"
    path.write_text(code_blocks("docs/scene-format.md", "json")[0], encoding="utf-8")
    world = World.load(path)
    world.step(60)
    assert len(world) > 0
