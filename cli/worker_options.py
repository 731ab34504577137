"""What `director`, `harvest` and `showrunner` share: the worker's options, and a game master's client."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from lorelaw.agents.backstage.llm_worker import model_worker
from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.service import Service
from lorelaw.agents.service.roles import read_role
from lorelaw.agents.service.service import Reply
from lorelaw.cli import output
from lorelaw.cli.llm_options import endpoint_of, model_options
from lorelaw.cli.options import ascii_option, role_option
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io.data_dir import data_directory


def worker_command(name: str, work: Callable[[SessionClient, Worker], Reply], about: str) -> click.Command:
    """A command that runs `work` on a session, with the worker that its options name."""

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
        context_tokens: int | None,
        role: str | None,
        ascii_only: bool,
    ) -> int:
        with gm_client(name, session, role) as client:
            named = endpoint_of(endpoint, model, timeout, max_tokens, context_tokens) if command is None else None
            worker = model_worker(named) if named else _worker(command, timeout)
            return output.emit(work(client, worker), ascii_only=ascii_only)

    return run


@contextmanager
def gm_client(command: str, session: str, role: str | None) -> Iterator[SessionClient]:
    """A client of `session` that acts as the game master, if `role` may use `command`."""
    with Service(role=role) as service:
        read_role(service.role).require(command)
        yield SessionClient(service.acting_as("gm"), data_directory(), session)


def _worker(command: str | None, timeout: float) -> Worker:
    try:
        # A backslash in a Windows path is not an escape.
        words = shlex.split((command or "").replace("\\", "\\\\") if os.name == "nt" else command or "")
    except ValueError:
        raise LorelawError("INVALID_INPUT", "--worker has a quote that is not closed.", hint="Close it.") from None
    if not words:
        hint = "Give --endpoint URL and --model NAME, or --worker COMMAND. There is no default."
        raise LorelawError("INVALID_INPUT", "No worker is named.", hint=hint)
    return Worker(tuple(words), timeout)
