"""`lorelaw director`, `harvest` and `showrunner`."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from lorelaw.agents.backstage import director as runs
from lorelaw.agents.backstage.llm_worker import model_worker
from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.backstage.showrunner import audit
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.service import Service
from lorelaw.agents.service.roles import read_role
from lorelaw.agents.service.service import Reply
from lorelaw.cli import output
from lorelaw.cli.llm_options import endpoint_of, model_options
from lorelaw.cli.options import ascii_option, role_option
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io.data_dir import data_directory


def _with_a_worker(name: str, work: Callable[[SessionClient, Worker], Reply], about: str) -> click.Command:
    @click.command(name, help=about)
    @click.argument("session")
    @click.option(
        "--worker",
        "command",
        metavar="COMMAND",
        envvar="LORELAW_WORKER",
        show_envvar=True,
        help="In place of an endpoint: a command that reads its request on standard input and prints its answer.",
    )
    @model_options
    @role_option
    @ascii_option
    def run(
        session: str,
        command: str | None,
        endpoint: str | None,
        model: str | None,
        timeout: float,
        max_tokens: int,
        role: str | None,
        ascii_only: bool,
    ) -> int:
        with _client(name, session, role) as client:
            worker = _worker(command, endpoint, model, timeout, max_tokens)
            return output.emit(work(client, worker), ascii_only=ascii_only)

    return run


director = _with_a_worker(
    "director",
    runs.start,
    "Start a worker that proposes offscreen events, and return at once with its `run`. `harvest` lands them.",
)
showrunner = _with_a_worker(
    "showrunner", audit, "Have a worker audit drift, hooks, NPC autonomy and world motion, and wait for its findings."
)


@click.command()
@click.argument("session")
@click.argument("run")
@click.option("--wait", type=click.FloatRange(0, 86400), default=0, metavar="SECONDS", help="Wait so long for it.")
@role_option
@ascii_option
def harvest(session: str, run: str, wait: float, role: str | None, ascii_only: bool) -> int:
    """Land the events of a director's RUN as one ordinary turn. If it is not done, the `status` is `pending`."""
    with _client("harvest", session, role) as client:
        return output.emit(runs.harvest(client, run, wait), ascii_only=ascii_only)


@contextmanager
def _client(command: str, session: str, role: str | None) -> Iterator[SessionClient]:
    with Service(role=role) as service:
        read_role(service.role).require(command)
        yield SessionClient(service.acting_as("gm"), data_directory(), session)


def _worker(command: str | None, url: str | None, model: str | None, timeout: float, max_tokens: int) -> Worker:
    if command is None and (endpoint := endpoint_of(url, model, timeout, max_tokens)):
        return model_worker(endpoint)
    try:
        # A backslash in a Windows path is no escape.
        words = shlex.split((command or "").replace("\\", "\\\\") if os.name == "nt" else command or "")
    except ValueError:
        raise LorelawError("INVALID_INPUT", "--worker has a quote that is not closed.", hint="Close it.") from None
    if not words:
        hint = "Give --endpoint URL and --model NAME, or --worker COMMAND. There is no default."
        raise LorelawError("INVALID_INPUT", "No worker is named.", hint=hint)
    return Worker(tuple(words), timeout)
