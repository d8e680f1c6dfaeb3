"""Short vectors of float64 that live in one register.

`Vec` is a point or direction of the plane, and `Trio` has a number for each of a body's three
freedoms. `Lanes` holds the same quantity of several unrelated contacts, so that the pile solver
reads as scalar physics and runs them at once on any CPU. `Vecs` is a `Vec` for each lane.
The classes only tell the type checker what the compiler is taught below them.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)

WIDTH = 4


class _Arithmetic:
    if TYPE_CHECKING:

        def __add__(self, other: Self | float) -> Self: ...
        def __radd__(self, other: float) -> Self: ...
        def __sub__(self, other: Self | float) -> Self: ...
        def __rsub__(self, other: float) -> Self: ...
        def __mul__(self, other: Self | float) -> Self: ...
        def __rmul__(self, other: float) -> Self: ...
        def __truediv__(self, other: Self | float) -> Self: ...
        def __rtruediv__(self, other: float) -> Self: ...
        def __neg__(self) -> Self: ...
        def __abs__(self) -> Self: ...


class Vec(_Arithmetic):
    x: float
    y: float
    if TYPE_CHECKING:

        def __init__(self, x: float, y: float) -> None: ...


class Trio(_Arithmetic):
    x: float
    y: float
    z: float
    if TYPE_CHECKING:

        def __init__(self, x: float, y: float, z: float) -> None: ...


class Lanes(_Arithmetic):
    pass


class Vecs(_Arithmetic):
    x: Lanes
    y: Lanes
    if TYPE_CHECKING:

        def __init__(self, x: Lanes, y: Lanes) -> None: ...
        def __mul__(self, other: Self | Lanes | float) -> Self: ...


Number = TypeVar("Number", float, Lanes)
Plane = TypeVar("Plane", Vec, Vecs)


class Planar(Protocol[Number]):
    """A `Vec` of floats, or `Vecs` of lanes."""

    x: Number
    y: Number


class LaneRows:
    """A row number of some table for each lane."""


class Packed(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, scalar: Any, width: int) -> None:
        self.scalar, self.width = scalar, width
        super().__init__(name)


VEC = Packed("Vec", types.float64, 2)
TRIO = Packed("Trio", types.float64, 4)  # padded, so that one instruction loads it
LANES = Packed("Lanes", types.float64, WIDTH)
VECS = Packed("Vecs", types.float64, 2 * WIDTH)  # every x, then every y
LANE_ROWS = Packed("LaneRows", types.int64, WIDTH)


@register_model(Packed)
class _PackedModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Packed) -> None:
        scalar = manager.lookup(kind.scalar).get_value_type()
        super().__init__(manager, kind, ir.VectorType(scalar, kind.width))


def lane_number(number: int) -> Any:
    return ir.Constant(ir.IntType(32), number)


def shuffle(builder: Any, first: Any, second: Any, order: tuple[int, ...]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), list(order))
    return builder.shuffle_vector(first, second, mask)


def pack(builder: Any, numbers: list[Any]) -> Any:
    vector = ir.Constant(ir.VectorType(ir.DoubleType(), len(numbers)), ir.Undefined)
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, lane_number(lane))
    return vector


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """The arguments as vectors, a number being repeated in every lane."""
    width, vectors = signature.return_type.width, []
    for kind, value in zip(signature.args, values, strict=True):
        if not isinstance(kind, Packed):
            number = context.cast(builder, value, kind, types.float64)
            vectors.append(pack(builder, [number] * width))
        else:
            vectors.append(value if kind.width == width else joined(builder, value, value))
    return vectors


def joined(builder: Any, x: Any, y: Any) -> Any:
    return shuffle(builder, x, y, tuple(range(2 * WIDTH)))


def halves(builder: Any, vecs: Any) -> list[Any]:
    return [shuffle(builder, vecs, vecs, tuple(range(at, at + WIDTH))) for at in (0, WIDTH)]


def _teach_components(maker: type, kind: Packed, names: tuple[str, ...]) -> None:
    part = LANES if kind == VECS else types.float64
    numbers = (part,) * len(names)

    @templates.infer_global(maker)
    class Making(templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, _: Any) -> Any:
            return kind(*numbers) if arguments == numbers else None

    @templates.infer_getattr
    class Components(templates.AttributeTemplate):  # type: ignore[misc]
        key = kind

        def generic_resolve(self, _: Packed, name: str) -> Any:
            return part if name in names else None

    def make(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        if kind == VECS:
            return joined(builder, *values)
        return pack(builder, [*values, *[ir.DoubleType()(0)] * (kind.width - len(names))])

    def component(_context: Any, builder: Any, _kind: Packed, value: Any, name: str) -> Any:
        if kind == VECS:
            return halves(builder, value)[names.index(name)]
        return builder.extract_element(value, lane_number(names.index(name)))

    lower_builtin(maker, *numbers)(make)
    lower_getattr_generic(kind)(component)


_teach_components(Vec, VEC, ("x", "y"))
_teach_components(Vecs, VECS, ("x", "y"))
_teach_components(Trio, TRIO, ("x", "y", "z"))


def _teach(function: Callable[..., Any], instruction: str) -> None:
    @templates.infer_global(function)
    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, _: Any) -> Any:
            vectors = {kind for kind in arguments if not isinstance(kind, types.Number)}
            if vectors not in ({VEC}, {TRIO}, {LANES}, {VECS}, {VECS, LANES}):
                return None
            plain = (types.float64 if isinstance(k, types.Number) else k for k in arguments)
            return (VECS if VECS in vectors else vectors.pop())(*plain)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Fused multiply-add is for lanes only: it would spoil the mirror symmetry of exact impacts.
        flags = ("contract",) if signature.return_type in (LANES, VECS) else ()
        operands = _operands(context, builder, signature, values)
        return getattr(builder, instruction)(*operands, flags=flags)

    binary = [(Packed, Packed), (Packed, types.float64), (types.float64, Packed)]
    for arguments in [(Packed,)] if function is operator.neg else binary:
        lower_builtin(function, *arguments)(lower)


def _call(builder: Any, name: str, vector: Any) -> Any:
    kind, name = ir.FunctionType(vector.type, [vector.type]), f"llvm.{name}.v{vector.type.count}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])


@type_callable(abs)  # type: ignore[untyped-decorator]
def _type_abs(_: Any) -> Any:
    return lambda vector: vector if vector in (VEC, LANES, VECS) else None


@lower_builtin(abs, Packed)  # type: ignore[untyped-decorator]
def _lower_abs(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return _call(builder, "fabs", *values)


_teach(operator.neg, "fneg")
for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _teach(getattr(operator, _name), _instruction)
    _teach(getattr(operator, f"i{_name}"), _instruction)


def _quarter_turn(_: Any, vector: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        order = tuple(range(vector.width // 2, 3 * vector.width // 2))
        return shuffle(builder, builder.fneg(*values), values[0], order)

    return vector(vector), lower


quarter_turn: Callable[[Plane], Plane] = intrinsic(_quarter_turn)
"""(-y, x)"""


def choice(comparison: str, kind: Packed) -> Any:
    """A function of a and b: in each place a's number if it compares so with b's, else b's."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b = _operands(context, builder, signature, values)
        chosen = builder.select(builder.fcmp_ordered(comparison, a, b), a, b)
        # Else LLVM makes `x = larger(x, y)` a masked store, which AMD's processors are slow at.
        return _call(builder, "arithmetic.fence", chosen)

    return intrinsic(lambda _, a, b: (kind(a, b), lower))


