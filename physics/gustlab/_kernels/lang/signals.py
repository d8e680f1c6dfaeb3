"""Lets a kernel notice Ctrl-C, as a C extension does."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _lower(context: Any, builder: Any, _signature: Any, _values: Any) -> Any:
    python = context.get_python_api(builder)
    kind = ir.FunctionType(ir.IntType(32), [])
    lock = python.gil_ensure()
    failed = builder.call(
        cgutils.get_or_insert_function(builder.module, kind, "PyErr_CheckSignals"), []
    )
    python.gil_release(lock)
    with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, failed)):
        context.call_conv.return_exc(builder)
    return context.get_dummy_value()


check_signals: Callable[[], None] = intrinsic(lambda _: (types.none(), _lower))
"""Run Python's pending signal handlers, and pass on what they raise."""
