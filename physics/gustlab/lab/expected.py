"""What a lesson's formulas give, with the sliders as they stand."""

import math

from gustlab._errors import SceneError
from gustlab.formula import parse
from gustlab.lab.secrets import Secrets
from gustlab.lesson import ClassQuestion
from gustlab.model.scene import Settings


def constants_of(settings: Settings, *, hidden: bool = False) -> dict[str, float]:
    """Each parameter, and `g` in m/s² unless one has that name. Secret ones only if `hidden`."""
    values = {"g": math.hypot(*settings.gravity), **{p.name: p.value for p in settings.parameters}}
    if hidden:
        return values
    secrets = Secrets.of(settings)
    untold = set(secrets.names)
    if "gravity" in secrets.fields_of("world") and all(p.name != "g" for p in settings.parameters):
        untold.add("g")
    return {name: value for name, value in values.items() if name not in untold}


def expected_answer(question: ClassQuestion, settings: Settings) -> float | None:
    """In the question's unit, if its formula has a value. It may give a hidden value away."""
    if question.expected is None or question.choices:
        return None
    try:
        return parse(question.expected).evaluate(constants_of(settings, hidden=True))
    except SceneError:
        return None
