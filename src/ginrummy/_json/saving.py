"""Replaces a file whole or not at all."""

import contextlib
import errno
import os
import stat
from pathlib import Path


def write_atomic(path: Path, text: str, *, private: bool) -> None:
    """Replace a file in one step, through any symbolic link, and keep its permissions.

    A new file that is ``private`` can be read by its owner alone.
    """
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old is not None and not stat.S_ISREG(old.st_mode):
        path.write_bytes(text.encode())  # A pipe or a device must not be replaced.
        return
    if old is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target, mode = path.resolve(), 0o600 if private or old else 0o666
    draft = target.with_name(f".ginrummy-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if old is not None:
            for owner in (-1, old.st_gid), (old.st_uid, -1):  # Only root may give a file away.
                with contextlib.suppress(OSError, AttributeError):  # Windows has no chown.
                    os.chown(draft, *owner)
            draft.chmod(stat.S_IMODE(old.st_mode))
        draft.replace(target)
    except OSError as error:  # Name the caller's file, not the temporary one.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
