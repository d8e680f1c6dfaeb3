import asyncio
import itertools
import time
from contextlib import AsyncExitStack

import pytest

from gustlab_server.store import Storage, StoreLimits
from gustlab_server.store.redis import RedisStore
from gustlab_server.store.sqlite import SqliteStore
from tests.hosting.programs import Redis
from tests.support.waiting import PATIENCE


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def redis_server(tmp_path):
    with Redis(tmp_path / "redis") as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=pytest.mark.cluster)])
def kind(request):
    """The kind of store under test. A test for one kind alone parametrizes this itself."""
    return request.param


@pytest.fixture
def backend(kind, request, tmp_path):
    return request.getfixturevalue("redis_server") if kind == "redis" else tmp_path / "gustlab.db"


class Nodes:
    """Opens stores on the same data, as separate server processes would."""

    def __init__(self, backend, stack):
        self._backend = backend
        self._stack = stack
        self._ports = itertools.count(1)
        self._open = set()

    async def store(self, **options):
        return self._close_later(await self._connect(**options))

    async def storage(self, **options):
        return self._close_later(Storage(await self._connect(**options)))

    async def close(self, store):
        if store in self._open:
            self._open.remove(store)
            await store.close()

    def _close_later(self, store):
        self._open.add(store)
        self._stack.push_async_callback(self.close, store)
        return store

    async def _connect(self, *, room_days=30, max_bytes=10**8, lease_seconds=PATIENCE):
        limits = StoreLimits(room_days=room_days, max_bytes=max_bytes)
        if not isinstance(self._backend, Redis):
            return await SqliteStore.open(self._backend, limits)
        address = f"127.0.0.1:{next(self._ports)}"
        return await RedisStore.open(
            self._backend.url, limits, address=address, lease_seconds=lease_seconds
        )


@pytest.fixture
async def nodes(backend):
    async with AsyncExitStack() as stack:
        yield Nodes(backend, stack)


@pytest.fixture
def eventually():
    async def poll(attempt, *, ignoring=()):
        """Await `attempt()` until it gives something true."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                if result := await attempt():
                    return result
            except ignoring:
                pass
            await asyncio.sleep(0.02)
        pytest.fail(f"still false after {PATIENCE} s: {attempt}")

    return poll
