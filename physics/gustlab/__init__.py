"""Gustlab's physics engine: scenes in, states out."""

from gustlab import limits
from gustlab.errors import GustlabError, SceneError, SimulationError, UnknownIdError
from gustlab.lesson import Lesson
from gustlab.limits import STEP, STEPS_PER_SECOND
from gustlab.loading import describe_errors, parse_scene
from gustlab.scene import AirSpec, BodySpec, JointSpec, Scene, Settings, WindSpec

__all__ = [
    "STEP",
    "STEPS_PER_SECOND",
    "AirSpec",
    "BodySpec",
    "GustlabError",
    "JointSpec",
    "Lesson",
    "Scene",
    "SceneError",
    "Settings",
    "SimulationError",
    "UnknownIdError",
    "WindSpec",
    "describe_errors",
    "limits",
    "parse_scene",
]
