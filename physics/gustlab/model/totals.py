"""What a run has added up since time zero."""

from typing import Annotated

from pydantic import Field

from gustlab import _fields as kind
from gustlab import limits
from gustlab._units import Within
from gustlab.model.spec import Spec

_MOST = 1e150  # Any finite total will do. Times any scale, this one still is.


class Totals(Spec):
    """Its heat, and how far each body has travelled. An id that names no body is passed over."""

    heat: Annotated[float, Within(-_MOST, _MOST, "J")] = 0.0
    distances: Annotated[
        dict[kind.Id, Annotated[float, Within(0, _MOST, "m")]], Field(max_length=limits.MAX_BODIES)
    ] = Field(default={})
