"""Turn the plain Python of this folder into machine code, with Numba."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.extending import register_jitable

P = ParamSpec("P")
R = TypeVar("R")

# `_nrt` is the one private name of Numba's that we use: see docs/architecture.md. It switches off
# the counting of references to arrays, which would triple the time of a row. Compiled code can then
# make no arrays, so it fills those that its caller provides.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on the first call, and keep the result on disk. Other threads run meanwhile."""
    # Numba would notice a change only in the function's own file, not in the files that it calls.
    function.__qualname__ += f"_{zlib.crc32(_SOURCES):x}"
    try:
        return cast(Callable[P, R], numba.njit(nogil=True, cache=True, **OPTIONS)(function))
    except RuntimeError:  # no folder is writable, so each process compiles for itself
        return cast(Callable[P, R], numba.njit(nogil=True, **OPTIONS)(function))


def inlined(function: Callable[P, R], **options: Any) -> Callable[P, R]:
    """Let compiled code call a function at no cost. For Python it stays as it is."""
    register_jitable(forceinline=True, **OPTIONS, **options)(function)
    return function


def vectorised(function: Callable[P, R]) -> Callable[P, R]:
    """Like `inlined`, and free to add in any order, so that several terms are added at once."""
    return inlined(function, fastmath={"reassoc", "contract"})


def one_of(functions: Sequence[Callable[..., float]]) -> Callable[..., float]:
    """A function that calls `functions[k]`, so that one compiled loop serves a whole table."""
    first = inlined(functions[0])
    if len(functions) == 1:
        return inlined(lambda k, *arguments: first(*arguments))
    rest = one_of(functions[1:])
    return inlined(lambda k, *arguments: rest(k - 1, *arguments) if k else first(*arguments))
