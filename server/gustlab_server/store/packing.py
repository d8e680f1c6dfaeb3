"""Documents as they are stored: compressed."""

import asyncio
import zlib

from gustlab_server.store.errors import StoreError

# Smaller documents compress faster than a thread can be woken.
INLINE_BYTES = 16_384


async def pack(document: bytes) -> bytes:
    """zlib's fastest level takes JSON to about a quarter."""
    if len(document) <= INLINE_BYTES:
        return zlib.compress(document, 1)
    return await asyncio.to_thread(zlib.compress, document, 1)


def unpack(stored: bytes) -> bytes:
    try:
        return zlib.decompress(stored)
    except zlib.error as error:
        raise StoreError("The stored copy is damaged and cannot be read.") from error
