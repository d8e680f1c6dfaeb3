"""Tells the kernels of a scene's light gates, and pairs what they report into passages."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gustlab._fields import pair
from gustlab._parts import Parts
from gustlab._results import Passage
from gustlab.limits import MAX_PASSAGES
from gustlab.model.gates import GateSpec

Passages = tuple[Passage, ...]
"""In the order of their starts. The gates stop once it holds more than `MAX_PASSAGES`."""


def still_blocking(
    passages: Passages, gates: Sequence[GateSpec], parts: Parts, now: float
) -> Passages:
    """After an edit: a gate that is gone takes its passages along, and a body ends its own."""
    names, bodies = {gate.id for gate in gates}, parts.roster.bodies

    def has_vanished(passage: Passage) -> bool:
        return passage.end is None and (passage.body not in bodies or bodies[passage.body].fixed)

    return tuple(replace(p, end=now) if has_vanished(p) else p for p in passages if p.gate in names)


def write_beams(passages: Passages, gates: Sequence[GateSpec], parts: Parts) -> None:
    memory = parts.memory
    memory.resize("beams.lines", len(gates) if len(passages) <= MAX_PASSAGES else 0)
    if not len(lines := memory.rows("beams.lines")):
        return
    start, end = np.swapaxes([gate.ends for gate in gates], 0, 1) / parts.scale.length
    lines["start"], lines["length"] = start, np.hypot(*(end - start).T)
    lines["along"] = (end - start) / lines["length"][:, None]
    bits = {gate.id: 1 << number for number, gate in enumerate(gates)}
    blocked = np.zeros(len(parts.table), np.int64)
    for passage in passages:
        if passage.end is None:
            blocked[parts.body_row(passage.body)] |= bits[passage.gate]
    memory.replace("beams.blocked", blocked)


def take_crossings(passages: Passages, gates: Sequence[GateSpec], parts: Parts) -> Passages:
    """With those of the latest steps. No body may have been removed since."""
    rows, scale = parts.memory.rows("beams.crossings"), parts.scale
    if not len(rows):
        return passages
    parts.memory.resize("beams.crossings", 0)
    found = list(passages)
    places = {(p.gate, p.body): place for place, p in enumerate(found) if p.end is None}
    for at, when, row, beam, entering in rows[np.argsort(rows["time"], kind="stable")].tolist():
        if len(found) > MAX_PASSAGES:
            parts.memory.resize("beams.lines", 0)
            break
        key = gates[beam].id or "", parts.name_of(row)
        time, position = when * scale.time, pair(at, scale.length)
        if entering:
            places[key] = len(found)
            found.append(Passage(*key, time, None, None, position))
        else:
            begun = found[place := places.pop(key)]
            found[place] = replace(begun, end=time, distance=math.dist(position, begun._entry))
    return tuple(found)
