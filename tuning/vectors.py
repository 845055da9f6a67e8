"""The sum that a network spends its time on. Numba alone would not keep it in registers."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload

from tuning.compiling import Array


def add_rows(total: Array, rows: Array, places: Array, amounts: Array, count: int) -> None:
    """Adds to `total` the rows at the first `count` places, each times its amount."""
    total += amounts[:count] @ rows[places[:count]]


@intrinsic  # type: ignore[untyped-decorator]
def _as_one_vector(
    _typing: Any, total: Any, rows: Any, places: Any, amounts: Any, _count: Any
) -> Any:
    """Compiled, it takes only fields of records, whose lengths are known."""
    (length,) = total.shape

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        total, rows, places, amounts = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:4], arguments[:4], strict=True)
        )
        vector = ir.VectorType(ir.FloatType(), length)
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), length), None)

        def load(array: Any, row: Any) -> Any:
            start = builder.gep(array, [builder.mul(row, row.type(length))])
            return builder.load(builder.bitcast(start, vector.as_pointer()), align=4)

        running = cgutils.alloca_once_value(builder, load(total, ir.IntType(64)(0)))
        with cgutils.for_range(builder, arguments[4]) as loop:
            row = load(rows, builder.load(builder.gep(places, [loop.index])))
            amount = builder.load(builder.gep(amounts, [loop.index]))
            amount = builder.insert_element(vector(None), amount, ir.IntType(32)(0))
            product = builder.fmul(
                row, builder.shuffle_vector(amount, amount, everywhere), flags=("fast",)
            )
            builder.store(builder.fadd(builder.load(running), product, flags=("fast",)), running)
        builder.store(builder.load(running), builder.bitcast(total, vector.as_pointer()), align=4)

    return numba.void(total, rows, places, amounts, numba.int64), generate


overload(add_rows, strict=False)(
    lambda total, rows, places, amounts, count: (
        lambda total, rows, places, amounts, count: _as_one_vector(
            total, rows, places, amounts, count
        )
    )
)
