"""The numbers that a table can take from each instrument. web/instruments/ has the same names."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gustlab._world import World
from gustlab.instruments import GateTimer, Instruments, SlottedMasses, TickerTape
from gustlab.lab.instruments import DOTS_PER_SECOND, Shown, Timing, rounded_to
from gustlab.lab.secrets import Secrets
from gustlab.model.scene import Settings

InstrumentKind = Literal["timer", "stopwatch", "tape", "meter", "masses", "rule"]

_SPACES = 5  # between dots, in a strip of tape
_NOTHING = Shown([], False, None, None, None, None)


class Reading(NamedTuple):
    """In SI. It has no `value` until there is one, and never if only a person can take it."""

    instrument: InstrumentKind
    value: float | None = None
    resolution: float | None = None

    @property
    def is_timed(self) -> bool:
        """Whether a hand spoils it. The others are read while one is at work, or at rest."""
        return self.instrument in {"timer", "tape"}

    @property
    def is_of_present(self) -> bool:
        """Whether it holds whatever went before: a spring is loaded bit by bit in one run."""
        return self.instrument == "rule"

    @property
    def needs_hand(self) -> bool:
        return self.instrument == "stopwatch"


def readings_of(
    settings: Settings, shown: Shown = _NOTHING, world: World | None = None
) -> dict[str, Reading]:
    """Of the instruments that are out, by name, as somebody would read them who chose nothing."""
    out = settings.lesson.instruments if settings.lesson else Instruments()
    found = dict(_of_gates(settings, out.timer or GateTimer(), shown.timings))
    if out.stopwatch:
        found["stopwatch"] = Reading("stopwatch", None, out.stopwatch.resolution)
    if out.tape:
        found |= _of_tape(out.tape, shown.tape or [], settings.scale.time)
    if out.meter:
        force, peak = shown.pull[:2] if shown.pull else (None, None)
        found["meter"] = Reading("meter", force, out.meter.resolution)
        found["meter.peak"] = Reading("meter", peak, out.meter.resolution)
    if out.masses:
        found["masses"] = Reading("masses", _load(out.masses, world))
    if out.rule:
        place = shown.pointer and rounded_to(out.rule.resolution, shown.pointer)
        found["ruler"] = Reading("rule", place, out.rule.resolution)
    return found


def _of_gates(
    settings: Settings, timer: GateTimer, timings: list[Timing]
) -> Iterator[tuple[str, Reading]]:
    gates, tick = [gate.id for gate in settings.gates], timer.resolution
    firsts = [next((one for one in timings if one.gate == gate), None) for gate in gates]
    passed = []  # the middle of each passage, its speed, and what a tick of the timer is of that
    for gate, first in zip(gates, firsts, strict=True):
        speed = grain = None
        if first and first.speed and first.duration:
            speed, grain = first.speed, first.speed * tick / first.duration
            passed.append((first.start + first.duration / 2, speed, grain))
        yield f"gate.{gate}.speed", Reading("timer", speed, grain)
        yield f"gate.{gate}.time", Reading("timer", first.duration if first else None, tick)
    if gates:
        starts = sorted(one.start for one in (firsts if len(gates) > 1 else timings) if one)
        between = rounded_to(tick, starts[1] - starts[0]) if len(starts) > 1 else None
        yield "gates.between", Reading("timer", between, tick)
        gain = Reading("timer")
        if len(passed) > 1 and (span := passed[1][0] - passed[0][0]):
            coarser = max(passed[0][2], passed[1][2])
            gain = Reading("timer", (passed[1][1] - passed[0][1]) / span, coarser / abs(span))
        yield "gates.acceleration", gain


def _of_tape(tape: TickerTape, dots: list[float], time_scale: float) -> dict[str, Reading]:
    ends, length, middle = dots[::_SPACES], None, None
    if len(ends) > 1:
        strip = min(tape.strip, len(ends) - 2)
        length = rounded_to(tape.resolution, ends[strip + 1] - ends[strip])
        middle = (strip + 0.5) * _SPACES / DOTS_PER_SECOND * time_scale
    return {
        "tape.length": Reading("tape", length, tape.resolution),
        "tape.time": Reading("tape", middle),
    }


def _load(masses: SlottedMasses, world: World | None) -> float | None:
    if world is None or masses.body not in world:
        return None
    if "mass" in Secrets.of(world.settings).fields_of("body", masses.body):
        return None
    return rounded_to(masses.resolution, world.body(masses.body).mass - masses.hanger)
