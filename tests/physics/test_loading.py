"""Files as people save them load the same; a wrong one is refused with its place and cause."""

import codecs
import copy
import json
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from gustlab import Scene, SceneError, World, describe_errors, limits, parse_scene
from tests.physics.invariants import run_or_stop

SCENE = {
    "title": "Pendel für Anfänger",
    "air": {"density": 1.2},
    "bodies": [
        {"id": "bob", "shape": "disc", "radius": 0.2, "position": [9, 5], "color": "#1f77b4"},
        {"id": "crate", "shape": "box", "size": [1, 0.5], "position": [3, 0.25], "mass": 2},
    ],
    "joints": [{"id": "string", "type": "rod", "a": "bob", "anchor_b": [8, 7]}],
}
TEXT = json.dumps(SCENE, indent=2, ensure_ascii=False)

SAME_SCENE = {
    "text": TEXT,
    "text with a byte-order mark": "\ufeff" + TEXT,
    **{
        name: TEXT.encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "big-endian with a mark": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "blank lines and tabs": "\n\n" + TEXT.replace("  ", "\t") + "\n\n",
    "escaped": json.dumps(SCENE),
    "colour in capitals": TEXT.replace("1f77b4", "1F77B4"),
    "exponent": TEXT.replace("0.25", "2.5E-1"),
}


@pytest.mark.parametrize("source", SAME_SCENE.values(), ids=SAME_SCENE)
def test_ways_of_saving_one_scene(source):
    assert parse_scene(source) == parse_scene(SCENE)


BAD_FILES = {
    "empty": b" \r\n",
    "line 4": TEXT.replace("1.2", "1,2"),
    "line 7": TEXT[: TEXT.index('"id"') - 8],
    "line 2 .*UTF-8": TEXT.encode("cp1252"),
    "JSON object": "[1, 2]",
    "nested too deeply": "[" * 1_000_000,
    "line 1.*trailing comma": '{"size": [16, 9,]}',
    "line 1.*ends too early": '{"size": [16, 9]',
    r"bodies\[1\]\.mass.*got inf": TEXT.replace('"mass": 2', '"mass": 1' + "0" * 5000),
    "`mass` is given twice": TEXT.replace('"mass": 2', '"mass": 2, "mass": 3'),
    r"bodies\[1\]\.mass.*nan": TEXT.replace('"mass": 2', '"mass": NaN'),
    r"bodies\[1\]\.mass.*inf": TEXT.replace('"mass": 2', '"mass": 1e999'),
    r"bodies\[1\]\.mass": TEXT.replace('"mass": 2', '"mass": 1' + "0" * 400),
    "title: .*lone surrogate": TEXT.replace("für", r"\ud800"),
    "no scene file": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "8 MB": TEXT + " " * limits.MAX_SCENE_BYTES,
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_file_that_is_no_scene(message):
    with pytest.raises(SceneError, match=message):
        parse_scene(BAD_FILES[message])


def changed(place, value):
    scene = inner = copy.deepcopy(SCENE)
    *parents, last = (int(key) if key.isdigit() else key for key in re.findall(r"\w+", place))
    for key in parents:
        inner = inner[key]
    inner[last] = value
    return scene


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("gravty", [0, 0], "did you mean `gravity`"),
        ("Walls", False, "did you mean `walls`"),
        ("air.densty", 1, "did you mean `density`"),
        ("bodies[0].colour", "#ffffff", "did you mean `color`"),
        ("joints[0].lenght", 1, "did you mean `length`"),
        ("version", 2, "1"),
        ("walls", "no", "true or false"),
        ("size", [16], "two numbers"),
        ("collisions", "elastic", "'impulse' or 'toy'"),
        ("bodies[0].shape", "circle", "'disc', 'box', 'polygon' or 'track'"),
        ("bodies[0].radius", 0.0049, "0.005 to 1000 m"),
        ("bodies[1].size[0]", 1001, "0.005 to 1000 m"),
        ("bodies[1].mass", 9e-31, "1e-30 to 1e.*kg"),
        ("bodies[1].mass", 1.1e36, "1e-30 to 1e.*kg"),
        ("bodies[1].mass", True, "number"),
        ("bodies[1].mass", "2 kg", "number"),
        ("bodies[0].bounciness", 1.01, "0 to 1"),
        ("bodies[0].friction", -0.1, "0 to"),
        ("bodies[0].life", -1, "0 to"),
        ("bodies[0].position[1]", math.nan, "nan"),
        ("bodies[0].angle", math.inf, "inf"),
        ("bodies[0].color", "url(x)", "colour"),
    ],
)
def test_a_wrong_field_is_named_with_its_cause(place, value, cause):
    with pytest.raises(SceneError, match=f"^{re.escape(place)}: .*{cause}"):
        parse_scene(changed(place, value))


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("bodies[1].id", "bob", "'bob' is used 2 times"),
        ("bodies[1].id", "wall:left", r"bodies\[1\].*wall"),
        ("bodies[0].radius", None, r"bodies\[0\].*needs `radius`"),
        ("bodies[0].size", [1, 1], r"bodies\[0\].*no `size`"),
        ("bodies[0].static_friction", 0.1, r"bodies\[0\].*at least `friction`"),
        ("joints[0].a", "bop", r"joints\[0\].*'bop'"),
        ("joints[0].b", "bob", r"joints\[0\].*different bodies"),
        ("joints[0].anchor_b", [9, 5], r"joints\[0\].*starting distance"),
        ("joints[0].stiffness", 5, r"joints\[0\].*no `stiffness`"),
        ("joints[0].type", "spring", r"joints\[0\].*needs `stiffness`"),
    ],
)
def test_fields_that_contradict_each_other(place, value, message):
    with pytest.raises(SceneError, match=message):
        parse_scene(changed(place, value))


