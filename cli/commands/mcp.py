"""`lorelaw mcp`."""

import click

from lorelaw.agents.extras import require_extra
from lorelaw.agents.service import Service
from lorelaw.cli import streams
from lorelaw.cli.options import role_option
from lorelaw.runtime.io.data_dir import data_directory


@click.command()
@role_option
def mcp(role: str | None) -> None:
    """Serve the agents' commands as MCP tools, over standard input and output.

    The role bounds all that the client can do and see for as long as the server runs.
    """
    require_extra("mcp", "mcp")
    from lorelaw.agents.mcp.server import serve

    with Service(role=role) as service:
        streams.require_input()
        serve(service, data_directory(), streams.server_output())
