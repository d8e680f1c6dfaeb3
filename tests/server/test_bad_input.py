"""Bad input names its cause, changes nothing and disturbs nobody. Then the same, fuzzed."""

import copy
import json
import random
from unittest.mock import ANY

import pytest

from gustlab import parse_scene
from gustlab_server.limits import PUPIL_MESSAGE_BYTES
from tests.server.examples import COMMANDS, REQUESTS

BAD_MESSAGES = [
    ("not json", "invalid", "JSON"),
    ("[]", "invalid", "object"),
    ("[" * 4000, "invalid", "JSON"),
    ('{"x": 1}', "invalid", "type: this field is required"),
    ('{"type": "dance"}', "invalid", "type: there is no command 'dance'"),
    ('{"type": "wind", "x": NaN, "y": 0}', "invalid", "x"),
    ('{"type": "wind", "x": 0, "y": 1.5}', "invalid", "y"),
    ('{"type": "wind", "x": "1", "y": 0}', "invalid", "x"),
    ('{"type": "wind", "x": 1, "y": 0, "z": 0}', "invalid", "z"),
    ('{"type": "spawn", "shape": "disc", "position": [Infinity, 1]}', "invalid", "position"),
    ('{"type": "spawn", "shape": "disc", "raduis": 0.2}', "invalid", "`radius`"),
    ('{"type": "grab", "body": "\\udc00", "point": [0, 0]}', "invalid", "JSON"),
    ('{"type": "hello", "protocol": 1, "view": "phone"}', "invalid", "already"),
    (b'{"type": "clear"}', "invalid", "binary"),
    ('"' + "é" * (PUPIL_MESSAGE_BYTES // 2) + '"', "too_large", "limit"),
    (" " * 1_000_000, "too_large", "limit"),
]
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 0.5, 1e-320, 999, 1e5, 1e308, -1e308, 2**53, 2**64, 10**400),
    *(
        float("nan"),
        float("inf"),
        "",
        " ",
        "light",
        "rod",
        "wall:left",
        "\0",
        "\ud800",
        "=1",
        "<b>",
    ),
    *("x" * 500, "😀" * 90, [], [0], [0, 0], [1e4, -1e4], [None, None], [[]], {}, {"type": "ack"}),
]


def mutate(value, rng):
    """A copy with one part replaced, dropped or added."""
    value = copy.deepcopy(value)
    part = value
    while part:
        key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if isinstance(part[key], dict | list) and part[key] and rng.random() < 0.8:
            part = part[key]
            continue
        chance = rng.random()
        if chance < 0.15:
            del part[key]
        elif chance < 0.25 and isinstance(part, dict):
            part[str(rng.choice(ODD_VALUES))] = 1
        else:
            part[key] = rng.choice(ODD_VALUES)
        break
    return value


def test_a_bad_message_names_its_cause_and_changes_nothing(server, room, host, pupil):
    before = server.scene(room["code"])
    for message, code, cause in BAD_MESSAGES:
        pupil.socket.send(message)
        error = pupil.wait("error")
        assert error["code"] == code, error
        assert cause in error["message"], error
    assert pupil.frame()["wind"] == [0, 0]
    assert server.scene(room["code"]) == before | {"time": ANY}
    assert "error" not in host.state


@pytest.mark.parametrize(
    "first",
    ["{", b"", '{"type": "clear"}', '{"type": "hello", "protocol": 2, "view": "phone"}'],
)
def test_a_socket_must_begin_with_hello(server, room, first):
    client = server.connect(room["code"])
    client.socket.send(first)
    assert client.closed() == 4000
    assert client.state["error"]["code"] == "invalid"


def test_an_unknown_room_and_broken_text_close_the_socket(server, pupil):
    assert server.connect("AAAAA").hello().closed() == 4004
    pupil.socket.send(b"\xff", text=True)
    assert pupil.closed() == 1007


def test_the_examples_are_valid_so_that_fuzzing_gets_past_validation(server, host):
    for message in COMMANDS:
        fields = {name: value for name, value in message.items() if name != "type"}
        answer = host.call(message["type"], **fields)
        assert answer.get("code") != "invalid" or message["type"] in {"hello", "remove_person"}, (
            answer
        )


@pytest.mark.parametrize("seed", range(3))
def test_fuzzed_messages_cause_no_fault(server, space, seed):
    rng = random.Random(seed)
    room = server.create_room(scene=space)
    watcher = server.join(room["code"])
    for turn in range(6):
        # A new socket brings a new allowance of messages.
        client = server.host(room) if turn % 3 else server.join(room["code"], "phone")
        for example in rng.sample(COMMANDS * 3, 3 * len(COMMANDS)):
            if example["type"] not in {"make_host", "remove_person", "rules"} or not turn % 3:
                client.socket.send(
                    json.dumps(example if rng.random() < 0.2 else mutate(example, rng))
                )
        client.do("release")
        assert client.state["room"]["fault"] is None
    watcher.frame()
    parse_scene(server.scene(room["code"]))


def test_fuzzed_class_commands_and_hellos_cause_no_fault(server, space):
    rng = random.Random(1)
    for _ in range(4):
        room = server.create_room(scene=space)
        host = server.host(room)
        for example in COMMANDS * 4:
            if example["type"] == "hello":
                stranger = server.connect(room["code"])
                stranger.socket.send(json.dumps(mutate(example, rng)))
                stranger.until(lambda s=stranger: {"welcome", "error"} & s.state.keys())
            elif example["type"] in {"make_host", "remove_person", "rules"}:
                host.socket.send(json.dumps(mutate(example, rng)))
        host.do("release")


def test_fuzzed_requests_get_no_500(server, room):
    rng = random.Random(1)
    segments = ["%00", "%ff", "..%2f", "%ED%A0%80", "ß" * 5, "x" * 3000, "'%22<b>", "%0d%0a", "."]
    headers = [
        "Host",
        "Origin",
        "Range",
        "If-Modified-Since",
        "X-Forwarded-Host",
        "X-Forwarded-For",
    ]
    values = [b"", b"[", b"[::1", b"[::::]", b"\xff", b"a:99999", b"bytes=9-1", b"bytes=99999-"]
    for method, template, body in REQUESTS * 25:
        path = template.format(room["code"] if rng.random() < 0.6 else rng.choice(segments))
        response = server.http.request(
            method if rng.random() < 0.9 else rng.choice(["GET", "POST", "PUT", "HEAD"]),
            path + rng.choice(["", "", "/", f"?at={rng.choice(segments)}&view=%ff"]),
            content=None if body is None else json.dumps(mutate(body, rng)),
            headers={rng.choice(headers): rng.choice(values)} if rng.random() < 0.4 else {},
        )
        assert response.status_code < 500, (path, response.text)
