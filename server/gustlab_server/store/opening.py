"""From the `--store` setting to an open store."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from gustlab_server.store.base import Store, StoreLimits
from gustlab_server.store.errors import StoreError
from gustlab_server.store.sqlite import SqliteStore
from gustlab_server.store.storage import Storage

log = logging.getLogger(__name__)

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
    if url is not None:
        return Storage(await _open_redis(url, limits, node_address or (host, port)))
    store = await SqliteStore.open(data_dir / DATABASE_NAME, limits)
    if store.has_company():
        log.warning(
            "Another Gustlab is already using %s. A room that is open in one of the two "
            "cannot be joined through the other.",
            data_dir,
        )
    return Storage(store)


@asynccontextmanager
async def open_existing(
    url: str | None, *, data_dir: Path, limits: StoreLimits
) -> AsyncIterator[Store]:
    """A server's store, for a command that runs no rooms. The server may be running."""
    store: Store
    if url is not None:
        store = await _open_redis(url, limits, "nowhere")
    elif (data_dir / DATABASE_NAME).exists():
        store = await SqliteStore.open(data_dir / DATABASE_NAME, limits)
    else:
        raise StoreError(
            f"There is no {DATABASE_NAME} in {data_dir}. Give the server's --data or --store."
        )
    try:
        yield store
    finally:
        await store.close()


async def _open_redis(url: str, limits: StoreLimits, node: str | tuple[str, int]) -> Store:
    """`node` is this process's address for the proxy, or else where it listens."""
    if not url.startswith(REDIS_SCHEMES):
        # The value is not repeated, because it may hold a password.
        raise StoreError(
            "--store expects a URL that starts with redis:// or rediss://. "
            "Leave it out to use SQLite in the folder that --data names."
        )
    try:
        from gustlab_server.store.redis import RedisStore, own_address  # noqa: PLC0415
    except ModuleNotFoundError as error:
        raise StoreError(
            '--store needs the "redis" extra. In the clone, run: pip install ".[redis]"'
        ) from error
    address = node if isinstance(node, str) else await own_address(url, *node)
    return await RedisStore.open(url, limits, address=address)
