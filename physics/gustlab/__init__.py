"""Gustlab's physics engine: scenes in, states out.

>>> from gustlab import World
>>> world = World()
>>> ball = world.add_body(shape="disc", radius=0.1, position=(2, 8))
>>> world.step(60)  # one second
>>> round(ball.position[1], 3)
3.095

Units are SI, y points up, and angles are radians counter-clockwise. Start with `help(World)`.
"""

from gustlab import lesson, limits
from gustlab._body import Body
from gustlab._compiling import warm_up
from gustlab._errors import (
    GustlabError,
    Interrupted,
    SceneError,
    SimulationError,
    UnknownIdError,
    out_of_range,
)
from gustlab._force import Force
from gustlab._joint import Joint
from gustlab._loading import as_scene_error, describe_errors, parse_scene
from gustlab._results import (
    Collision,
    Contact,
    Energy,
    Forces,
    JointRemoval,
    NamedForce,
    Passage,
    Removal,
)
from gustlab._snapshot import Snapshot
from gustlab._world import World
from gustlab.lab.recording import Recording
from gustlab.lab.sweeping import sweep
from gustlab.lab.table import Table
from gustlab.lesson import Lesson
from gustlab.lessons import lesson_names
from gustlab.limits import STEP, STEPS_PER_SECOND
from gustlab.model.bodies import BodySpec
from gustlab.model.forces.spec import ForceSpec
from gustlab.model.gates import GateSpec
from gustlab.model.joints.spec import JointSpec
from gustlab.model.parameters import Binding, Parameter
from gustlab.model.scale import Scale
from gustlab.model.scene import AirSpec, Scene, Settings, WindSpec
from gustlab.model.schedule import ScheduleSpec

__all__ = [
    "STEP",
    "STEPS_PER_SECOND",
    "AirSpec",
    "Binding",
    "Body",
    "BodySpec",
    "Collision",
    "Contact",
    "Energy",
    "Force",
    "ForceSpec",
    "Forces",
    "GateSpec",
    "GustlabError",
    "Interrupted",
    "Joint",
    "JointRemoval",
    "JointSpec",
    "Lesson",
    "NamedForce",
    "Parameter",
    "Passage",
    "Recording",
    "Removal",
    "Scale",
    "Scene",
    "SceneError",
    "ScheduleSpec",
    "Settings",
    "SimulationError",
    "Snapshot",
    "Table",
    "UnknownIdError",
    "WindSpec",
    "World",
    "as_scene_error",
    "describe_errors",
    "lesson",
    "lesson_names",
    "limits",
    "out_of_range",
    "parse_scene",
    "sweep",
    "warm_up",
]

# Tracebacks, help() and pickles then name the public place, so the modules are free to move.
for _name in __all__:
    if getattr(_public := globals()[_name], "__module__", "").startswith("gustlab._"):
        _public.__module__ = __name__
