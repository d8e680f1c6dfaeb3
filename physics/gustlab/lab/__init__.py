"""A set-up, its run, and what is measured of it. It has no socket, no timer and no permissions."""

from gustlab.lab.capacity import TooManyError, check_fits
from gustlab.lab.history import REPLAY_SECONDS
from gustlab.lab.lab import Checkpoint, Lab
from gustlab.lab.layout import joined_bodies
from gustlab.lab.measures import Measured, Note
from gustlab.lab.operations import Operation, UpdateWorld
from gustlab.lab.run import Event

__all__ = [
    "REPLAY_SECONDS",
    "Checkpoint",
    "Event",
    "Lab",
    "Measured",
    "Note",
    "Operation",
    "TooManyError",
    "UpdateWorld",
    "check_fits",
    "joined_bodies",
]
