"""The manual's examples are run as they are written."""

import doctest

from gustlab import World
from tests.support.manual import MANUALS, RELEASE_1, code_blocks


@MANUALS
def test_the_python_examples_give_what_they_show(manual, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(code_blocks("docs/python-api.md", "python|pycon", manual))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python-api.md", None, 0)
    options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    if manual is RELEASE_1:  # an error quotes the range of masses, which has grown
        options |= doctest.IGNORE_EXCEPTION_DETAIL
    result = doctest.DocTestRunner(optionflags=options).run(examples)
    assert result.attempted > 0
    assert result.failed == 0


@MANUALS
def test_the_example_scene_runs(manual, tmp_path):
    path = tmp_path / "example.json"
    path.write_text(code_blocks("docs/scene-format.md", "json", manual)[0], encoding="utf-8")
    world = World.load(path)
    world.step(60)
    assert len(world) > 0
