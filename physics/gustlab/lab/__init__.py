"""A set-up, its run, and what is measured of it. It has no socket, no timer and no permissions."""

from gustlab.lab.capacity import TooManyError, check_fits
from gustlab.lab.history import REPLAY_SECONDS
from gustlab.lab.lab import Checkpoint, Lab
from gustlab.lab.layout import joined_bodies
from gustlab.lab.measures import Measured, Note
from gustlab.lab.operations import Add, Duplicate, Operation, Remove, UpdateWorld
from gustlab.lab.run import Event

__all__ = [
    "REPLAY_SECONDS",
    "Add",
    "Checkpoint",
    "Duplicate",
    "Event",
    "Lab",
    "Measured",
    "Note",
    "Operation",
    "Remove",
    "TooManyError",
    "UpdateWorld",
    "check_fits",
    "joined_bodies",
]
