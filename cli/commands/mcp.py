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

    streams.require_input()
    with Service(role=role) as service:
        try:
            serve(service, data_directory())
        except ExceptionGroup as problems:  # A tool's failure is a reply, so an OSError here is the transport's.
            failure: Exception = problems
            while isinstance(failure, ExceptionGroup):
                failure = (failure.subgroup(OSError) or failure).exceptions[0]
            if isinstance(failure, OSError):
                streams.output_failed(failure)
            raise
