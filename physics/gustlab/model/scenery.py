"""What a scene only draws. Nothing collides with it."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictStr, model_validator

from gustlab import _fields as kind
from gustlab._errors import SceneError
from gustlab.model.spec import Spec

# Every phone is sent all of it, and draws it in each frame.
_MOST_PIECES = 200
_LONGEST_PATH = 2000


def _as_path(text: str) -> str:
    if not re.fullmatch(r"\s*(m[mlhvcsqtaze\d\s.,+-]*)?", text, re.IGNORECASE | re.ASCII):
        raise SceneError.because(
            "not_a_path",
            'expected an SVG path such as "M0 0H2V1Z", got {got}',
            got=repr(text)[:40],
        )
    return text


class SceneryPiece(Spec):
    """A drawing or a label in the world, or in place of a body or a joint."""

    body: kind.Id | None = None
    joint: kind.Id | None = None
    path: Annotated[StrictStr, Field(max_length=_LONGEST_PATH), AfterValidator(_as_path)] = ""
    position: kind.Point = (0.0, 0.0)
    angle: kind.Angle = 0.0
    size: kind.Point | None = Field(default=None, description="Of the path's units, along x and y")
    thickness: kind.Length | None = Field(default=None, description="Makes the path a band")
    style: Annotated[Literal["solid", "flat", "wash", "line", "dashed"], kind.WORD] = "solid"
    color: kind.Color | None = None
    label: kind.Text | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.body is not None and self.joint is not None:
            raise SceneError.because("two_subjects", "name a body or a joint, not both")
        return self


Scenery = Annotated[list[SceneryPiece], Field(max_length=_MOST_PIECES)]
