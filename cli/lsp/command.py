"""`lorelaw lsp`, which needs the extra of that name."""

from importlib.util import find_spec

import click

from lorelaw.contracts.errors import LorelawError


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="The only transport. Some editors pass this flag.")
def lsp() -> int:
    """Serve an editor over stdin and stdout: errors while typing, verdicts on save, hover, completion and more."""
    if find_spec("pygls") is None:
        hint = 'Install it with `pip install "lorelaw[lsp]"`.'
        raise LorelawError("INVALID_INPUT", "The language server needs pygls, which is not installed.", hint=hint)
    from lorelaw.cli.lsp.features import server

    server.start_io()
    return 0
