"""Warnings that point at the user's own line, and that a loader can turn off."""

import contextlib
import contextvars
import inspect
import warnings
from collections.abc import Iterator

_QUIET = contextvars.ContextVar("quiet", default=False)


def is_quiet() -> bool:
    """Say whether this is inside `quietly`."""
    return _QUIET.get()


def warn(message: str) -> None:
    """Give a `UserWarning`, unless this is inside `quietly`."""
    if is_quiet():
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in ("ginrummy", "attr"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Silence the library's warnings. Unlike `warnings.catch_warnings`, this is thread-safe."""
    token = _QUIET.set(True)
    try:
        yield
    finally:
        _QUIET.reset(token)
