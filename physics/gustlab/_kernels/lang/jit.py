"""How kernels are compiled and cached."""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching

from gustlab._kernels.lang.linking import PartCompiler, WholeCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS: list[Any] = []
"""Every kernel, so that compiling can report its progress."""

# Installations share the cache, so another's kernels are stale only once nobody uses them.
_STALE_SECONDS = 14 * 86_400  # twice the gap between weekly lessons
_STAMP_DIGITS = 20

# Kernels never allocate, so reference counting is off. Without fastmath, NaN checks tell the truth.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_INNER = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": PartCompiler}


def _compile_inner(function: Function, forceinline: bool) -> Function:
    dispatcher = numba.njit(forceinline=forceinline, **_INNER)(function)
    template_for = dispatcher.get_call_template
    # Numba would compile the function again for each constant that it is called with.
    dispatcher.get_call_template = lambda kinds, keywords: template_for(
        tuple(map(numba.types.unliteral, kinds)), keywords
    )
    KERNELS.append(dispatcher)
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return _compile_inner(function, forceinline=False)


def inline(function: Function) -> Function:
    """A kernel that is always merged into its callers: for small, hot helpers."""
    return _compile_inner(function, forceinline=True)


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached with its callees."""
    dispatcher = numba.njit(nogil=True, pipeline_class=WholeCompiler, **_OPTIONS)(function)
    try:
        _Locator().ensure_cache_path()
        dispatcher._cache = _Cache(function)
        _delete_stale_caches(Path(_Locator().get_cache_path()))
    except OSError:
        pass  # With no writable folder, every start compiles.
    KERNELS.append(dispatcher)
    return cast(Function, dispatcher)


def _delete_stale_caches(in_use: Path) -> None:
    os.utime(in_use)
    for folder in in_use.parent.glob("kernels-" + "[0-9a-f]" * _STAMP_DIGITS):
        if time.time() - folder.stat().st_mtime > _STALE_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _source_hash() -> str:
    """Numba would watch the entry point's file alone, and miss a change in a callee."""
    folder = Path(__file__).parents[1]
    digest = hashlib.sha256(f"{numba.__version__}{sys.version}{numba.config.BOUNDSCHECK}".encode())
    for source in [*sorted(folder.rglob("*.py")), folder.parent / "limits.py"]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:_STAMP_DIGITS]


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    """One folder for each version of the sources, wherever they are installed."""

    _stamp = _source_hash()
    _py_file = __file__

    @classmethod
    def from_function(cls, *_: object) -> "_Locator":
        return cls()

    def get_cache_path(self) -> str:
        base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("gustlab", False)
        return str(Path(base) / f"kernels-{self._stamp}")

    def get_source_stamp(self) -> str:
        return self._stamp

    def get_disambiguator(self) -> str:
        return "0"


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CacheImpl

    def load_overload(self, signature: object, target: object) -> object:
        # Numba would first import and register all that it can compile: a sixth of a start.
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target)

    def save_overload(self, signature: object, result: object) -> None:
        # A full disk costs the next start a compile, and must not stop this one.
        with suppress(OSError):
            super().save_overload(signature, result)
