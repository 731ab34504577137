"""`lorelaw lsp`, which needs the extra of that name."""

import click

from lorelaw.agents.extras import require_extra


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="The only transport. Some editors pass this flag.")
def lsp() -> int:
    """Serve an editor over stdin and stdout: errors while typing, verdicts on save, hover, completion and more."""
    require_extra("pygls", "lsp")
    from lorelaw.cli.lsp.features import server

    server.start_io()
    return 0
