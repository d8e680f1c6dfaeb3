"""Time, editing and measuring for one world, as plain synchronous code."""

from gustlab_server.lab.capacity import check_fits
from gustlab_server.lab.commands import CsvRequest, EditCommand, LabCommand, MeasureCommand
from gustlab_server.lab.lab import Lab, LabCheckpoint
from gustlab_server.lab.quantities import QUANTITY_CATALOG

__all__ = [
    "QUANTITY_CATALOG",
    "CsvRequest",
    "EditCommand",
    "Lab",
    "LabCheckpoint",
    "LabCommand",
    "MeasureCommand",
    "check_fits",
]
