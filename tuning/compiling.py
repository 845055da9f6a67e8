"""What it takes for Numba to compile the simulators, and the bots' own functions with them."""

from collections.abc import Callable, Sequence
from inspect import isfunction
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, overload, overload_method, register_jitable

Record = Any
"""One element of a structured array. Numba passes it by address, and allocates nothing for it."""
Array = Any
whole: Callable[[int], int] = np.int64  # type: ignore[assignment]
flag: Callable[[bool], bool] = np.bool_  # type: ignore[assignment]
"""For a constant argument. Numba would otherwise compile the function again for that value."""
_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    jit = numba.njit(nogil=True, fastmath=True, error_model="numpy", no_cfunc_wrapper=True)
    return cast(_Function, jit(function))


def inner(function: _Function) -> _Function:
    """For one that only compiled code calls. It compiles sooner, and Python can still run it."""
    register_jitable(fastmath=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    return function


def share(*modules: ModuleType) -> None:
    """Let compiled code call the functions of these modules."""
    for module in modules:
        for value in vars(module).values():
            if isfunction(value) and value.__module__ == module.__name__:
                inner(value)


def records(kind: np.dtype[Any], count: int = 1) -> Array:
    return np.zeros(count, kind).view(np.recarray)


def store(row: Array, start: int, numbers: Sequence[int]) -> int:
    """Write a tuple into an array, and say where it ends."""
    row[start : start + len(numbers)] = numbers
    return start + len(numbers)


def _as_integers(_typing: Any, numbers: Any) -> Any:
    """A tuple that mixes flags and numbers cannot be looped over."""
    result = numba.types.UniTuple(numba.int64, len(numbers))

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        values = [
            context.cast(builder, builder.extract_value(arguments[0], index), kind, numba.int64)
            for index, kind in enumerate(numbers)
        ]
        return context.make_tuple(builder, result, values)

    return result(numbers), generate


def _ones(_typing: Any, _number: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


integers, _count_ones = intrinsic(_as_integers), intrinsic(_ones)


@overload(store)  # type: ignore[untyped-decorator]
def _store(row: Array, start: int, numbers: Sequence[int]) -> Callable[..., int]:
    def write(row: Array, start: int, numbers: Sequence[int]) -> int:
        for index, number in enumerate(integers(numbers)):
            row[start + index] = number
        return start + len(numbers)

    return write


overload_method(numba.types.Integer, "bit_count")(lambda number: lambda number: _count_ones(number))
