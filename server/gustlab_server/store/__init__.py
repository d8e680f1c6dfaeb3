"""Rooms, scenes and records, kept in SQLite or in Redis as documents that the store never reads."""

from gustlab_server.store.base import Entries, Record, Records, Standing, Store, StoreLimits
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
    StoreUnavailableError,
)
from gustlab_server.store.lease import Checkpoint, Lease
from gustlab_server.store.opening import open_existing, open_storage
from gustlab_server.store.packing import pack, unpack
from gustlab_server.store.storage import Storage, new_scene_id

__all__ = [
    "Checkpoint",
    "CodeTakenError",
    "Entries",
    "Lease",
    "OwnedElsewhereError",
    "Record",
    "Records",
    "Standing",
    "Storage",
    "Store",
    "StoreError",
    "StoreFullError",
    "StoreLimits",
    "StoreUnavailableError",
    "new_scene_id",
    "open_existing",
    "open_storage",
    "pack",
    "unpack",
]
