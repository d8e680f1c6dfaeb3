"""Rooms and saved scenes, kept in SQLite or in Redis as documents that the store never reads."""

from gustlab_server.store.base import Entries, Standing, StoreLimits
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
    StoreUnavailableError,
)
from gustlab_server.store.lease import Checkpoint, Lease
from gustlab_server.store.opening import open_storage
from gustlab_server.store.storage import Storage

__all__ = [
    "Checkpoint",
    "CodeTakenError",
    "Entries",
    "Lease",
    "OwnedElsewhereError",
    "Standing",
    "Storage",
    "StoreError",
    "StoreFullError",
    "StoreLimits",
    "StoreUnavailableError",
    "open_storage",
]
