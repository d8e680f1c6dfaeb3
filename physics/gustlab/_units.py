"""Units, and the ranges of numbers, which follow the scale of the scene that is being read."""

import re
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache

from pydantic_core import CoreSchema, core_schema

from gustlab._errors import out_of_range

Units = tuple[float, float]
"""A scene's unit of length in m, and of time in s. Its unit of mass is always the kilogram."""

UNITS_IN_FORCE: ContextVar[Units] = ContextVar("units", default=(1.0, 1.0))

_POWERS = {"m": (1, 0), "s": (0, 1), "Hz": (0, -1), "N": (1, -2), "J": (2, -2)}
_POWERS |= dict.fromkeys(("kg", "rad"), (0, 0))
_ROUNDING = 1e-12  # A bound times a scale need not be the very number that people type for it.


@cache
def dimension(unit: str) -> tuple[int, int]:
    """The powers of length and of time in a unit such as "N·s/m" or "m³/(kg·s²)"."""
    length, time = 0, 0
    for sign, side in zip((1, -1), unit.partition("/")[::2], strict=True):
        for name, exponent in re.findall("([A-Za-z]+)([²³]?)", side):
            power = sign * {"": 1, "²": 2, "³": 3}[exponent]
            length, time = length + power * _POWERS[name][0], time + power * _POWERS[name][1]
    return length, time


def factor(unit: str, units: Units) -> float:
    """How many of an SI unit make the scene's unit of that quantity."""
    length, time = dimension(unit)
    return float(units[0] ** length * units[1] ** time)


@dataclass(frozen=True)
class Within:
    """Annotation for a number from `low` to `high` at scale 1. It also shows in the JSON Schema."""

    low: float
    high: float
    unit: str = ""
    widens: bool = False
    """Whether a scale may only widen the range, as for what it leaves alone: gravity, densities."""

    def check(self, value: float) -> float:
        low, high, units = self.low, self.high, UNITS_IN_FORCE.get()
        slack = 0.0
        if units != (1.0, 1.0):
            times = max(factor(self.unit, units), 1.0 if self.widens else 0.0)
            low, high, slack = low * times, high * times, _ROUNDING
        if not low - slack * abs(low) <= value <= high + slack * abs(high):
            raise out_of_range(low, high, self.unit, value)
        return value

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        described = {
            "minimum": self.low,
            "maximum": self.high,
            "unit": self.unit,
            "dimension": list(dimension(self.unit)),
            "widens": self.widens,
        }
        return core_schema.no_info_after_validator_function(
            self.check,
            core_schema.float_schema(strict=True),
            metadata={"pydantic_js_updates": described},
        )
