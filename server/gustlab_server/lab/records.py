"""Hands out what was recorded: as series for graphs, as CSV, and as a log of collisions."""

import math
from collections import Counter

import numpy as np

from gustlab import STEPS_PER_SECOND, Collision, World
from gustlab.lab import Lab, Secrets, filled_text
from gustlab.lesson import CENTER_OF_MASS, QUANTITIES, RELATIVE_QUANTITIES, Channel, Lesson, Subject
from gustlab.quantities import describe
from gustlab_server.errors import Refusal, t
from gustlab_server.lab.commands import CsvRequest, Hits, ReadInstruments, Series
from gustlab_server.limits import PUPIL_REPLAY_SECONDS
from gustlab_server.spreadsheet import csv_text
from gustlab_server.wire import Json
from gustlab_server.words import of_lesson, say

QUANTITY_CATALOG = {
    kind: [
        {"name": name, **describe(kind, name)._asdict()}
        | {"relative": kind == "body" and name in RELATIVE_QUANTITIES}
        for name in names
    ]
    for kind, names in QUANTITIES.items()
}

_UNNAMED = {"": t("System"), CENTER_OF_MASS: t("the centre of mass")}
_PAGE_VALUES = 12_000  # about 200 KB of JSON, so that frames never wait long behind a reply


def series(lab: Lab, command: Series, replay_seconds: float, *, favour: bool) -> Json:
    channels = command.channels
    records = lab.record(channels, replay_seconds, favour=favour)
    ticks, gap = records.ticks, records.gap
    epoch, resume = command.cursor or (None, ticks.start)
    restart = epoch != lab.epoch or not ticks.start <= resume <= ticks.stop
    first = max(ticks.start, min(command.start, ticks.stop - 1)) if restart else resume
    first = gap.stop if first in gap else first
    stop = gap.start if first < gap.start else ticks.stop
    page = range(first, stop)[: _PAGE_VALUES // (len(channels) or 1)]
    return {
        "type": "series",
        "restart": restart,
        "first_tick": page.start,
        "values": records.read(page),
        "more": page.stop < ticks.stop,
        "gap": (gap.start, gap.stop),
        "cursor": (lab.epoch, page.stop),
    }


def hits(lab: Lab, command: Hits) -> Json:
    log, step = lab.run.hits, lab.world.scale.step
    cursor, lines = (lab.run.lineage, log.revision), None
    if cursor != command.cursor:
        lines = [describe_hit(hit) | {"tick": math.floor(hit.time / step) + 1} for hit in log.all()]
    return {"type": "hits", "hits": lines, "whole": log.is_whole, "cursor": cursor}


def instruments(lab: Lab, command: ReadInstruments, replay_seconds: float) -> Json:
    shown = lab.read_instruments(command.pointer, replay_seconds)
    timings, pull = [timing._asdict() for timing in shown.timings], shown.pull
    parts = shown._asdict() | {"timings": timings, "pull": pull and pull._asdict()}
    return {"type": "instruments", "tick": lab.world.tick, **parts}


def describe_hit(hit: Collision) -> Json:
    return {
        "time": hit.time,
        "a": hit.a,
        "b": hit.b,
        "impulse": hit.impulse,
        "position": hit.position,
    }


def export(lab: Lab, request: CsvRequest) -> str:
    world = lab.world
    channels = list(dict.fromkeys(request.channels or (lab.lesson or Lesson()).graphed))
    if not channels:
        raise Refusal(
            "invalid", "nothing_to_export", "There is nothing to export: open a graph first."
        )
    records = lab.record(channels, PUPIL_REPLAY_SECONDS)
    ticks, gap = records.ticks, records.gap
    parts = [range(ticks.start, gap.start), range(gap.stop, ticks.stop)] if gap else [ticks]
    times = np.concatenate(parts) * world.scale.time / STEPS_PER_SECOND
    table = np.column_stack([times, *np.hstack([records.read(part) for part in parts])])
    rows = table[~np.isnan(table[:, 1:]).all(axis=1)].tolist()
    origins: list[Subject] = [("body", c.relative_to) for c in channels if c.relative_to]
    names = _names(world, [channel.subject for channel in channels] + origins)
    header = [say("Time (s)"), *(_title(names, channel) for channel in channels)]
    return csv_text(header, rows, decimal_comma=request.decimal_comma)


def _names(world: World, subjects: list[Subject]) -> dict[Subject, str]:
    """Labels where there are any, with the id added to tell equal ones apart."""
    labels = {
        (kind, key): _label(world, key) if kind == "body" and key in world else None
        for kind, key in subjects
    }
    uses = Counter(labels.values())
    return {
        subject: f"{label} [{subject[1]}]"
        if label and uses[label] > 1
        else label or (say(_UNNAMED[subject[1]]) if subject[1] in _UNNAMED else subject[1])
        for subject, label in labels.items()
    }


def _label(world: World, key: str) -> str:
    """A file may be handed to pupils, so it states no hidden mass."""
    label = Secrets.of(world.settings).masked("body", world.body(key).to_dict())["label"]
    return filled_text(of_lesson(label or ""), world.settings.parameters)


def _title(names: dict[Subject, str], channel: Channel) -> str:
    label, unit = describe(channel.subject[0], channel.quantity)
    label = say(label)
    if zero := channel.counted_from:
        x, y = (f"{part:g}" for part in zero)
        label = say("{quantity} from x = {x} m and y = {y} m", quantity=label, x=x, y=y)
    if channel.span:
        label = say("{quantity} in span {span}", quantity=label, span=str(channel.span))
    if channel.relative_to:
        other = names["body", channel.relative_to]
        label = say("{quantity} relative to {name}", quantity=label, name=other)
    return f"{names[channel.subject]}: {label} ({unit})"
