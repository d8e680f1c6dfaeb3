"""The files of the pages, compressed once and served from memory.

A page loads over a hundred of them, on the event loop that also runs the classes.
"""

import gzip
import hashlib
import mimetypes
import os
import stat
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# Windows takes types from its registry, where these are often wrong, and modules then fail.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _File(NamedTuple):
    stamp: tuple[int, int]  # the time of change and the size
    media_type: str | None
    etag: str
    plain: bytes
    compressed: bytes


class CachedFiles(StaticFiles):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory=directory)
        self._files: dict[str, _File] = {}

    async def get_response(self, path: str, scope: Scope) -> Response:
        file = self._find(path) if scope["method"] in {"GET", "HEAD"} else None
        if file is None:
            return await super().get_response(path, scope)  # which knows why not
        asked = Headers(scope=scope)
        headers = {"ETag": file.etag, "Vary": "Accept-Encoding"}
        if file.etag in asked.get("if-none-match", ""):
            return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        if "gzip" not in asked.get("accept-encoding", ""):
            return Response(file.plain, headers=headers, media_type=file.media_type)
        headers["Content-Encoding"] = "gzip"
        return Response(file.compressed, headers=headers, media_type=file.media_type)

    def _find(self, path: str) -> _File | None:
        with suppress(OSError, ValueError):
            full_path, status = self.lookup_path(path)
            if status is not None and stat.S_ISREG(status.st_mode):
                known = self._files.get(full_path)
                if known is None or known.stamp != _stamp(status):
                    known = self._files[full_path] = _read(Path(full_path), status)
                return known
        return None


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


def _read(path: Path, status: os.stat_result) -> _File:
    content = path.read_bytes()
    media_type = _MEDIA_TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
    # From the content, so that all nodes agree. Weak, as it stands for both encodings.
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    return _File(_stamp(status), media_type, etag, content, gzip.compress(content))
