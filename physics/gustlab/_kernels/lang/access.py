"""Teaches the compiler to read and write the structs and tables of `layout.py`."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, config, imputils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from gustlab._kernels.lang.layout import Item, Struct, StructType, Table, TableFullError, TableType

CACHE_LINE = 64  # bytes
_BYTE = ir.IntType(8)
_INT = ir.IntType(64)
_NARROW = types.int16, types.int32
_ALIGNMENTS = {types.boolean: 1, types.int16: 2, types.int32: 4}

register_model(StructType)(models.OpaqueModel)
register_model(TableType)(models.OpaqueModel)


class Place:
    """A typed spot in memory. Spots with different names never overlap, and LLVM is told so."""

    def __init__(self, context: Any, builder: Any, kind: Any, address: Any, name: str) -> None:
        self.context, self.builder, self.kind = context, builder, kind
        self.address, self.name = address, name

    def _typed(self) -> Any:
        return self.builder.bitcast(
            self.address, self.context.get_data_type(self.kind).as_pointer()
        )

    def _tagged(self, instruction: Any) -> Any:
        module = self.builder.module
        node = module.add_metadata([self.name, module.add_metadata(["gustlab"]), _INT(0)])
        if self.name:
            instruction.set_metadata("tbaa", module.add_metadata([node, node, _INT(0)]))
        instruction.align = _ALIGNMENTS.get(self.kind, 8)
        return instruction

    def read(self) -> Any:
        if isinstance(self.kind, StructType):
            return self.address
        stored = self._tagged(self.builder.load(self._typed()))
        if self.kind in _NARROW:
            return self.builder.sext(stored, _INT)
        return self.context.data_model_manager[self.kind].from_data(self.builder, stored)

    def write(self, value: Any) -> None:
        if isinstance(self.kind, StructType):
            cgutils.raw_memmove(
                self.builder, self.address, value, _INT(self.kind.dtype.itemsize), 1
            )
        else:
            stored = self.context.data_model_manager[self.kind].as_data(self.builder, value)
            self._tagged(self.builder.store(stored, self._typed()))


def member_of(context: Any, builder: Any, kind: StructType, struct: Any, name: str) -> Place:
    address = builder.gep(struct, [_INT(kind.offset(name))], inbounds=True)
    return Place(
        context, builder, kind.members[name], address, kind.label and f"{kind.label}.{name}"
    )


def row_of(context: Any, builder: Any, kind: TableType, table: Any, row: Any) -> Place:
    if config.BOUNDSCHECK:
        count = member_of(context, builder, kind, table, "count").read()
        cgutils.do_boundscheck(context, builder, row, count)
    address = _address_of(context, builder, kind, table, row)
    return Place(context, builder, kind.item, address, kind.name)


def _address_of(context: Any, builder: Any, kind: TableType, table: Any, row: Any) -> Any:
    start = member_of(context, builder, kind, table, "address").read()
    offset = builder.mul(row, _INT(kind.item_dtype.itemsize))
    return builder.gep(builder.inttoptr(start, _BYTE.as_pointer()), [offset])


@templates.infer_getattr
class _Members(templates.AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, kind: StructType, name: str) -> Any:
        member = kind.members.get(name)
        return types.int64 if member in _NARROW else member


def _get_member(context: Any, builder: Any, kind: StructType, struct: Any, name: str) -> Any:
    return member_of(context, builder, kind, struct, name).read()


def _set_member(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    place = member_of(context, builder, signature.args[0], values[0], name)
    place.write(context.cast(builder, values[1], signature.args[1], place.kind))


def _get_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return row_of(context, builder, signature.args[0], *values).read()


def _set_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row_of(context, builder, signature.args[0], *values[:2]).write(values[2])
    return context.get_dummy_value()


class _Cursor(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, table: TableType) -> None:
        self.table = table
        super().__init__(f"Cursor_{table}", table.item)


@register_model(_Cursor)
class _CursorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Cursor) -> None:
        members = [("table", kind.table), ("row", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


def _start_cursor(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cursor = context.make_helper(builder, signature.return_type)
    cursor.table, cursor.row = values[0], cgutils.alloca_once_value(builder, _INT(0))
    return cursor._getvalue()


def _advance_cursor(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    kind = signature.args[0].table
    cursor = context.make_helper(builder, signature.args[0], values[0])
    row = builder.load(cursor.row)
    valid = builder.icmp_signed(
        "<", row, _get_member(context, builder, kind, cursor.table, "count")
    )
    result.set_valid(valid)
    with builder.if_then(valid):
        result.yield_(row_of(context, builder, kind, cursor.table, row).read())
        builder.store(builder.add(row, _INT(1)), cursor.row)


def _type_on_tables(key: Any, typer: Callable[[TableType], Any]) -> None:
    def generic(_self: Any, arguments: Any, _keywords: Any) -> Any:
        return typer(arguments[0]) if isinstance(arguments[0], TableType) else None

    template = type("Typing", (templates.AbstractTemplate,), {"key": key, "generic": generic})
    (templates.infer if isinstance(key, str) else templates.infer_global(key))(template)


_type_on_tables(operator.getitem, lambda table: table.item(table, types.int64))
_type_on_tables(operator.setitem, lambda table: types.none(table, types.int64, table.item))
_type_on_tables("getiter", lambda table: _Cursor(table)(table))
lower_getattr_generic(StructType)(_get_member)
lower_setattr_generic(StructType)(_set_member)
lower_builtin(operator.getitem, TableType, types.int64)(_get_row)
lower_builtin(operator.setitem, TableType, types.int64, types.Any)(_set_row)
lower_builtin("getiter", TableType)(_start_cursor)
lower_builtin("iternext", _Cursor)(
    imputils.iternext_impl(imputils.RefType.UNTRACKED)(_advance_cursor)
)


def _resize(context: Any, builder: Any, kind: TableType, table: Any, count: Any) -> None:
    capacity = _get_member(context, builder, kind, table, "capacity")
    with cgutils.if_unlikely(builder, builder.icmp_signed(">", count, capacity)):
        member_of(context, builder, kind, table, "wanted").write(count)
        context.call_conv.return_user_exc(builder, TableFullError, ())
    member_of(context, builder, kind, table, "count").write(count)


def _type_resize(_: Any, table: TableType, _count: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        _resize(context, builder, table, *values)
        return context.get_dummy_value()

    return types.none(table, types.int64), lower


def _type_append(_: Any, table: TableType) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        row = _get_member(context, builder, table, values[0], "count")
        _resize(context, builder, table, values[0], builder.add(row, _INT(1)))
        return row

    return types.int64(table), lower


def _type_clear(_: Any, struct: StructType) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cgutils.memset(builder, values[0], _INT(struct.dtype.itemsize), 0)
        return context.get_dummy_value()

    return types.none(struct), lower


def _type_prefetch(_: Any, table: TableType, _row: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        start = _address_of(context, builder, table, *values)
        options = [ir.IntType(32)(option) for option in (0, 3, 1)]  # read, keep, data
        kind = ir.FunctionType(ir.VoidType(), [start.type, *(option.type for option in options)])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, table.item_dtype.itemsize, CACHE_LINE):
            builder.call(fetch, [builder.gep(start, [_INT(offset)]), *options])
        return context.get_dummy_value()

    return types.none(table, types.int64), lower


prefetch: Callable[[Table[Any], int], None] = intrinsic(_type_prefetch)
"""Start loading a row into the cache. The row need not exist."""
resize: Callable[[Table[Any], int], None] = intrinsic(_type_resize)
append: Callable[[Table[Any]], int] = intrinsic(_type_append)
"""Add a row, with whatever was in that memory, and return its number."""
clear: Callable[[Struct], None] = intrinsic(_type_clear)
"""Set every field to zero."""


def pointer_to(struct: type[Item]) -> Callable[[int], Item]:
    """A kernel function that views the memory at an address as this struct."""

    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], _BYTE.as_pointer())

    kind = struct.kind  # type: ignore[attr-defined]
    return intrinsic(lambda _, _address: (kind(types.int64), lower))  # type: ignore[no-any-return]
