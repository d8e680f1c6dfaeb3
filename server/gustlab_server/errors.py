"""The one exception that reaches users, over HTTP and the websocket alike."""

from typing import Literal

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


class Refusal(Exception):  # noqa: N818 - a refusal is an ordinary outcome, not a failure
    """A request that was turned down and changed nothing. The message is for the user."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
        self.message = message