def test_too_many_bodies_are_refused_in_a_short_message():
    body = {"shape": "disc", "radius": 1, "position": [0, 0]}
    with pytest.raises(SceneError, match=r"bodies.*50,?000") as raised:
        parse_scene({"bodies": [body] * (limits.MAX_BODIES + 1)})
    assert len(str(raised.value)) < 200


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises((OSError, SceneError), match=r"nowhere\.json"):
        World.load(tmp_path / "nowhere.json")


FIELDS = {
    "": "title size walls gravity air wind bodies joints lesson",
    "bodies[0].": "id radius position angle velocity angular_velocity mass fixed force life",
    "joints[0].": "id type a b anchor_a anchor_b length",
}
numbers = st.floats() | st.integers() | st.floats(-1e3, 1e3)
values = st.one_of(
    numbers,
    st.lists(numbers, min_size=2, max_size=2),
    st.recursive(
        st.none() | st.booleans() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=4,
    ),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.sampled_from([owner + name for owner, names in FIELDS.items() for name in names.split()]),
    values,
)
def test_any_value_in_any_field_is_refused_or_runs_and_saves(place, value):
    try:
        world = World.from_scene(parse_scene(json.dumps(changed(place, value))))
    except SceneError:
        return
    run_or_stop(world, 3)
    assert len(World.from_scene(world.to_scene())) == len(world)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n  // the room\n  "walls": true}', "no comments"),
        ("{'walls': true}", "double quotes"),
        ('{"title": “Swing”}', "double quotes"),
        ('{"title": "½ μ", "walls": True}', "true, false and null"),
        ('{"size": (16, 9)}', r"\[x, y\]"),
        ("```json\n{}\n```", "remove the lines"),
        ('{"walls": true\n', r"column \d+: the text ends too early$"),
    ],
)
def test_a_habit_from_elsewhere_is_named(text, cause):
    with pytest.raises(SceneError, match=f"not valid JSON.*{cause}"):
        parse_scene(text)


def test_an_index_may_be_written_with_a_point():
    question = {"text": "Which?", "choices": ["This", "That"], "correct": 1.0}
    lesson = parse_scene({"lesson": {"class_questions": [question]}}).lesson
    assert lesson.class_questions[0].choices[lesson.class_questions[0].correct] == "That"


@pytest.mark.parametrize("depth", [10, 300, 900, 990, 3000, 30_000])
@pytest.mark.parametrize("field", ["title", "size", "version"])
def test_nesting_of_any_depth_is_refused(field, depth):
    with pytest.raises(SceneError):
        parse_scene(f'{{"{field}": {"[" * depth}{"]" * depth}}}')


def wordy_scene(word=str, text=str):
    """A scene with each kind of word from a fixed list, and each kind of free text."""
    channel = {"body": text("a"), "quantity": word("kinetic_energy")}
    question = {"text": text("?"), "unit": text("J"), "choices": [text("y"), "n"]}
    sides = ("left", "right")
    return {
        "title": text("Words"),
        "collisions": word("toy"),
        "wind": {"drives": word("force")},
        "bodies": [
            {"id": text("a"), "shape": word("box"), "size": [1, 1], "position": [3, 3]},
            {"label": text("b"), "shape": word("disc"), "radius": 1, "position": [6, 3]},
        ],
        "joints": [{"id": text("j"), "type": word("hinge"), "a": text("a")}],
        "lesson": {
            **{name: text("A line") for name in ("summary", "text", "question", "formula")},
            "things_to_try": [text("This")],
            "focus": [text("a")],
            "overlays": [word("center_of_mass")],
            "panels": [word("energy")],
            "tools": [word("grab")],
            "graphs": [{"title": text("G"), "channels": [channel]}],
            "class_questions": [{**question, "measure": {**channel, "take": word("max")}}],
            "teams": [{"name": text(s), "color": text("#123"), "side": word(s)} for s in sides],
        },
    }


@pytest.mark.parametrize(
    "typed", [str.title, str.upper, " {}\u00a0".format, lambda word: word.replace("_", " ")]
)
def test_a_word_may_be_typed_with_capitals_and_spaces(typed):
    assert parse_scene(json.dumps(wordy_scene(typed))) == parse_scene(wordy_scene())


def spoilt(addition):
    """The wordy scene's text, once for each name and string in it, with that one added to."""
    text = json.dumps(wordy_scene())
    for string in re.finditer(r'"[^"]*"', text):
        yield text[: string.end() - 1] + addition + text[string.end() - 1 :]


def test_a_lone_surrogate_is_refused_wherever_it_stands():
    for text in (*spoilt(r"\ud800"), *spoilt("\udc00")):
        with pytest.raises(SceneError) as raised:
            parse_scene(text)
        assert str(raised.value).isprintable()


def test_no_message_passes_on_control_codes():
    codes = r"\u001b[2J\u009b\u202e\r\n"
    messages = []
    for text in (*spoilt(codes), f'{{"{codes}": 1, "{codes}": 2}}'):
        try:
            parse_scene(text)
        except SceneError as error:
            messages.append(str(error))
    with pytest.raises(ValidationError) as raised:
        Scene(**{"\x1b[2J": 1})
    messages.append(describe_errors(raised.value))
    assert r"title\x1b[2J\x9b\u202e\r\n: unknown field" in messages[0]
    assert [message for message in messages if not message.isprintable()] == []
