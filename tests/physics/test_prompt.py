"""What a student meets at a Python prompt: reprs, and the answers to likely mistakes."""

import copy
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from gustlab import SceneError, World, parse_scene

DISC = {"shape": "disc", "radius": 0.1, "position": (2, 5), "mass": 2}


@pytest.fixture
def world():
    world = World()
    world.add_body(DISC, id="ball")
    world.add_body(id="post", shape="box", size=(1, 1), position=(5, 5), fixed=True)
    world.add_joint(id="line", type="rope", a="ball", anchor_b=(2, 7))
    return world


def test_reprs_show_the_state_and_survive_removal(world):
    ball, line = world.body("ball"), world.joint("line")
    world.step(30)
    assert repr(ball) == "<Body 'ball': 2 kg disc at (2, 5) m, velocity (0, 0) m/s>"
    assert repr(world.body("post")) == "<Body 'post': fixed box at (5, 5) m>"
    assert repr(line) == "<Joint 'line': rope from 'ball' to (2, 7) m>"
    world.remove_body("ball")
    assert (repr(ball), repr(line)) == ("<Body 'ball': removed>", "<Joint 'line': removed>")
    assert repr(world) == "<World of 1 body at 0.5 s>"


def test_a_body_or_joint_stands_for_its_id(world):
    ball, post = world.bodies()
    rod = world.add_joint(type="rod", a=ball, b=post)
    assert (rod.a, rod.b, rod.length) == ("ball", "post", 3)
    world.grab("hand", ball, ball.position)
    world.remove_joint(rod)
    assert world.joints() == [world.joint("line")]
    assert ball in world
    world.remove_body(ball)
    assert ball not in world


def test_values_from_numpy_are_taken(world):
    body = world.add_body(DISC, position=np.array([3, 4]), mass=np.int64(7), fixed=world.fixed[1])
    assert (body.position, body.mass, body.fixed) == ((3, 4), 7, True)


def test_a_new_shape_drops_the_old_dimensions(world):
    ball = world.body("ball")
    ball.update(shape="box", size=(1, 2))
    assert (ball.radius, ball.size) == (None, (1, 2))


MISTAKES = {
    "World.load": lambda world: World.from_scene("swing.json"),
    "with World.load": lambda world: World.from_scene(Path("swing")),
    "World.from_scene": lambda world: World.load({"bodies": []}),
    r"round\(seconds \* 60\)": lambda world: world.step(1.5),
    "expected a list, got 'ball'": lambda world: world.remove_bodies("ball"),
    "expected a list, got {": lambda world: world.add_bodies(DISC),
    r"bodies\[1\].radius": lambda world: world.add_bodies([DISC, DISC | {"radius": 0}]),
    "did you mean `bounciness`": lambda world: world.add_body(DISC, elasticity=1),
    "did you mean `size`": lambda world: world.body("post").update(width=1),
    "did you mean `stiffness`": lambda world: world.joint("line").update(k=1),
    "^density: unknown field$": lambda world: world.add_body(DISC, density=1),
    "got 1000.0005": lambda world: world.add_body(DISC, radius=1000.0005),
    "World.snapshot": lambda world: world.restore(world.to_scene()),
    "limit": lambda world: world.events(limit=-1),
    "max_speed": lambda world: world.grab("hand", "ball", (2, 5), max_speed="fast"),
    "hand": lambda world: world.grab(world.body("ball"), "ball", (2, 5)),
    "^version.*later Gustlab": lambda world: parse_scene({"version": 2, "fluids": []}),
    "got True": lambda world: parse_scene({"version": True}),
    "strobe_interval": lambda world: world.configure(lesson={"strobe_interval": "0.5"}),
}


@pytest.mark.parametrize("answer", MISTAKES)
def test_a_likely_mistake_gets_a_helpful_answer(world, answer):
    before = world.to_scene()
    with pytest.raises(SceneError, match=answer):
        MISTAKES[answer](world)
    assert world.to_scene() == before


def test_copying_a_body_says_what_to_do_instead(world):
    with pytest.raises(TypeError, match="to_dict"):
        copy.deepcopy(world.body("ball"))


def test_the_first_step_says_that_it_compiles(tmp_path):
    script = [sys.executable, "-c", "import gustlab; gustlab.World().step()"]
    no_cache = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(script, env=no_cache, stderr=subprocess.PIPE, text=True) as first:
        notice = first.stderr.readline()
        first.kill()
    assert "compiling" in notice
