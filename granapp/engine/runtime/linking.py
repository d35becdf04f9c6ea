"""Large parts of the growing loop, which are compiled apart and called by their address.

Kernels that share such a part do not each compile it, and two processes can divide the work: one
takes the parts from the front and one from the back, and each finds the other's in the cache.
"""

import bisect
import ctypes
import inspect
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from granapp.engine.runtime.jit import Function, kernel
from granapp.engine.runtime.struct import compiled_type


def compile_as_annotated(function: Any) -> None:
    """Compile or load a kernel that takes no arrays, without calling it."""
    function.compile(_signature(function).args)


def _signature(function: Any) -> Any:
    *parameters, result = map(compiled_type, function.__annotations__.values())
    return result(*parameters)


class Part:
    def __init__(self, function: Any) -> None:
        self.kernel: Any = kernel(function, is_called_by_python=False)
        self.signature = _signature(function)
        self.symbol = f"{function.__module__}.{function.__name__}"
        self._address = ctypes.c_void_p()
        binding.add_symbol(self.symbol, ctypes.addressof(self._address))

    def link(self) -> None:
        if not self._address:
            self.kernel.compile(self.signature)
            (compiled,) = self.kernel.overloads.values()
            name = compiled.fndesc.llvm_func_name
            self._address.value = compiled.library.get_pointer_to_function(name)

    def generate_call(self, context: Any, builder: Any, signature: Any, args: Any) -> Any:
        convention, module = context.call_conv, builder.module
        result, parameters = self.signature.return_type, self.signature.args
        if self.symbol not in module.globals:
            function_type = convention.get_function_type(result, parameters)
            ir.GlobalVariable(module, function_type.as_pointer(), self.symbol)
        function = builder.load(module.globals[self.symbol])
        casts = zip(args, signature.args, parameters, strict=True)
        args = [context.cast(builder, *each) for each in casts]
        status, value = convention.call_function(builder, function, result, parameters, args)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value


PARTS: list[Part] = []  # of the modules that have been imported


def linked(function: Function) -> Function:
    """A part. Only compiled code may call it, and only after `link_parts`."""
    part = Part(function)
    bisect.insort(PARTS, part, key=lambda each: each.symbol)

    def typer(*_: Any) -> Any:
        return part.signature.return_type

    typer.pysig = inspect.signature(function)  # type: ignore[attr-defined]
    type_callable(function)(lambda context: typer)
    lower_builtin(function, types.VarArg(types.Any))(part.generate_call)
    return function


def link_parts(from_the_back: bool = False) -> None:
    for part in reversed(PARTS) if from_the_back else PARTS:
        part.link()
