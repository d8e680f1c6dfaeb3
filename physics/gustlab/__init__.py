"""Gustlab's physics engine: scenes in, states out."""

from gustlab import limits
from gustlab.body import Body
from gustlab.compiling import warm_up
from gustlab.errors import GustlabError, SceneError, SimulationError, UnknownIdError
from gustlab.joint import Joint
from gustlab.lesson import Lesson
from gustlab.limits import STEP, STEPS_PER_SECOND
from gustlab.loading import describe_errors, parse_scene
from gustlab.results import Collision, Contact, Energy, Forces, Removal
from gustlab.scene import AirSpec, BodySpec, JointSpec, Scene, Settings, WindSpec
from gustlab.snapshot import Snapshot
from gustlab.world import World

__all__ = [
    "STEP",
    "STEPS_PER_SECOND",
    "AirSpec",
    "Body",
    "BodySpec",
    "Collision",
    "Contact",
    "Energy",
    "Forces",
    "GustlabError",
    "Joint",
    "JointSpec",
    "Lesson",
    "Removal",
    "Scene",
    "SceneError",
    "Settings",
    "SimulationError",
    "Snapshot",
    "UnknownIdError",
    "WindSpec",
    "World",
    "describe_errors",
    "limits",
    "parse_scene",
    "warm_up",
]
