"""The terminal that `play` runs in."""

import io
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from lorelaw.agents.play.screen import Row
from lorelaw.cli.output import printable

_WIDEST = 100
_ONE_COLUMN = 12


class Terminal:
    """A `Screen` built on rich.

    Text from a game, a player or a model is wrapped in `Text`, so it is never read as markup.
    """

    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._console = Console(highlight=False, emoji=False, markup=False)
        self._console.width = min(self._console.width, _WIDEST)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8", errors="replace")
        self._column: int | None = None
        """How far the last line of an unfinished story reaches."""
        self._editor = None
        if self.interactive and find_spec("readline"):
            import readline  # Importing it gives `input` its editing keys and its history.

            self._editor = readline

    def story(self, text: str) -> None:
        self._console.print(Padding(_text(text), (1, 2), expand=False))

    def story_piece(self, text: str | None) -> None:
        if text is None:
            written, self._column = "\n\n", None
        else:
            # What is on the line already is wrapped again as a placeholder, so that the piece breaks at the margin.
            taken, margin = self._column or 0, "\n  "
            lines = _text("x" * taken + text).wrap(self._console, self._console.width - 4, overflow="fold")
            plain = [line.plain.rstrip() for line in lines]
            written = (margin if self._column is None else "") + margin.join(plain)[taken:]
            self._column = cell_len(plain[-1])
        self._console.file.write(written)
        self._console.file.flush()

    def facts(self, lines: Sequence[str]) -> None:
        table = Table.grid(padding=(0, 1))
        for line in lines:
            table.add_row(_text("  •", "cyan"), _text(line, "cyan"))
        if lines:
            self._console.print(table)

    def note(self, text: str) -> None:
        self._console.print(_text(text, "dim"))

    def warn(self, text: str) -> None:
        self._console.print(_text(text, "bold yellow"))

    def rule(self, title: str) -> None:
        self._console.rule(_text(title, "bold"), style="dim", align="left")

    def panel(self, title: str, lines: Sequence[str], footer: str) -> None:
        below = _text(footer) if footer else None
        body = _text("\n".join(lines))
        self._console.print(
            Panel(
                body,
                title=_text(title, "bold"),
                title_align="left",
                subtitle=below,
                subtitle_align="right",
                border_style="blue",
            )
        )

    def menu(self, rows: Sequence[Row]) -> None:
        if len(rows) > _ONE_COLUMN and (len(rows) > 2 * _ONE_COLUMN or not any(row.about for row in rows)):
            cells = [Text.assemble(_text(f"{row.key:>3} ", "bold green"), _text(row.name)) for row in rows]
            self._console.print(Columns(cells, column_first=True, padding=(0, 2)))
            return
        table = Table.grid(padding=(0, 2))
        for row in rows:
            table.add_row(_text(f"{row.key:>3}", "bold green"), _text(row.name), _text(row.about, "dim"))
        self._console.print(table)

    def clear(self) -> None:
        if self._console.is_terminal:
            self._console.clear()
            self._console.file.write("\x1b[3J")  # the scrollback
            self._console.file.flush()
        if self._editor:
            self._editor.clear_history()

    def read(self, prompt: str) -> str:
        try:
            line = input(printable(prompt))
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        except OSError:  # standard input is closed, or its terminal has gone
            print()
            raise EOFError from None
        if not self.interactive:
            print(printable(line))  # so that a script's output reads as a transcript
        return line.lstrip("\ufeff")

    def typed(self) -> str | None:
        # A script's next line answers the next prompt, and does not interrupt a wait.
        return (sys.stdin.readline() or None) if self.interactive and _has_input() else None


def _has_input() -> bool:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], 0)[0])


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text.replace("\r\n", "\n")), style)
