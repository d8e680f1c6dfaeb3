"""Rooms and saved scenes, kept in SQLite or in Redis as documents that the store never reads."""

from gustlab_server.store.base import StoreLimits
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
    StoreUnavailableError,
)
from gustlab_server.store.lease import Lease
from gustlab_server.store.opening import open_storage
from gustlab_server.store.storage import Storage

__all__ = [
    "CodeTakenError",
    "Lease",
    "OwnedElsewhereError",
    "Storage",
    "StoreError",
    "StoreFullError",
    "StoreLimits",
    "StoreUnavailableError",
    "open_storage",
]
