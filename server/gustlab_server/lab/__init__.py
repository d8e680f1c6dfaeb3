"""Time, editing and measuring for one world, as plain synchronous code."""

from gustlab_server.lab.commands import (
    CsvRequest,
    EditCommand,
    LabCommand,
    MeasureCommand,
    TimeCommand,
)
from gustlab_server.lab.headless import run_scene
from gustlab_server.lab.lab import Lab, LabCheckpoint
from gustlab_server.lab.quantities import QUANTITY_CATALOG
from gustlab_server.lab.spreadsheet import csv_text

__all__ = [
    "QUANTITY_CATALOG",
    "CsvRequest",
    "EditCommand",
    "Lab",
    "LabCheckpoint",
    "LabCommand",
    "MeasureCommand",
    "TimeCommand",
    "csv_text",
    "run_scene",
]
