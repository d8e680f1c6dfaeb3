"""Optimises all kernels together, once.

Numba optimises and generates code for every function with all its callees linked in, so a kernel
six calls deep is compiled six times. That made the first start several times as slow.
"""

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any

from llvmlite import binding, ir
from numba.core import codegen, compiler, event, types

# Numba's passes for closures, `with`, arrays, reference counts and literal types, none of which
# kernels have.
_IDLE_PASSES = {
    "with_lifting",
    "inline_closure_likes",
    "inline_overloads",
    "nopython_rewrites",
    "ir_legalization",
    "make_function_op_code_to_jit_function",
    "inline_inlinables",
    "rewrite_semantic_constants",
    "dead_branch_prune",
    "find_literally",
    "literal_unroll",
    "LiteralPropagation",
}


class _Part(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Holds a kernel as it was lowered. It can be linked, but not called from Python."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def add_ir_module(self, module: Any) -> None:
        # Merging every kernel would make one huge function, which is slow to optimise. The mark is
        # set before parsing, as llvmlite 0.45 would put it on the return value afterwards.
        for function in module.functions:
            is_kernel = "gustlab" in function.name and not function.is_declaration
            if is_kernel and "alwaysinline" not in function.attributes:
                function.attributes.add("noinline")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


class _Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
    """An entry point with everything that it calls."""

    def finalize(self) -> None:
        module = self._final_module
        exported = {function.name for function in module.functions if not function.is_declaration}
        libraries = list(self._linking_libraries)
        for library in libraries:
            libraries += [found for found in library._linking_libraries if found not in libraries]
        if libraries:
            module.link_in(_merged(list(dict.fromkeys(libraries))))
        for function in module.functions:
            if not function.is_declaration and function.name not in exported:
                function.linkage = binding.Linkage.internal
        # The loops are short, and what gains from vectors is written with them.
        passes, builder = self._codegen._module_pass_manager(opt=2, loop_vectorize=False)
        passes.run(module, builder)
        self._finalize_final_module()


def _merged(libraries: list[Any]) -> Any:
    """By halves, since each link reads through all that the module already holds."""
    if half := len(libraries) // 2:
        module = _merged(libraries[:half])
        module.link_in(_merged(libraries[half:]))
        return module
    [library] = libraries
    is_part = isinstance(library, _Part)
    module = (library._final_module if is_part else library._get_module_for_linking()).clone()
    for function in module.functions:
        # The linker would drop such a function if its callers were in the other half.
        if function.linkage == binding.Linkage.linkonce_odr:
            function.linkage = binding.Linkage.weak_odr
    return module


class PartCompiler(compiler.Compiler):  # type: ignore[misc]
    library_class: type = _Part

    def __init__(self, typing: Any, target: Any, _library: Any, *rest: Any) -> None:
        library = self.library_class(target.codegen(), "gustlab")
        library.enable_object_caching()
        super().__init__(typing, target, library, *rest)

    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0].name() not in _IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]


class WholeCompiler(PartCompiler):
    library_class = _Whole

    def compile_extra(self, function: Any) -> Any:
        with _without_repeated_work():
            return super().compile_extra(function)


@contextmanager
def _without_repeated_work() -> Iterator[None]:
    """Numba would look up `float * float` and the size of a type at each use, and time each call
    of LLVM. Python would search their trees for garbage."""

    def replace(owner: Any, name: str, function: Callable[..., Any]) -> None:
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, function)

    def remember(owner: Any, name: str, key_of: Callable[..., Hashable]) -> None:
        look_up, known = getattr(owner, name), dict[Hashable, Any]()

        def remembering(*arguments: Any) -> Any:
            key = key_of(*arguments)
            if key not in known:
                known[key] = look_up(*arguments)
            return known[key]

        replace(owner, name, remembering)

    with ExitStack() as undo:
        remember(
            types.BaseFunction,
            "get_call_type",
            lambda function, _, kinds, named: (function, tuple(kinds), tuple(dict(named).items())),
        )
        remember(ir.Type, "get_abi_size", lambda kind, *_: str(kind))
        broadcast = event.broadcast
        replace(event, "broadcast", lambda sent: sent.kind != "numba:llvm_lock" and broadcast(sent))
        if gc.isenabled():
            undo.callback(gc.enable)
            gc.disable()
        yield
