"""Moves numbers between lanes and ordinary rows."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from gustlab._kernels.lang.access import Place, member_of, row_of
from gustlab._kernels.lang.layout import Struct, StructType, Table, TableType
from gustlab._kernels.lang.simd import (
    LANES,
    VEC,
    VECS,
    WIDTH,
    LaneRows,
    Lanes,
    Packed,
    halves,
    joined,
    lane_number,
    pack,
    shuffle,
)


class _Across(types.Type):  # type: ignore[misc]
    """A struct in each lane, wherever they are: an array of their addresses."""

    def __init__(self, struct: StructType) -> None:
        self.struct = struct
        super().__init__(f"Across_{struct}")


@register_model(_Across)
class _AcrossModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Across) -> None:
        super().__init__(manager, kind, ir.ArrayType(ir.IntType(8).as_pointer(), WIDTH))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Across

    def generic_resolve(self, kind: _Across, name: str) -> Any:
        member = kind.struct.members.get(name)
        if isinstance(member, StructType):
            return _Across(member)
        return {VEC: VECS, types.float64: LANES}.get(member)


def _fields(context: Any, builder: Any, kind: _Across, value: Any, name: str) -> list[Place]:
    structs = cgutils.unpack_tuple(builder, value)
    return [member_of(context, builder, kind.struct, struct, name) for struct in structs]


_EVEN, _ODD = (0, 4, 2, 6), (1, 5, 3, 7)


def _read_across(context: Any, builder: Any, kind: _Across, value: Any, name: str) -> Any:
    member = kind.struct.members[name]
    items = [place.read() for place in _fields(context, builder, kind, value, name)]
    if member != VEC:
        return (cgutils.pack_array if isinstance(member, StructType) else pack)(builder, items)
    rows = [shuffle(builder, items[row], items[row + 2], (0, 1, 2, 3)) for row in (0, 1)]
    return joined(builder, *(shuffle(builder, rows[0], rows[1], order) for order in (_EVEN, _ODD)))


def _write_across(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    places = _fields(context, builder, signature.args[0], values[0], name)
    if signature.args[1] == VECS:
        x, y = halves(builder, values[1])
        rows = [shuffle(builder, x, y, order) for order in (_EVEN, _ODD)]
        items = [shuffle(builder, row, row, half) for half in ((0, 1), (2, 3)) for row in rows]
    else:
        items = [builder.extract_element(values[1], lane_number(lane)) for lane in range(WIDTH)]
    for place, item in zip(places, items, strict=True):
        place.write(item)


lower_getattr_generic(_Across)(_read_across)
lower_setattr_generic(_Across)(_write_across)


def _type_across(_: Any, table: TableType, rows: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        numbers = (builder.extract_element(values[1], lane_number(lane)) for lane in range(WIDTH))
        places = (row_of(context, builder, table, values[0], number) for number in numbers)
        return cgutils.pack_array(builder, [place.address for place in places])

    return _Across(table.item)(table, rows), lower


across: Callable[[Table[Any], LaneRows], Any] = intrinsic(_type_across)
"""A row for each lane, as one struct: its floats are `Lanes`, and each `Vec` is `Vecs`."""


class _Coordinates(Struct):
    x: Lanes
    y: Lanes


def _one_lane(kind: Any) -> Any:
    """The same struct with a number for each vector."""
    if kind == VECS:
        coordinates = _one_lane(_Coordinates.kind)
        coordinates.label = ""  # Other code reaches the same memory as a whole.
        return coordinates
    if isinstance(kind, Packed):
        return kind.scalar
    members = {name: _one_lane(member) for name, member in kind.members.items()}
    return StructType(kind.label, kind.dtype, members, "_lane")


def _type_lane(_: Any, struct: StructType, _lane: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.gep(values[0], [builder.mul(values[1], ir.IntType(64)(8))])

    return _one_lane(struct)(struct, types.int64), lower


lane: Callable[[Struct, int], Any] = intrinsic(_type_lane)
"""One lane of a struct that holds only lanes, with plain numbers for fields."""
