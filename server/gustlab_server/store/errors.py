"""What can go wrong in storage. Each message is a sentence that a user can be shown."""

from gustlab_server.errors import t


class StoreError(Exception):
    """The root of all storage errors."""


class StoreUnavailableError(StoreError):
    """The disk or the Redis server cannot be used at the moment."""


class StoreFullError(StoreError):
    """The limit on stored data is reached."""

    def __init__(self) -> None:
        super().__init__(
            t(
                "This server has reached its limit on stored data, so nothing more can be saved. "
                "Its administrator can raise GUSTLAB_MAX_STORED_MB."
            )
        )


class CodeTakenError(StoreError):
    """Another room already has this code."""

    def __init__(self) -> None:
        super().__init__("Another room already has this code.")


class OwnedElsewhereError(StoreError):
    """Somebody else holds the room's lease."""

    def __init__(self) -> None:
        super().__init__(
            t("This room is running on another server process. Try again in a moment.")
        )
