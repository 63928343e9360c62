"""Eight float32 numbers as one numba value, which compiles to the processor's vector instructions.

Left to vectorise a sum by itself, a compiler needs leave to reorder it, and the last digits then
depend on the processor. Here the order of every operation is written out.

A block is eight such values side by side, for work on eight items at once. Arithmetic and
`store` take either. Arrays are C-ordered float32, and offsets count as in `array.flat`.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model
from numba.np.unsafe import ndarray

# Callers never pass an intrinsic its first parameter, which type checkers cannot know.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
to_fixed_tuple: Callable[..., Any] = ndarray.to_fixed_tuple

WIDTH = 8
BLOCK = 8

_INT = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(name=f"float32x{count}")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.FloatType(), lanes.count))


_LANES, _BLOCK = _Lanes(WIDTH), _Lanes(BLOCK * WIDTH)


def aligned(shape: tuple[int, ...]) -> np.ndarray:
    """An empty float32 array in which no group of lanes straddles two cache lines."""
    size = int(np.prod(shape))
    memory = np.empty(size + WIDTH, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % WIDTH
    return memory[skip : skip + size].reshape(shape)


def zeros(*shape: int) -> np.ndarray:
    """As `aligned`, filled with zeros."""
    array = aligned(shape)
    array[:] = 0
    return array


def padded(rows: np.ndarray) -> np.ndarray:
    """An `aligned` copy, with zeros added to each row to fill its last lanes."""
    height, width = rows.shape
    array = aligned((height, width + -width % WIDTH))
    array[:, :width], array[:, width:] = rows, 0
    return array


def _address(context: Any, builder: Any, kind: Any, array: Any, offset: Any, lanes: _Lanes) -> Any:
    array = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for place in (offset, builder.add(offset, offset.type(lanes.count - 1))):
            cgutils.do_boundscheck(context, builder, place, array.nitems)
    pointer = context.get_value_type(lanes).as_pointer()
    return builder.bitcast(builder.gep(array.data, [offset]), pointer)


def _filled(like: Any, number: float) -> Any:
    return ir.Constant(like.type, [number] * like.type.count)


def _pick(builder: Any, first: Any, second: Any, order: Iterable[int]) -> Any:
    order = list(order)
    return builder.shuffle_vector(
        first, second, ir.Constant(ir.VectorType(_INT, len(order)), order)
    )


def _shuffle(builder: Any, vector: Any, order: list[int | None]) -> Any:
    """Reorder every group of lanes alike. None stands for a zero."""
    count = vector.type.count
    picks = (count if n is None else first + n for first in range(0, count, WIDTH) for n in order)
    return _pick(builder, vector, _filled(vector, 0.0), picks)


def _loader(lanes: _Lanes) -> Any:
    @intrinsic
    def load(_: Any, array: Any, offset: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            array_value, offset_value = arguments
            address = _address(context, builder, array, array_value, offset_value, lanes)
            return builder.load(address, align=4)

        return lanes(array, types.intp), generate

    return load


load, load_block = _loader(_LANES), _loader(_BLOCK)


@intrinsic
def load_each(_: Any, array: Any, rows: Any, column: Any) -> Any:
    """A block of the lanes from `array[row, column]` on, for each of a tuple of eight `rows`."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        shape = context.make_array(array)(context, builder, arguments[0]).shape
        width, parts = builder.extract_value(shape, 1), []
        for row in cgutils.unpack_tuple(builder, arguments[1]):
            at = builder.add(builder.mul(row, width), arguments[2])
            address = _address(context, builder, array, arguments[0], at, _LANES)
            parts.append(builder.load(address, align=4))
        while len(parts) > 1:
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [_pick(builder, a, b, range(2 * a.type.count)) for a, b in pairs]
        return parts[0]

    return _BLOCK(array, types.UniTuple(types.intp, BLOCK), types.intp), generate


