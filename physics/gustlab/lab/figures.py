"""The numbers that a scene's texts ask for, as in "A {mass:2} kg block"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from pydantic import ValidationError

from gustlab._errors import SceneError
from gustlab.formula import MAX_CHARACTERS, parse
from gustlab.lesson import ClassQuestion
from gustlab.model.parameters import Parameter

MAX_FIGURES = 200  # that differ, in all the texts of a scene

Figure = float | str | None
"""Its value, or what is wrong with its formula, or None if it would give a hidden value away."""

FIGURE = re.compile(rf"\{{([^{{}}:]{{1,{MAX_CHARACTERS}}}):([1-9])\}}")


def figures_in(texts: Iterable[str], parameters: Sequence[Parameter]) -> dict[str, Figure]:
    """By formula."""
    formulas = dict.fromkeys(found[1] for text in texts for found in FIGURE.finditer(text))
    return {formula: _figure(formula, parameters) for formula in islice(formulas, MAX_FIGURES)}


def filled_text(text: str, parameters: Sequence[Parameter]) -> str:
    """For a text that is kept apart from its scene."""
    return with_figures(text, figures_in([text], parameters))


def with_figures(text: str, figures: Mapping[str, Figure]) -> str:
    def written(found: re.Match[str]) -> str:
        figure = figures.get(found[1], found[0])
        if isinstance(figure, float):
            digits = f"{figure:#.{found[2]}g}"
            return f"{float(digits):.9g}" if "e" in digits else digits.removesuffix(".")
        return "?" if figure is None else found[0]

    return FIGURE.sub(written, text)


def filled_question(question: ClassQuestion, parameters: Sequence[Parameter]) -> ClassQuestion:
    """With the numbers in its texts, unless those would then be too long."""
    text, *choices = (filled_text(each, parameters) for each in (question.text, *question.choices))
    try:
        return ClassQuestion.model_validate(dict(question) | {"text": text, "choices": choices})
    except ValidationError:
        return question


def _figure(text: str, parameters: Sequence[Parameter]) -> Figure:
    try:
        formula = parse(text)
        if any(p.hidden and p.name in formula.names for p in parameters):
            return None
        return formula.evaluate({p.name: p.value for p in parameters})
    except SceneError as error:
        return str(error)
