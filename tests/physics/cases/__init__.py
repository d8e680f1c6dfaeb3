"""Mechanics problems with known answers, shared by the engine's tests and the accuracy table.

Each function is a kind of problem. Its default arguments are the usual textbook numbers, and
its decorator lists other numbers for which the same law must hold. All units are SI, except
that parameters give angles in degrees.
"""

from tests.physics.cases import (
    bouncing,
    chains,
    crowds,
    edges,
    flight,
    hinges,
    impacts,
    pendulums,
    rolling,
    sliding,
    springs,
    stacks,
    statics,
)
from tests.physics.cases.case import CASES, Case

__all__ = [
    "CASES",
    "Case",
    "bouncing",
    "chains",
    "crowds",
    "edges",
    "flight",
    "hinges",
    "impacts",
    "pendulums",
    "rolling",
    "sliding",
    "springs",
    "stacks",
    "statics",
]
