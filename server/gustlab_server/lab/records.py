"""Hands out what was recorded: as series for graphs, as CSV, and as one measured number."""

from collections import Counter
from typing import Any

import numpy as np

from gustlab import World
from gustlab.lesson import Channel, Lesson, Measurement, Subject
from gustlab_server.errors import Refusal
from gustlab_server.lab import analysis
from gustlab_server.lab.commands import CsvRequest, Series
from gustlab_server.lab.quantities import describe
from gustlab_server.lab.timeline import Timeline
from gustlab_server.spreadsheet import csv_text

_PAGE_VALUES = 12_000  # about 200 KB of JSON, so that frames never wait long behind a reply


def series(timeline: Timeline, command: Series) -> dict[str, Any]:
    channels, recorder = command.channels, timeline.recorder
    first, end = _recorded_range(timeline, channels)
    epoch, resume = command.cursor or (None, first)
    restart = epoch != recorder.epoch or not first <= resume <= end
    start = first if restart else resume
    stop = min(end, start + _PAGE_VALUES // max(1, len(channels)))
    return {
        "type": "series",
        "restart": restart,
        "first_tick": start,
        "values": [recorder.read(channel, start, stop) for channel in channels],
        "more": stop < end,
        "cursor": (recorder.epoch, stop),
    }


def export(timeline: Timeline, request: CsvRequest) -> str:
    world = timeline.world
    channels = list(dict.fromkeys(request.channels or (world.settings.lesson or Lesson()).graphed))
    if not channels:
        raise Refusal(
            "invalid", "nothing_to_export", "There is nothing to export: open a graph first."
        )
    first, end = _recorded_range(timeline, channels)
    columns = [timeline.recorder.read(channel, first, end) for channel in channels]
    rows = np.column_stack([analysis.times_of(first, end, world.scale), *columns]).tolist()
    names = _names(world, [channel.subject for channel in channels])
    header = ["Time (s)", *(_title(names[channel.subject], channel) for channel in channels)]
    return csv_text(header, rows, decimal_comma=request.decimal_comma)


def measure(timeline: Timeline, measurement: Measurement) -> float | None:
    first, end = _recorded_range(timeline, [measurement])
    values = timeline.recorder.read(measurement, first, end)
    return analysis.take(measurement, first, values, timeline.world.scale)


def _recorded_range(timeline: Timeline, channels: list[Channel]) -> tuple[int, int]:
    timeline.watch(channels)
    end = timeline.last_tick + 1
    return timeline.recorder.first_tick(channels, default=end), end


def _names(world: World, subjects: list[Subject]) -> dict[Subject, str]:
    """Labels where there are any, with the id added to tell equal ones apart."""
    labels = {
        (kind, key): world.body(key).label if kind == "body" and key in world else None
        for kind, key in subjects
    }
    uses = Counter(labels.values())
    return {
        subject: f"{label} [{subject[1]}]"
        if label and uses[label] > 1
        else label or subject[1] or "System"
        for subject, label in labels.items()
    }


def _title(name: str, channel: Channel) -> str:
    label, unit = describe(channel.subject[0], channel.quantity)
    return f"{name}: {label} ({unit})"