@intrinsic
def count_at_most(_: Any, blocks: Any, limits: Any, counts: Any) -> Any:
    """Set uint32 `counts[j]` to how many of member j's lanes in `blocks` are within `limits`."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        size = context.make_array(blocks)(context, builder, arguments[0]).nitems
        wide = ir.VectorType(_INT, _BLOCK.count)
        tally = cgutils.alloca_once_value(builder, wide(None))
        with cgutils.for_range_slice(builder, size.type(0), size, size.type(wide.count)) as (at, _):
            block = builder.load(
                _address(context, builder, blocks, arguments[0], at, _BLOCK), align=4
            )
            is_within = builder.fcmp_ordered("<=", block, arguments[1])
            builder.store(builder.add(builder.load(tally), builder.zext(is_within, wide)), tally)
        kind = ir.FunctionType(_INT, [ir.VectorType(_INT, WIDTH)])
        add_up = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=kind)
        out, tally = (
            context.make_array(counts)(context, builder, arguments[2]).data,
            builder.load(tally),
        )
        for member in range(BLOCK):
            own = _pick(builder, tally, tally, range(member * WIDTH, (member + 1) * WIDTH))
            builder.store(builder.call(add_up, [own]), builder.gep(out, [_INT(member)]))

    return types.none(blocks, _BLOCK, counts), generate


@intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments[0], arguments[1], lanes)
        builder.store(arguments[2], address, align=4)

    return types.none(array, types.intp, lanes), generate


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Start fetching the cache line that holds `array.flat[offset]`."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments[0], arguments[1], _LANES)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        # For reading, into the nearest cache, as data.
        builder.call(fetch, [builder.bitcast(address, cgutils.voidptr_t), *map(_INT, (0, 3, 1))])

    return types.none(array, types.intp), generate


@intrinsic
def repeat(_: Any, number: Any) -> Any:
    """One number in every lane."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        empty = context.get_value_type(_LANES)(ir.Undefined)
        return _shuffle(builder, builder.insert_element(empty, arguments[0], _INT(0)), [0] * WIDTH)

    return _LANES(types.float32), generate


def _of_one(instruction: Callable[[Any, Any], Any], result: Any = None) -> Any:
    @intrinsic
    def apply(_: Any, lanes: Any) -> Any:
        return (result or lanes)(lanes), lambda _, builder, __, one: instruction(builder, *one)

    return apply


def _of_two(instruction: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda _, builder, __, pair: instruction(builder, *pair)

    return apply


def _define(symbol: Callable[[Any, Any], Any], instruction: Callable[[Any, Any, Any], Any]) -> None:
    apply = _of_two(instruction)

    @overload(symbol)
    def for_lanes(left, right):  # type: ignore[no-untyped-def]  # numba compares the signatures.
        is_lanes = isinstance(left, _Lanes) and left == right
        return (lambda left, right: apply(left, right)) if is_lanes else None


def _total(builder: Any, vector: Any) -> Any:
    for step in (4, 2, 1):
        partners = _shuffle(builder, vector, [lane ^ step for lane in range(WIDTH)])
        vector = builder.fadd(vector, partners)
    return builder.extract_element(vector, _INT(0))


def _shift(builder: Any, vector: Any, by: int = 1) -> Any:
    return _shuffle(builder, vector, [*[None] * by, *range(WIDTH - by)])


def _running_total(builder: Any, vector: Any) -> Any:
    for step in (1, 2, 4):
        vector = builder.fadd(vector, _shift(builder, vector, step))
    return vector


def _root(builder: Any, vector: Any) -> Any:
    kind, name = ir.FunctionType(vector.type, [vector.type]), f"llvm.sqrt.v{vector.type.count}f32"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])


total = _of_one(_total, types.float32)
"""The sum of eight lanes, added pairwise."""
running_total = _of_one(_running_total)
shifted = _of_one(_shift)
"""Each lane moved up by one, with 0 in the first."""
repeat_last = _of_one(lambda builder, vector: _shuffle(builder, vector, [WIDTH - 1] * WIDTH))
as_block = _of_one(lambda builder, one: _pick(builder, one, one, [*range(WIDTH)] * BLOCK), _BLOCK)
"""The same lanes for each member of a block."""
root = _of_one(_root)
larger = _of_two(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
smaller = _of_two(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
