"""The base of everything that a client may send."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

# Integers beyond this lose digits in a browser.
Count = Annotated[int, Field(ge=0, le=2**53)]
# An id, a name or a token.
Word = Annotated[str, StringConstraints(max_length=200)]
# Seconds since 1970, up to the year 9999, the last that a date can have.
Moment = Annotated[float, Field(ge=0, le=253_402_214_400)]


class Input(BaseModel):
    """Data from outside: unknown fields and non-finite numbers are refused."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Command(Input):
    """A websocket message. Its answer carries the same `ref`."""

    ref: Count | None = None
