"""`lorelaw serve`."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, urlsplit

import click

from lorelaw.agents.extras import require_extra
from lorelaw.agents.service import Service
from lorelaw.agents.service.new_game.own_setting import WORLD_FILE, is_card, is_converted
from lorelaw.agents.service.roles import read_role
from lorelaw.agents.service.sessions.create import is_session
from lorelaw.cli.llm_options import endpoint_of, model_options
from lorelaw.cli.progress import ProgressLine
from lorelaw.compiler.build import compile_game
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.runtime.io.data_dir import data_folder
from lorelaw.runtime.store.opening import open_store
from lorelaw.runtime.world_includes import load_world

_TOKEN_VARIABLE = "LORELAW_HOST_TOKEN"
_SHORT_TOKEN = 16


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME|SESSION]...")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets phones in.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 picks one.  [default: 8000]")
@click.option("--public-url", metavar="URL", help="The address that players' links have, such as a proxy's.")
@click.option("--world", "worlds", multiple=True, metavar="FILE", help="Offer a world file. Give it for each.")
@click.option("--unproved", is_flag=True, help="Run rules that fail `check`.")
@click.option("--database", metavar="URL", help="A PostgreSQL database.  [default: $LORELAW_DATABASE, or else SQLite]")
@model_options
@click.option(
    "--rate",
    type=click.FloatRange(0.01, 1e6),
    default=20,
    metavar="N",
    help="Requests a second for each token.  [default: 20]",
)
@click.option("--max-tables", type=click.IntRange(min=1), default=1000, metavar="N", help="[default: 1000]")
@click.option("--max-streams", type=click.IntRange(1, 10**6), default=5000, metavar="N", help="[default: 5000]")
@click.option("--log-requests", is_flag=True, help="Log each request's route, status and time.")
def serve(
    games: Sequence[str],
    host: str,
    port: int,
    public_url: str | None,
    worlds: Sequence[str],
    unproved: bool,
    database: str | None,
    endpoint: str | None,
    model: str | None,
    timeout: float,
    max_tokens: int,
    context_tokens: int | None,
    rate: float,
    max_tables: int,
    max_streams: int,
    log_requests: bool,
) -> None:
    """Serve tables that players join in a browser, and programs over HTTP or MCP.

    It offers the bundled games, and each GAME or SESSION that is named. The host's token is $LORELAW_HOST_TOKEN, or
    else one that is printed.
    """
    for module in ("fastapi", "uvicorn", "prometheus_client", "segno", "ifaddr", "mcp"):
        require_extra(module, "serve")
    from lorelaw.agents.server import run, tokens
    from lorelaw.agents.server.app import create_app
    from lorelaw.agents.server.settings import Settings

    named, chosen = endpoint_of(endpoint, model, timeout, max_tokens, context_tokens), _chosen_token()
    store = open_store(data_folder(), database)
    with Service(store=store) as service:
        if service.role != "host":
            raise read_role(service.role).forbidden("use `serve`", hint="It is the tables' host. Unset LORELAW_ROLE.")
        service.sessions()  # A store that cannot be opened is reported now.
        offered = dict(_offer(service, game, unproved=unproved) for game in games)
    for world in worlds:
        load_world(world)
    with run.listen(host, port) as listener:
        url, loopback = run.url_of(listener), run.is_loopback(listener)
        settings = Settings(
            host_token=chosen or tokens.new_token(),
            games=offered,
            worlds={Path(world).stem: os.path.abspath(world) for world in worlds},
            unproved=unproved,
            endpoint=named,
            public_url=_checked_url(public_url) if public_url else None if loopback else url,
            loopback=loopback,
            rate=rate,
            max_tables=max_tables,
            max_streams=max_streams,
        )
        app, base = create_app(settings, store=store), settings.public_url or url
        click.echo(f"Listening on {url}")
        if chosen:
            click.echo(f"Start a table at {base}/, with the token in ${_TOKEN_VARIABLE}.")
        else:
            click.echo(f"Host token: {settings.host_token}\nStart a table at {base}/#{quote(settings.host_token)}")
        if loopback and not public_url:
            click.echo("Only this computer can connect. To let phones on your network in, add --host 0.0.0.0.")
        if chosen and len(chosen) < _SHORT_TOKEN and not loopback:
            click.echo(f"warning: ${_TOKEN_VARIABLE} is short enough to be guessed.", err=True)
        run.serve(app, listener, log_requests=log_requests)


def _chosen_token() -> str:
    token = os.environ.get(_TOKEN_VARIABLE, "").strip()
    if not (token.isascii() and token.isprintable()):
        hint = "Use ASCII letters, digits and punctuation, or unset it to have a token made."
        raise LorelawError("INVALID_INPUT", f"${_TOKEN_VARIABLE} cannot be sent in an HTTP header.", hint=hint)
    return token


def _offer(service: Service, game: str, *, unproved: bool) -> tuple[str, str]:
    """The name that requests use for a game, and the game. Its faults are reported now, and not to a request."""
    if is_session(game):
        service.rules(game)
        return game, game
    if is_card(game):
        hint = "Run `lorelaw convert` on it with the character's --age, and give `serve` the folder that it writes."
        raise LorelawError("INVALID_INPUT", f"{printable(game)} is a card, which is not yet a world.", hint=hint)
    if is_converted(game):
        load_world(os.path.join(game, WORLD_FILE))
        return Path(game).resolve().name, os.path.abspath(game)
    if not unproved:
        from lorelaw.compiler.prover.api import proved_bundle

        progress = ProgressLine(in_pipe=True)
        try:
            proved_bundle(game, progress=progress)
        finally:
            progress("", 0, 0)
    return compile_game(game).rules.name, os.path.abspath(game) if os.path.exists(game) else game


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        message = f"`{printable(url)}` is not the address of a site."
        raise LorelawError(
            "INVALID_INPUT", message, path="--public-url", hint="Give one like https://example.org/play."
        )
    return url.rstrip("/")
