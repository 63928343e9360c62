"""Eight float32 numbers as one numba value, which compiles to the processor's vector instructions.

Left to vectorise a sum by itself, a compiler needs leave to reorder it, and the last digits then
depend on the processor. Here the order of every operation is written out.

A block is sixteen numbers, one for each of sixteen items that are worked on at once. Arithmetic
and `store` take either. Arrays are C-ordered float32, and offsets count as in `array.flat`.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

# Callers never pass an intrinsic its first parameter, which type checkers cannot know.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

WIDTH = 8
BLOCK = 16

_INT = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(name=f"float32x{count}")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(ir.FloatType(), lanes.count))


_LANES, _BLOCK = _Lanes(WIDTH), _Lanes(BLOCK)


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


def _pick(builder: Any, first: Any, second: Any, order: Iterable[int]) -> Any:
    order = list(order)
    return builder.shuffle_vector(
        first, second, ir.Constant(ir.VectorType(_INT, len(order)), order)
    )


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
def load_columns(_: Any, array: Any, offset: Any) -> Any:
    """Sixteen items' lanes, laid end to end, as eight blocks: their first lanes, and so on."""

    def transposed(builder: Any, rows: list[Any]) -> list[Any]:
        for step in (1, 2, 4):
            low = [n + (WIDTH - step if n & step else 0) for n in range(WIDTH)]
            high = [n + step for n in low]
            rows = [
                _pick(builder, rows[n & ~step], rows[n | step], high if n & step else low)
                for n in range(WIDTH)
            ]
        return rows

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        starts = [builder.add(arguments[1], arguments[1].type(n * WIDTH)) for n in range(BLOCK)]
        places = [_address(context, builder, array, arguments[0], at, _LANES) for at in starts]
        rows = [builder.load(place, align=4) for place in places]
        halves = transposed(builder, rows[:WIDTH]), transposed(builder, rows[WIDTH:])
        columns = [_pick(builder, *pair, range(BLOCK)) for pair in zip(*halves, strict=True)]
        return context.make_tuple(builder, signature.return_type, columns)

    return types.UniTuple(_BLOCK, WIDTH)(array, types.intp), generate


@intrinsic
def gather(_: Any, array: Any, start: Any, offsets: Any) -> Any:
    """A block of `array.flat[start + offset]`, for a block of whole `offsets`."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        found = context.get_value_type(_BLOCK)(ir.Undefined)
        whole = builder.fptosi(arguments[2], ir.VectorType(_INT, BLOCK))
        for member in map(_INT, range(BLOCK)):
            offset = builder.zext(builder.extract_element(whole, member), arguments[1].type)
            at = builder.add(arguments[1], offset)
            place = _address(context, builder, array, arguments[0], at, _Lanes(1))
            number = builder.load(builder.bitcast(place, ir.FloatType().as_pointer()))
            found = builder.insert_element(found, number, member)
        return found

    return _BLOCK(array, types.intp, _BLOCK), generate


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


def _repeater(lanes: _Lanes) -> Any:
    @intrinsic
    def repeat(_: Any, number: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            empty = context.get_value_type(lanes)(ir.Undefined)
            first = builder.insert_element(empty, arguments[0], _INT(0))
            return _pick(builder, first, empty, [0] * lanes.count)

        return lanes(types.float32), generate

    return repeat


repeat, repeat_block = _repeater(_LANES), _repeater(_BLOCK)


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


def _of_three(instruction: Callable[[Any, Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(_: Any, a: Any, b: Any, c: Any) -> Any:
        return a(a, a, a), lambda _, builder, __, three: instruction(builder, *three)

    return apply


def _define(symbol: Callable[[Any, Any], Any], instruction: Callable[[Any, Any, Any], Any]) -> None:
    apply = _of_two(instruction)

    @overload(symbol)
    def for_lanes(left, right):  # type: ignore[no-untyped-def]  # numba compares the signatures.
        is_lanes = isinstance(left, _Lanes) and left == right
        return (lambda left, right: apply(left, right)) if is_lanes else None


def _total(builder: Any, vector: Any) -> Any:
    for step in (4, 2, 1):
        partners = _pick(builder, vector, vector, [lane ^ step for lane in range(WIDTH)])
        vector = builder.fadd(vector, partners)
    return builder.extract_element(vector, _INT(0))


def _built_in(name: str) -> Callable[..., Any]:
    def call(builder: Any, *vectors: Any) -> Any:
        kind = vectors[0].type
        signature = ir.FunctionType(kind, [kind] * len(vectors))
        full_name = f"llvm.{name}.v{kind.count}f32"
        found = cgutils.get_or_insert_function(builder.module, signature, full_name)
        return builder.call(found, vectors)

    return call


def _if_at_most(builder: Any, a: Any, b: Any, value: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<=", a, b), value, value.type(None))


total = _of_one(_total, types.float32)
"""The sum of eight lanes, added pairwise."""
root = _of_one(_built_in("sqrt"))
multiply_add = _of_three(_built_in("fma"))
"""a * b + c, rounded once."""
if_at_most = _of_three(_if_at_most)
"""The third value where the first is at most the second, and 0 elsewhere."""
larger = _of_two(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
smaller = _of_two(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
