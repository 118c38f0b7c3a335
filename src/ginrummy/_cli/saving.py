"""The save file, which is replaced only while it holds what was last read or written."""

import contextlib
import json
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ginrummy as gin
from ginrummy import records
from ginrummy._base.extras import needs_extra
from ginrummy._cli.choices import class_of, find_rules_or_class
from ginrummy._json import at, files, saving

COWBOY_FORMAT = "ginrummy-cowboy"
_SECONDS_TO_WAIT = 30


class SaveFile:
    """Where play is kept. With no name, it keeps nothing."""

    def __init__(self, name: str | None) -> None:
        self.path = None if name is None else files.as_path(name)
        self._content = self._read()

    @property
    def exists(self) -> bool:
        """Whether there is something to resume."""
        return self._content is not None

    def load(self) -> Any:
        """Parse what it held."""
        return files.parse_json(self._content or b"")

    def store(self, write: Callable[[], str]) -> None:
        """Replace it, whole or not at all, with a text that ``write`` makes and reads back."""
        if self.path is None:
            return
        with at(f"{self.path} is left as it was"):
            text = write()
        with _locked(self.path):
            if self._read() != self._content:
                raise gin.RecordError(
                    f"{self.path} was changed by another program, and is left as it is, without "
                    "your last move. Run the command again to resume from it."
                )
            if text.encode() != self._content:
                saving.write_atomic(self.path, text, private=True)
            self._content = text.encode()

    def _read(self) -> bytes | None:
        if self.path is None or not self.path.exists():
            return None
        if not self.path.is_file():
            raise gin.RecordError(f"{self.path} is not a plain file. Name one to save in.")
        return files.read_bytes(self.path)


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Keep other commands from saving. Saving replaces the file, so the lock is one beside it."""
    with needs_extra("cli", "--save"):
        import filelock  # Slow to import, and only a save needs it.

    try:
        target = path.resolve()
        folder = target.parent.resolve(strict=True)  # filelock would make one that is missing.
        with filelock.FileLock(folder / f".{target.name[:60]}.lock", timeout=_SECONDS_TO_WAIT):
            yield
    except filelock.Timeout:
        raise gin.RecordError(
            f"can't save the last move: another program has locked {path}. "
            "Stop that one, and run the command again."
        ) from None
    except OSError as error:  # Name the user's file, not the lock.
        raise OSError(error.errno, error.strerror, str(path)) from error


def read_record(data: object, options: Namespace, kind: type | None = None) -> Any:
    """Read a record under the class of rules that ``--rules`` names."""
    return _read_under(find_rules_or_class(options.rules), data, kind, rescore=options.rescore)


def _read_under(given: Any, data: object, kind: type | None, *, rescore: bool) -> Any:
    try:
        return records.loads(json.dumps(data), kind, rules_class=class_of(given), rescore=rescore)
    except gin.RecordError as error:  # The caller names the file instead.
        message = str(error).removeprefix("can't load the record: ")
        raise gin.RecordError(message, **error.details) from None


def read_played(options: Namespace) -> tuple[Any, int]:
    """Read a command's file. Of a sitting, give the game and the number of hands in play."""
    path = files.as_path(options.file)
    with at(options.file):
        data = files.parse_json(files.read_bytes(path))
        if is_cowboy(data):
            raise gin.RecordError('Cowboy Gin keeps no old hands. Resume it with "play --cowboy".')
        given = find_rules_or_class(options.rules)
        found = _read_under(given, data, None, rescore=options.rescore)
    played, in_play = (found.game, found.hands) if isinstance(found, gin.Sitting) else (found, ())
    if type(given) is gin.RuleSet and given != getattr(played, "rules", given):
        raise gin.GinRummyError(
            f"{options.file} was played under other rules, and keeps its own. Leave out --rules."
        )
    return played, len(in_play)


def is_cowboy(data: object) -> bool:
    """Tell Cowboy Gin's save from a record."""
    return isinstance(data, dict) and data.get("format") == COWBOY_FORMAT
