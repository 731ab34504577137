"""`lorelaw lsp`, which needs the extra of that name."""

import io
import sys
from typing import Any

import click

from lorelaw.agents.extras import require_extra
from lorelaw.cli import streams


class _Replies(io.BytesIO):
    """Standard output for pygls, which closes its stream on `exit` and only logs a write that fails."""

    def write(self, data: Any) -> int:
        with streams.writing():
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        return len(data)


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="The only transport. Some editors pass this flag.")
def lsp() -> int:
    """Serve an editor over stdin and stdout: errors while typing, verdicts on save, hover, completion and more."""
    require_extra("pygls", "lsp")
    from lorelaw.cli.lsp.features import server

    streams.require_input()
    server.start_io(stdout=_Replies())
    return server.exit_status
