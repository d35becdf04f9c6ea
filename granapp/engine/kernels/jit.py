"""The decorators for compiled code.

Compiled code holds no GIL, counts no references and allocates nothing: Python hands it buffers.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from numba import types

from granapp.engine.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}


def _widened(argument: Any) -> Any:
    plain = types.unliteral(argument)
    return types.int64 if isinstance(plain, types.Integer) and plain.signed else plain


def _compiled(function: Function, **options: bool) -> Any:
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    template_for = dispatcher.get_call_template
    # Otherwise numba compiles a function again for each constant and integer width it is given.
    dispatcher.get_call_template = lambda arguments, keywords: template_for(
        tuple(map(_widened, arguments)), keywords
    )
    return dispatcher


def kernel(function: Function) -> Function:
    """A function that Python calls. It is compiled on first use, and cached on disk."""
    dispatcher = _compiled(function, nogil=True)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def inner(function: Function) -> Function:
    """A function that only compiled code may call. It compiles faster than a `kernel`."""
    return _compiled(function, no_cpython_wrapper=True)


def inline(function: Function) -> Function:
    """An `inner` function that is copied into its callers, for the hottest loops."""
    return _compiled(function, no_cpython_wrapper=True, forceinline=True)
