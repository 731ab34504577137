"""`lorelaw harvest`."""

import click

from lorelaw.agents.backstage import director as runs
from lorelaw.cli import output
from lorelaw.cli.options import ascii_option, role_option
from lorelaw.cli.worker_options import gm_client


@click.command()
@click.argument("session")
@click.argument("run")
@click.option("--wait", type=click.FloatRange(0, 86400), default=0, metavar="SECONDS", help="Wait so long for it.")
@role_option
@ascii_option
def harvest(session: str, run: str, wait: float, role: str | None, ascii_only: bool) -> int:
    """Land the events of a director's RUN as one ordinary turn. If it is not done, the `status` is `pending`."""
    with gm_client("harvest", session, role) as client:
        return output.emit(runs.harvest(client, run, wait), ascii_only=ascii_only)
