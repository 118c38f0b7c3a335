"""A lock between processes, which the operating system releases if its holder is killed."""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import ginrummy as gin

_SECONDS_TO_WAIT = 30.0
_SECONDS_BETWEEN_TRIES = 0.01


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep every other process out of its own ``locked`` block for this file.

    Saving replaces the file, so the lock is on an empty file beside it. That is removed
    afterwards. One that a killed process left is not locked, and is simply used again.
    """
    target = path.resolve()
    lock_file = target.with_name(f".{target.name[:60]}.lock")
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    while True:
        try:
            descriptor = os.open(lock_file, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError as error:  # Name the user's file, not ours.
            raise OSError(error.errno, error.strerror, str(path)) from error
        try:
            if _try_lock(descriptor) and _is_still_at(lock_file, descriptor):
                try:
                    yield
                finally:
                    _remove(lock_file)  # POSIX: only the holder may, or two could hold a lock.
                return
        finally:
            os.close(descriptor)
            if sys.platform == "win32":  # There, this succeeds only if nobody has it open.
                _remove(lock_file)
        if time.monotonic() > deadline:
            raise gin.RecordError(
                f"can't save the last move: another program has locked {path}. "
                "Stop that one, and run the command again."
            )
        time.sleep(_SECONDS_BETWEEN_TRIES)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a file system with no locks, where saving must still work.
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True


def _is_still_at(lock_file: Path, descriptor: int) -> bool:
    """Check that the last holder did not remove the file after we opened it."""
    try:
        return os.path.samestat(lock_file.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False


def _remove(lock_file: Path) -> None:
    with contextlib.suppress(OSError):
        lock_file.unlink()
