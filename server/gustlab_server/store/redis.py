"""The store that several nodes share: Redis or Valkey. Its rules are in redis.lua."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from itertools import chain
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from msgspec import json
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, RedisError
from redis.exceptions import ConnectionError as RedisConnectionError

from gustlab_server.errors import t
from gustlab_server.network import source_address
from gustlab_server.store.base import (
    MOST_EVICTIONS,
    Claim,
    Entries,
    Record,
    Renewal,
    Standing,
    StoreLimits,
)
from gustlab_server.store.errors import (
    CodeTakenError,
    OwnedElsewhereError,
    StoreError,
    StoreFullError,
    StoreUnavailableError,
)

log = logging.getLogger(__name__)

SCHEMA_VERSION = 2
# After a crash a class waits this long, plus up to 2 s until its pages try again.
LEASE_SECONDS = 6.0
REPLY_SECONDS = 2.0
REWRITE_SECONDS = 60.0  # between two that one node asks for, as each forks Redis
CONNECTIONS = 16
DEFAULT_PORT = 6379
REFUSALS: dict[str, type[StoreError]] = {
    "TAKEN": CodeTakenError,
    "FULL": StoreFullError,
    "OWNED": OwnedElsewhereError,
}
BAD_URL = "--store expects redis://[:password@]host[:port][/database]."


class _Rewrite(NamedTuple):
    erasures: int  # those made before it began
    run: str  # of Redis, whose restart breaks it off


class RedisStore:
    """Implements `Store`. `address` is where the proxy reaches this node, as "ip:port"."""

    def __init__(
        self, client: Redis, limits: StoreLimits, address: str, lease_seconds: float
    ) -> None:
        self.lease_seconds = lease_seconds
        self._client = client
        self.limits = limits
        self._available = False
        self._rewrite: _Rewrite | None = None
        self._next_rewrite = -math.inf
        self._script = client.register_script((files(__package__) / "redis.lua").read_text("utf-8"))
        self._constants = {
            "address": address,
            # Tells this process from an earlier one at the same address.
            "token": secrets.token_hex(8),
            "lease_ms": math.ceil(lease_seconds * 1000),
            "room_ms": math.ceil(limits.room_seconds * 1000),
            "longest_gap_ms": math.ceil(limits.longest_gap * 1000),
            "most_evictions": MOST_EVICTIONS,
        }

    @classmethod
    async def open(
        cls, url: str, limits: StoreLimits, *, address: str, lease_seconds: float = LEASE_SECONDS
    ) -> Self:
        host, port = _endpoint(url)
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=CONNECTIONS,
                # One more try replaces a connection that a restart of Redis left dead.
                retry=Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,)),
            )
            pool.make_connection()  # type: ignore[no-untyped-call]  # refuses unknown options
        except (ValueError, TypeError, RedisError):
            raise StoreError(BAD_URL) from None
        store = cls(Redis.from_pool(pool), limits, address, lease_seconds)
        try:
            await store._check()
        except StoreError as error:
            await store.close()
            if isinstance(error.__cause__, AuthenticationError):
                raise StoreError(f"Redis at {host}:{port} refused the password.") from None
            if error.__cause__ is not None:
                cause = str(error.__cause__) or "it does not answer."
                raise StoreError(f"Cannot use Redis at {host}:{port}: {cause}") from None
            raise
        return store

    async def create_room(self, code: str, document: bytes, standing: Standing) -> int:
        terms = self._terms(standing, new=True)
        return int(await self._call("create_room", document, code=code, **terms))

    async def claim_room(self, code: str) -> Claim | None:
        claim = await self._call("claim_room", code=code)
        return Claim(claim[0], claim[1], _entries(claim[2])) if claim else None

    async def peek_room(self, code: str) -> tuple[bytes, Entries] | None:
        found = await self._call("peek_room", code=code)
        return (found[0], _entries(found[1])) if found else None

    async def read_room(self, code: str) -> bytes | None:
        return await self._call("read_room", code=code) or None

    async def has_room(self, code: str) -> bool:
        return bool(await self._call("has_room", code=code))

    async def renew(self, epochs: Mapping[str, int]) -> Renewal:
        lost = await self._call("renew", epochs=epochs, available=self._available)
        return Renewal(*({code.decode() for code in codes} for codes in lost))

    async def checkpoint(self, code: str, epoch: int, document: bytes, standing: Standing) -> bool:
        terms = self._terms(standing)
        return bool(await self._call("checkpoint", document, code=code, epoch=epoch, **terms))

    async def append(self, code: str, epoch: int, entries: Entries, standing: Standing) -> bool:
        terms = self._terms(standing._replace(untouched=False))
        pairs = chain.from_iterable((key.encode(), entry) for key, entry in entries.items())
        return bool(await self._call("append", *pairs, code=code, epoch=epoch, **terms))

    async def release(self, code: str, epoch: int) -> None:
        await self._call("release", code=code, epoch=epoch)

    async def save_scene(self, scene_id: str, document: bytes, *, guest: bool) -> None:
        limit = self.limits.for_scene(guest=guest)
        await self._call("save_scene", document, id=scene_id, limit=limit)

    async def load_scene(self, scene_id: str) -> bytes | None:
        return await self._call("load_scene", id=scene_id) or None

    async def add_record(self, key: str, record: Record, *, guest: bool) -> bool:
        terms: dict[str, object] = {"owner": record.owner, "of_room": record.of_room}
        terms |= {"of_owner": record.of_owner, "limit": self.limits.for_scene(guest=guest)}
        return bool(await self._call("add_record", record.card, record.content, key=key, **terms))

    async def change_card(self, key: str, old: bytes, new: bytes, *, limited: bool = False) -> bool:
        limit = limited and self.limits.for_scene(guest=False)
        return bool(await self._call("change_card", old, new, key=key, limit=limit))

    async def delete_record(self, key: str, card: bytes, *, scrub: bool = True) -> bool:
        return bool(await self._call("delete_record", card, key=key, scrub=scrub))

    async def read_cards(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        cards = await self._call("read_cards", keys=keys)
        return {key: card for key, card in zip(keys, cards, strict=True) if card}

    async def list_cards(self, owner: str) -> list[bytes]:
        return list(await self._call("list_cards", owner=owner))

    async def read_content(self, key: str) -> bytes | None:
        return await self._call("read_content", key=key) or None

    async def keep_room(self, code: str) -> None:
        await self._call("keep_room", code=code)

    async def sweep(self) -> None:
        while await self._call("sweep"):
            pass

    async def scrub(self) -> None:
        """Redis's log holds every write until it is rewritten, which goes on in the background."""
        if not (latest := await self._call("scrub", done=0)):
            return
        async with _asking():
            info = await self._client.info()
        if info.get("aof_rewrite_in_progress") or info.get("aof_rewrite_scheduled"):
            return
        rewrite, self._rewrite = self._rewrite, None
        if not info.get("aof_enabled"):
            await self._call("scrub", done=latest)
        elif (
            rewrite and rewrite.run == info["run_id"] and info["aof_last_bgrewrite_status"] == "ok"
        ):
            await self._call("scrub", done=rewrite.erasures)
        elif time.monotonic() >= self._next_rewrite:
            async with _asking():
                await self._client.bgrewriteaof()
            self._rewrite = _Rewrite(latest, info["run_id"])
            self._next_rewrite = time.monotonic() + REWRITE_SECONDS

    async def route(self, code: str | None) -> str | None:
        address = await self._call("route", code=code)
        return address.decode() if address else None

    async def offer(self, available: bool) -> None:
        self._available = available
        await self._call("offer", available=available)

    async def close(self) -> None:
        await self._client.aclose()

    async def _check(self) -> None:
        version = await self._call("schema_version", version=SCHEMA_VERSION)
        if version > SCHEMA_VERSION:
            raise StoreError(
                f"The data in Redis was written by a newer Gustlab (schema {version}; this one "
                f"knows {SCHEMA_VERSION}). Upgrade Gustlab."
            )
        with suppress(RedisError):  # a managed Redis may keep this to itself
            if not (await self._client.info("persistence")).get("aof_enabled"):
                log.warning("Redis runs without `appendonly yes`: its restart can lose saved work")

    def _terms(self, standing: Standing, *, new: bool = False) -> dict[str, int]:
        limit = self.limits.for_room(standing, new=new)
        return {"limit": limit, "untouched": standing.untouched, "spare": standing.is_spare}

    async def _call(self, operation: str, *data: bytes, **arguments: object) -> Any:
        request = json.encode({"operation": operation, **self._constants, **arguments})
        async with _asking():
            return await self._script(args=[request, *data])


