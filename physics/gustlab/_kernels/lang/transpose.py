"""Moves numbers between lanes and ordinary rows."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from gustlab._kernels.lang.access import Place, row_of
from gustlab._kernels.lang.layout import Struct, StructType, Table, TableType
from gustlab._kernels.lang.simd import LANES, WIDTH, LaneRows, Lanes, Packed, lane_number, shuffle


def _transpose(builder: Any, rows: list[Any]) -> list[Any]:
    halves = [
        [shuffle(builder, rows[row], rows[row + 1], order) for row in (0, 2)]
        for order in ((0, 4, 2, 6), (1, 5, 3, 7))
    ]
    return [
        shuffle(builder, half[0], half[1], order)
        for order in ((0, 1, 4, 5), (2, 3, 6, 7))
        for half in halves
    ]


def _places(context: Any, builder: Any, kind: TableType, table: Any, rows: Any) -> list[Place]:
    numbers = (builder.extract_element(rows, lane_number(lane)) for lane in range(WIDTH))
    addresses = (row_of(context, builder, kind, table, number).address for number in numbers)
    # Unnamed, because other code reaches the same memory field by field.
    return [Place(context, builder, LANES, address, "") for address in addresses]


def _type_gather(_: Any, table: TableType, rows: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        loaded = [place.read() for place in _places(context, builder, table, *values)]
        return context.make_tuple(builder, signature.return_type, _transpose(builder, loaded)[:3])

    return types.UniTuple(LANES, 3)(table, rows), lower


def _type_scatter(_: Any, table: TableType, rows: Any, x: Any, y: Any, turn: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        columns = [*values[2:], ir.Constant(values[2].type, None)]
        places = _places(context, builder, table, *values[:2])
        for place, row in zip(places, _transpose(builder, columns), strict=True):
            place.write(row)
        return context.get_dummy_value()

    return types.none(table, rows, x, y, turn), lower


def _one_lane(kind: StructType) -> StructType:
    """The same struct with a number for each vector."""
    members = {
        name: member.scalar if isinstance(member, Packed) else _one_lane(member)
        for name, member in kind.members.items()
    }
    return StructType(kind.label, kind.dtype, members, "_lane")


def _type_lane(_: Any, struct: StructType, _lane: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.gep(values[0], [builder.mul(values[1], ir.IntType(64)(8))])

    return _one_lane(struct)(struct, types.int64), lower


gather: Callable[[Table[Any], LaneRows], tuple[Lanes, Lanes, Lanes]] = intrinsic(_type_gather)
"""The first three numbers of four rows, each row being four numbers long."""
scatter: Callable[[Table[Any], LaneRows, Lanes, Lanes, Lanes], None] = intrinsic(_type_scatter)
lane: Callable[[Struct, int], Any] = intrinsic(_type_lane)
"""One lane of a struct that holds only lanes, with plain numbers for fields."""
