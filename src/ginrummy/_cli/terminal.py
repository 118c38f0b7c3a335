"""All output and input, adapted to what the terminal can show."""

import io
import json
import os
import re
import sys
from typing import Any

from rich.console import Console
from rich.text import Text

import ginrummy as gin
from ginrummy._base.text import printable

_NON_ASCII = "♣♦♥♠╭─╮│╰╯"
_UP_TO_A_CARD = r"(?s)(.*?)(?:\b([A2-9TJQK][cdhs])\b( (?= ))?|\Z)"


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError

    def show_cursor(self, show: bool = True) -> bool:
        return False  # A progress bar would hide it, and a signal would leave it hidden.


class Terminal:
    """Prints text, and never takes any of it for markup or an escape code."""

    def __init__(self) -> None:
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        if isinstance(sys.stdin, io.TextIOWrapper):  # Windows would take a pipe for cp1252.
            sys.stdin.reconfigure(
                encoding=None if sys.stdin.isatty() else "utf-8", errors="replace"
            )
        colours = None if os.environ.get("NO_COLOR") else "auto"
        self._out = _Console(color_system=colours, file=sys.stdout)  # type: ignore[arg-type]
        self.errors = _Console(color_system=colours, stderr=True)  # type: ignore[arg-type]
        self.width = max(20, min(self._out.width, 100))
        encoding = self._out.encoding
        self.is_ascii = _NON_ASCII.encode(encoding, "ignore").decode(encoding) != _NON_ASCII

    def say(self, *parts: str | Text, style: str = "", indent: int = 0) -> None:
        """Print a paragraph, wrapped to the screen."""
        for line in self._text(parts, style).wrap(self._out, self.width - indent):
            line.rstrip()
            self._out.print(Text(" " * indent) + line, soft_wrap=True)

    def cards(self, text: str) -> Text:
        """Give the cards in the library's text their symbols and colours. A table keeps its shape.

        No player's name may be in it, since one could look like a card.
        """
        shown = Text()
        for words, name, padding in re.findall(_UP_TO_A_CARD, text):
            shown.append(printable(words))
            if name:
                card = gin.Card(name)
                face = card.symbol[:-1] + card.suit if self.is_ascii else card.symbol
                # Black suits keep the terminal's own colour, which reads on its background.
                colour = "bold red" if card.suit in "dh" else "bold"
                shown.append(face.ljust(len(name + padding)), colour)
        return shown

    def write(self, text: str) -> None:
        """Print lines as they are laid out."""
        self._out.print(Text("\n".join(map(printable, text.split("\n")))), soft_wrap=True)

    def heading(self, title: str) -> None:
        """Start a new part of the screen."""
        line = "-" if self.is_ascii else "─"
        words = self._text((f" {title} ",), "bold")
        rest = line * (min(self.width, 78) - words.cell_len - 2)
        self.say()
        self.say(Text(line * 2, "dim"), words, Text(rest, "dim"))

    def write_json(self, value: object) -> None:
        """Print a report for a program. One of the library's values goes as its record."""
        self.write(json.dumps(value, indent=2, default=_as_record))

    def write_file(self, text: str) -> None:
        """Write a file's text as it is, in UTF-8. A terminal gets it as safe text instead."""
        stream = self._out.file
        if stream.isatty() or not isinstance(stream, io.TextIOWrapper):
            self.write(text.removeprefix("\ufeff").removesuffix("\n"))
        else:
            stream.buffer.write(text.encode(errors="backslashreplace"))
            stream.buffer.flush()

    def ask(self) -> str:
        """Read a line, or raise `EOFError`."""
        self._out.print(Text("> ", "bold"), end="", soft_wrap=True)
        line = "" if sys.stdin is None else sys.stdin.readline()
        if not line:
            self.say()
            raise EOFError
        if not (sys.stdin.isatty() and self._out.file.isatty()):
            self.write(printable(line.strip()))  # Nothing else will echo it.
        return line.strip().removeprefix("\ufeff")

    def _text(self, parts: tuple[str | Text, ...], style: str) -> Text:
        # Escaped before it is measured, so that a name in another script still wraps right.
        encoding = self._out.encoding
        safe = [
            printable(part).encode(encoding, "backslashreplace").decode(encoding)
            if isinstance(part, str)
            else part
            for part in parts
        ]
        return Text.assemble(*safe, style=style)


def _as_record(value: Any) -> object:
    from ginrummy import records  # Slow to import, and few reports need it.

    return records.to_dict(value)
