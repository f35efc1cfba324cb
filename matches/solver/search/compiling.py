"""How the solver's inner loops become machine code.

numba renews a function's cache only when that function's own file changes. So a file of compiled
code takes no logic and no constant from another of ours: what it needs arrives as arguments.

With NUMBA_DISABLE_JIT=1 nothing is compiled, and numba is not even loaded. The quick bots' process runs so.
"""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT") == "1"

if INTERPRETED:

    def trailing_zeros(bits: int, /) -> int:
        return int(bits & -bits).bit_length() - 1

else:
    import numba
    from numba.cpython.unsafe import numbers

    # One machine instruction, for compiled callers only.
    trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)


def compiled(function: Function) -> Function:
    """Compile on the first call, and keep the result on disk if there is anywhere to keep it."""
    if INTERPRETED:
        return function
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:
        # A read-only install with no writable home: each process compiles for itself.
        return cast(Function, numba.njit(function))


def inlined(function: Function) -> Function:
    """Compile into the body of every compiled caller."""
    return function if INTERPRETED else cast(Function, numba.njit(forceinline=True)(function))
