"""Hands the kernel to Numba. Its objects become NumPy records, whose fields read the same."""

import functools
import hashlib
import importlib
import threading
import types
from collections.abc import Callable, Hashable
from typing import Any, cast

import attrs

from ginrummy._search.kernel.playing import play_out

numba: Any = importlib.import_module("numba")  # By name, as type checkers may run without it.
np: Any = importlib.import_module("numpy")

_dtypes: dict[type, Any] = {}
_loaded: list[Any] = []
_loading = threading.Lock()


def run(count: int, *arguments: Any) -> list[int]:
    """Return so many ends from the kernel. The first call compiles it, or reads the cache."""
    ends = np.zeros(count, np.int64)
    records = [(_kept if isinstance(one, Hashable) else _convert)(one) for one in arguments]
    with _loading:
        if not _loaded:
            _loaded.append(_load(tuple(map(numba.typeof, (ends, *records)))))
    _loaded[0](ends, *records)
    return cast("list[int]", ends.tolist())


def _convert(fields: Any) -> Any:
    """Make a record of an object, or an array of records of a list."""
    if not isinstance(fields, list):
        return _convert([fields])[0]
    cls, rows = type(fields[0]), [attrs.astuple(one, recurse=False) for one in fields]
    if cls not in _dtypes:
        kinds = ["f8" if "float" in str(field.type) else "i8" for field in attrs.fields(cls)]
        names, shapes = attrs.fields_dict(cls), map(np.shape, rows[0])
        _dtypes[cls] = np.dtype(list(zip(names, kinds, shapes, strict=True)))
    return np.array(rows, _dtypes[cls])


_kept = functools.lru_cache(maxsize=32)(_convert)  # The large tables never change.


def watching(on_compile: Callable[[], object]) -> Any:
    """Make a context in which the start of the first compilation calls a function."""
    once = functools.cache(on_compile)
    methods = {"on_start": lambda *_: once(), "on_end": lambda *_: None}
    listener = type("Listener", (numba.core.event.Listener,), methods)
    return numba.core.event.install_listener("numba:compile", listener())


def _load(signature: tuple[Any, ...]) -> Any:
    parts: list[object] = []
    kernel = _with_compiled_calls(play_out, {}, parts)
    # Numba's cache looks at one file alone, but it has an entry for each name.
    kernel.__qualname__ += hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
    try:
        return numba.njit(signature, nogil=True, cache=True)(kernel)
    except Exception:  # No folder can be written, or its files are damaged: any error may come.
        return numba.njit(signature, nogil=True)(kernel)


def _with_compiled_calls(function: Any, compiled: dict[Any, Any], parts: list[object]) -> Any:
    """Copy a function so that it calls compiled copies, and add all that it reads to ``parts``."""
    code, names = function.__code__, dict(function.__globals__)
    copy = types.FunctionType(code, names)
    compiled[function] = numba.njit(
        copy, no_cpython_wrapper=True, forceinline=True, error_model="numpy"
    )
    parts += code.co_code, code.co_consts, code.co_names
    for name in code.co_names:
        value = getattr(names.get(name), "__wrapped__", names.get(name))
        if not isinstance(value, types.FunctionType):
            parts.append(value)
            continue
        if value not in compiled:
            _with_compiled_calls(value, compiled, parts)
        names[name] = compiled[value]
    return copy


def _teach(method: str, instruction: Callable[[Any, Any], Any]) -> None:
    """Teach Numba a method of `int`, as one of the processor's instructions."""

    def typed(_: Any, mask: Any) -> Any:
        signature = numba.int64(numba.int64)
        return signature, lambda context, builder, _, values: instruction(builder, values[0])

    call = numba.extending.intrinsic(typed)
    numba.extending.overload_method(numba.types.Integer, method)(lambda n: lambda n: call(n))


_teach("bit_count", lambda builder, n: builder.ctpop(n))
_teach(
    "bit_length",
    lambda builder, n: builder.sub(n.type(64), builder.ctlz(n, numba.core.cgutils.false_bit)),
)
