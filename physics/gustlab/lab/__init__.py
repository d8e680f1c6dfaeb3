"""A set-up, its run, and what is measured of it. It has no socket, no timer and no permissions."""

from gustlab._probes import Film
from gustlab.lab.analysis import Analysis, FittedCurve, TheoryCurve, analyse
from gustlab.lab.capacity import TooManyError, check_fits
from gustlab.lab.expected import constants_of, expected_answer
from gustlab.lab.figures import Figure, figures_in, filled_question, filled_text, with_figures
from gustlab.lab.fits import fit
from gustlab.lab.history import REPLAY_SECONDS
from gustlab.lab.instrument_readings import InstrumentKind, Reading, readings_of
from gustlab.lab.lab import Checkpoint, Lab, Origin
from gustlab.lab.layout import joined_bodies
from gustlab.lab.measures import Measured, Note
from gustlab.lab.operations import Add, Duplicate, Operation, Remove, UpdateWorld, is_tuning
from gustlab.lab.problems import problems_in
from gustlab.lab.rows import LARGEST, Cell, Repeats, Row, completed
from gustlab.lab.run import Event
from gustlab.lab.secrets import Secrets
from gustlab.lab.sketches import SKETCH_HEIGHTS, laid_over

__all__ = [
    "LARGEST",
    "REPLAY_SECONDS",
    "SKETCH_HEIGHTS",
    "Add",
    "Analysis",
    "Cell",
    "Checkpoint",
    "Duplicate",
    "Event",
    "Figure",
    "Film",
    "FittedCurve",
    "InstrumentKind",
    "Lab",
    "Measured",
    "Note",
    "Operation",
    "Origin",
    "Reading",
    "Remove",
    "Repeats",
    "Row",
    "Secrets",
    "TheoryCurve",
    "TooManyError",
    "UpdateWorld",
    "analyse",
    "check_fits",
    "completed",
    "constants_of",
    "expected_answer",
    "figures_in",
    "filled_question",
    "filled_text",
    "fit",
    "is_tuning",
    "joined_bodies",
    "laid_over",
    "problems_in",
    "readings_of",
    "with_figures",
]
