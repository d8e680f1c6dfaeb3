"""Structs and tables: NumPy memory with named fields, declared as annotated classes.

Python sees a struct as a NumPy record, and a table as an array that it allocates. A kernel sees
both as plain pointers (see `access.py`), so the whole simulation is passed as one argument.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar, get_args, get_origin

import numpy as np
from numba import types

from gustlab._kernels.lang.simd import (
    LANE_ROWS,
    LANES,
    TRIO,
    VEC,
    VECS,
    WIDTH,
    LaneRows,
    Lanes,
    Trio,
    Vec,
    Vecs,
)

Item = TypeVar("Item")

Short = Annotated[int, np.int32]
Tiny = Annotated[int, np.int16]
"""Each is an `int` that is stored in fewer bytes, for the rows of which a world has thousands."""


class TableFullError(Exception):
    """A kernel ran out of rows. That table's `wanted` says how many it needs."""


class StructType(types.Type):  # type: ignore[misc]
    """The Numba type of a pointer to a struct."""

    def __init__(
        self, label: str, dtype: np.dtype[Any], members: dict[str, Any], view: str = ""
    ) -> None:
        self.label, self.dtype, self.members = label, dtype, members
        super().__init__(label + view)

    def offset(self, member: str) -> int:
        return int(self.dtype.fields[member][1])  # type: ignore[index]


class TableType(StructType):
    HEADER = ("address", "count", "capacity", "wanted")

    def __init__(self, item: Any) -> None:
        self.item, self.item_dtype = describe(item)
        dtype = np.dtype([(name, np.int64) for name in self.HEADER], align=True)
        super().__init__(f"Table_{self.item}", dtype, dict.fromkeys(self.HEADER, types.int64))


class Struct:
    """Subclasses list their fields as annotations: numbers, vectors, structs and tables."""

    kind: ClassVar[StructType]

    def __init_subclass__(cls) -> None:
        fields = {name: describe(hint) for name, hint in cls.__annotations__.items()}
        dtype = np.dtype([(name, dtype) for name, (_, dtype) in fields.items()], align=True)
        members = {name: kind for name, (kind, _) in fields.items()}
        cls.kind = StructType(cls.__name__, dtype, members)


class Table(Generic[Item]):
    """A run of rows. Iterating also reaches the rows that are appended meanwhile."""

    address: int
    count: int
    capacity: int
    if TYPE_CHECKING:

        def __getitem__(self, row: int) -> Item: ...
        def __setitem__(self, row: int, value: Item) -> None: ...
        def __iter__(self) -> Iterator[Item]: ...


_PLAIN: dict[Any, tuple[Any, np.dtype[Any]]] = {
    float: (types.float64, np.dtype(np.float64)),
    int: (types.int64, np.dtype(np.int64)),
    Short: (types.int32, np.dtype(np.int32)),
    Tiny: (types.int16, np.dtype(np.int16)),
    bool: (types.boolean, np.dtype(np.bool_)),
    Vec: (VEC, np.dtype((np.float64, 2))),
    Trio: (TRIO, np.dtype((np.float64, TRIO.width))),
    Lanes: (LANES, np.dtype((np.float64, WIDTH))),
    Vecs: (VECS, np.dtype((np.float64, (2, WIDTH)))),
    LaneRows: (LANE_ROWS, np.dtype((np.int64, WIDTH))),
}


def describe(hint: Any) -> tuple[Any, np.dtype[Any]]:
    """The Numba type and the NumPy dtype of an annotation."""
    if hint in _PLAIN:
        return _PLAIN[hint]
    kind = TableType(*get_args(hint)) if get_origin(hint) is Table else hint.kind
    return kind, kind.dtype