smaller: Callable[[Lanes | float, Lanes | float], Lanes] = choice("<", LANES)
larger: Callable[[Lanes | float, Lanes | float], Lanes] = choice(">", LANES)


def _is_positive(builder: Any, vector: Any) -> Any:
    return builder.fcmp_ordered(">", vector, ir.Constant(vector.type, None))


def _where_positive(_: Any, test: Any, then: Any, otherwise: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        test, then, otherwise = _operands(context, builder, signature, values)
        return builder.select(_is_positive(builder, test), then, otherwise)

    return (VECS if then == VECS else LANES)(test, then, otherwise), lower


def _positive_lanes(_: Any, lanes: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        bits = builder.bitcast(_is_positive(builder, *values), ir.IntType(WIDTH))
        return builder.zext(bits, ir.IntType(64))

    return types.int64(lanes), lower


where_positive: Callable[[Lanes, Lanes | float, Lanes | float], Lanes] = intrinsic(_where_positive)
vecs_where_positive: Callable[[Lanes, Vecs, Vecs], Vecs] = intrinsic(_where_positive)
positive_lanes: Callable[[Lanes], int] = intrinsic(_positive_lanes)
"""A bit for each lane that is positive."""


def _root(_: Any, lanes: Any) -> Any:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _call(builder, "sqrt", *values)

    return LANES(lanes), lower


root: Callable[[Lanes], Lanes] = intrinsic(_root)
