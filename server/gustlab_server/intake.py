"""Bounds the memory that large messages and uploads take while they arrive."""

from collections.abc import Callable

from gustlab_server.limits import INTAKE_BYTES, REQUEST_BYTES


class Intake:
    """The bytes held for all connections together."""

    def __init__(self) -> None:
        self.held = 0


class Share:
    """One connection's part of the intake. It must be resized to 0 at the end."""

    def __init__(self, intake: Intake) -> None:
        self._intake = intake
        self._counted = 0
        # The most of one message that a socket may have buffered. It grows with its rights.
        self.message_limit: Callable[[], int] = lambda: REQUEST_BYTES

    def resize(self, size: int) -> bool:
        """Hold this many bytes, if they can be had. Small amounts always can."""
        counted = size if size > REQUEST_BYTES else 0
        growth = counted - self._counted
        if growth > 0 and self._intake.held + growth > INTAKE_BYTES:
            return False
        self._intake.held += growth
        self._counted = counted
        return True
