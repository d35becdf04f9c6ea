"""The decorators for compiled code.

Compiled code holds no GIL, counts no references and allocates nothing: Python hands it buffers.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from granapp.engine.runtime.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}


class _UnoptimisedLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _InnerCompiler(Compiler):
    """Stops at LLVM's intermediate code. numba would optimise a function and make machine code of
    it again at each level of callers; this way that happens once, in the kernel."""

    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx
        self.state.flags.no_compile = True
        self.state.library = _UnoptimisedLibrary(context.codegen(), function.__name__)
        result = super().compile_extra(function)
        handle = object().__sizeof__  # numba knows compiled code by a unique built-in function
        context.insert_user_function(handle, result.fndesc, [result.library])
        return result._replace(entry_point=handle)


def _widened(argument: Any) -> Any:
    plain = types.unliteral(argument)
    return types.int64 if isinstance(plain, types.Integer) and plain.signed else plain


def _compiled(function: Function, **options: Any) -> Any:
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    template_for = dispatcher.get_call_template
    # Otherwise numba compiles a function again for each constant and integer width it is given.
    dispatcher.get_call_template = lambda arguments, keywords: template_for(
        tuple(map(_widened, arguments)), keywords
    )
    return dispatcher


def kernel(function: Function, is_called_by_python: bool = True) -> Function:
    """A function that Python calls. It is compiled on first use, and cached on disk."""
    dispatcher = _compiled(function, nogil=True, no_cpython_wrapper=not is_called_by_python)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def inner(function: Function) -> Function:
    """A function that only compiled code may call. It compiles faster than a `kernel`."""
    # Unless told, numba would copy it into its callers if the first of them is `inline`.
    return _compiled(
        function, no_cpython_wrapper=True, pipeline_class=_InnerCompiler, forceinline=False
    )


def inline(function: Function) -> Function:
    """An `inner` function that is copied into its callers, for the hottest loops."""
    return _compiled(
        function, no_cpython_wrapper=True, pipeline_class=_InnerCompiler, forceinline=True
    )
