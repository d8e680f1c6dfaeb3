"""The one exception that reaches users, over HTTP and the websocket alike."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from gustlab import GustlabError, as_scene_error

ErrorCode = Literal[
    "invalid",
    "too_large",
    "forbidden",
    "passphrase",
    "not_found",
    "quota",
    "rate_limited",
    "full",
    "unavailable",
    "storage",
    "fault",
    "replaced",
    "removed",
    "locked",
]


def t(text: str) -> str:
    """Marks a text for the catalogue. It is sent in English, and a page looks it up."""
    return text


class Refusal(Exception):  # noqa: N818 - a refusal is an ordinary outcome, not a failure
    """A request that was turned down and changed nothing.

    `code` is the kind of refusal and `reason` this very one. With its `wording`, a literal that
    the catalogue takes, and the values for that, a page says it in the user's language.
    """

    def __init__(
        self, code: ErrorCode, reason: str, wording: str, /, **values: str | float
    ) -> None:
        self.code: ErrorCode = code
        self.reason = reason
        self.values: Mapping[str, str | float] = values
        self.field: tuple[str | int, ...] = ()
        self.message = wording.format(**values)

    def __str__(self) -> str:
        return self.message

    def at(self, field: str) -> Self:
        self.field, self.message = (field,), f"{field}: {self.message}"
        return self

    @classmethod
    def of(cls, error: GustlabError, code: ErrorCode = "invalid") -> Self:
        refusal = cls(code, error.reason, "")
        refusal.values, refusal.field, refusal.message = error.values, error.field, str(error)
        return refusal

    @classmethod
    def invalid(cls, error: ValidationError, model: type[BaseModel] | None = None) -> Self:
        return cls.of(as_scene_error(error, model))
