"""An id that names nothing is pointed out, and the scene opens all the same."""

import copy
import json
from functools import reduce
from operator import getitem

import pytest

from gustlab import World, lesson_names

SPEED = {"body": "ball", "quantity": "speed"}
SCENE = {
    "bodies": [{"id": "ball", "shape": "disc", "radius": 0.2, "position": [8, 4], "label": "B"}],
    "joints": [{"id": "cord", "type": "rod", "a": "ball", "anchor_b": [8, 8]}],
    "gates": [{"id": "upper", "ends": [[1, 1], [2, 1]]}],
    "parameters": [{"name": "length", "value": 2, "min": 1, "max": 4}],
    "lesson": {
        "text": "Its length is {length:2} m, and $T^{2}$ follows.",
        "focus": ["ball"],
        "seen_from": "system:center",
        "ruler": [{"point": [0, 0]}, {"point": [1, 1], "body": "ball"}],
        "instruments": {"tape": {"body": "ball"}, "rule": {"ends": [[0, 0], [1, 0]], "on": "ball"}},
        "graphs": [
            {"channels": [SPEED, {"body": "wall:bottom", "quantity": "load"}]},
            {"channels": [{"joint": "cord", "quantity": "force"}], "against": SPEED},
            {"channels": [SPEED | {"relative_to": "ball"}]},
        ],
        "table": {
            "columns": [
                {"name": "Long", "parameter": "length"},
                {"name": "fast", "measure": SPEED, "theory": "sqrt(g*Long)"},
                {"name": "t", "reading": "gate.upper.time"},
                {"name": "x", "reading": "ruler"},
            ],
            "results": [{"label": "g", "formula": "2*gradient", "x": "Long", "y": "fast"}],
        },
        "experiment": {"vary": "Long", "find": "fast", "seconds": 2},
        "class_questions": [{"text": "How fast?", "measure": SPEED, "expected": "g*length²"}],
        "assignment": {
            "vary": ["length"],
            "steps": [{"kind": "number", "text": "How fast?", "measure": SPEED}],
        },
    },
}


def misspelt(path, right, wrong):
    scene = json.loads(json.dumps(SCENE))
    *way, last = [int(step) if step.isdecimal() else step for step in path.split(".")]
    holder = reduce(getitem, way, scene["lesson"])
    sound = holder[last]
    holder[last] = wrong.join(sound.rsplit(right, 1))
    return scene, ("lesson", *way, last), sound


@pytest.mark.parametrize(
    ("path", "right", "wrong"),
    [
        ("text", "length", "lenght"),
        ("focus.0", "ball", "Ball"),
        ("ruler.1.body", "ball", "bal"),
        ("instruments.tape.body", "ball", "bal"),
        ("instruments.rule.on", "ball", "bal"),
        ("graphs.0.channels.0.body", "ball", "ball "),
        ("graphs.1.channels.0.joint", "cord", "chord"),
        ("graphs.1.against.body", "ball", "bal"),
        ("graphs.2.channels.0.relative_to", "ball", "bal"),
        ("table.columns.0.parameter", "length", "Length"),
        ("table.columns.1.measure.body", "ball", "bal"),
        ("table.columns.1.theory", "Long", "Lonk"),
        ("table.columns.2.reading", "gate.upper.time", "gate.uper.time"),
        ("table.columns.3.reading", "ruler", "rule"),
        ("table.results.0.formula", "gradient", "gradeint"),
        ("experiment.vary", "Long", "long"),
        ("experiment.find", "fast", "fats"),
        ("class_questions.0.measure.body", "ball", "{bal}"),
        ("class_questions.0.expected", "length", "lenght"),
        ("assignment.vary.0", "length", "len"),
        ("assignment.steps.0.measure.body", "ball", "bal"),
    ],
)
def test_each_is_found_with_the_name_that_was_meant(path, right, wrong):
    scene, field, sound = misspelt(path, right, wrong)
    [problem] = World.from_scene(scene).lesson_problems()
    assert (problem.field, problem.values["mended"]) == (field, sound)
    assert f"`{wrong}` (did you mean `{right}`?)" in str(problem)


def test_some_have_no_name_to_offer():
    scene = copy.deepcopy(SCENE)
    scene["bodies"][0]["label"] = "{1/(length - 2):2} kg"
    del scene["joints"]
    assert [str(problem) for problem in World.from_scene(scene).lesson_problems()] == [
        "lesson.graphs[1].channels[0].joint: there is no joint `cord`",
        "bodies[0].label: {1/(length - 2):2} has no value: division by zero at character 2",
    ]


def test_a_file_opens_whole_with_a_warning(tmp_path):
    scene, *_ = misspelt("focus.0", "ball", "bal")
    (path := tmp_path / "mine.json").write_text(json.dumps(scene))
    with pytest.warns(UserWarning, match=r"mine\.json: lesson\.focus\[0\]: there is no body `bal`"):
        assert World.load(path).settings.lesson.focus == ["bal"]


def test_no_ready_lesson_has_one():
    found = {name: World.from_lesson(name).lesson_problems() for name in lesson_names()}
    assert {name: problems for name, problems in found.items() if problems} == {}