@asynccontextmanager
async def _asking() -> AsyncIterator[None]:
    """Limits the wait for Redis, and turns its errors into the store's."""
    try:
        async with asyncio.timeout(REPLY_SECONDS):
            yield
    except (RedisError, OSError) as error:
        if refusal := REFUSALS.get(str(error).partition(" ")[0]):
            raise refusal from None
        raise StoreUnavailableError(
            t("The server cannot use its Redis store at the moment. Try again shortly.")
        ) from error


def _entries(keys_and_values: list[bytes]) -> Entries:
    return dict(zip(map(bytes.decode, keys_and_values[::2]), keys_and_values[1::2], strict=True))


async def own_address(url: str, host: str, port: int) -> str:
    """Where a proxy on the same network as Redis reaches a node that listens on `host`.

    It is numeric, so that nginx needs no resolver.
    """
    peer = _endpoint(url) if host in {"0.0.0.0", "::"} else (host, port)
    try:
        ip = await asyncio.to_thread(source_address, *peer)
    except OSError as error:
        raise StoreError(f"Cannot find a route to {peer[0]}: {error.strerror}.") from None
    return f"[{ip}]:{port}" if ":" in ip else f"{ip}:{port}"


def _endpoint(url: str) -> tuple[str, int]:
    """The host and port: all of the URL that may be shown, since the rest can hold a password."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port or DEFAULT_PORT
    except ValueError:
        raise StoreError(BAD_URL) from None
    # redis-py would take a misspelt database for number 0.
    database = parts.path.strip("/")
    if not host or parts.fragment or (database and not database.isdecimal()):
        raise StoreError(BAD_URL)
    return host, port
