"""The protocol's side of a lab: its commands, and what they reply."""

from gustlab_server.lab.commands import CsvRequest, EditCommand, LabCommand, MeasureCommand
from gustlab_server.lab.records import QUANTITY_CATALOG, export
from gustlab_server.lab.room_lab import RoomLab, refusing

__all__ = [
    "QUANTITY_CATALOG",
    "CsvRequest",
    "EditCommand",
    "LabCommand",
    "MeasureCommand",
    "RoomLab",
    "export",
    "refusing",
]
