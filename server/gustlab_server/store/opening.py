"""From the `--store` setting to an open store."""

from pathlib import Path

from gustlab_server.store.base import Store, StoreLimits
from gustlab_server.store.errors import StoreError
from gustlab_server.store.sqlite import SqliteStore
from gustlab_server.store.storage import Storage

DATABASE_NAME = "gustlab.db"
REDIS_SCHEMES = ("redis://", "rediss://")


async def open_storage(
    url: str | None,
    *,
    data_dir: Path,
    limits: StoreLimits,
    host: str,
    port: int,
    node_address: str | None = None,
) -> Storage:
    """Open SQLite in `data_dir`, or the Redis server at `url`.

    `host` and `port` are where this process listens. With Redis they give the address that the
    proxy is told for its rooms, unless `node_address` names another.
    """
    store: Store
    if url is None:
        store = await SqliteStore.open(data_dir / DATABASE_NAME, limits)
    elif url.startswith(REDIS_SCHEMES):
        try:
            from gustlab_server.store.redis import RedisStore, own_address  # noqa: PLC0415
        except ModuleNotFoundError as error:
            raise StoreError(
                '--store needs the "redis" extra. In the clone, run: pip install ".[redis]"'
            ) from error
        address = node_address or await own_address(url, host, port)
        store = await RedisStore.open(url, limits, address=address)
    else:
        # The value is not repeated, because it may hold a password.
        raise StoreError(
            "--store expects a URL that starts with redis:// or rediss://. "
            "Leave it out to use SQLite in the folder that --data names."
        )
    return Storage(store)
