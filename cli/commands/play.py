"""`lorelaw play`."""

from collections.abc import Mapping, Sequence
from functools import partial

import click

from lorelaw.agents.backstage.llm_worker import model_worker
from lorelaw.agents.host.llm_client import Model
from lorelaw.agents.play import setup
from lorelaw.agents.service import Service
from lorelaw.agents.service.roles import read_role
from lorelaw.agents.service.sessions.create import is_session
from lorelaw.cli.llm_options import endpoint_of, model_options
from lorelaw.cli.progress import ProgressLine
from lorelaw.cli.terminal import Terminal
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.io import files


@click.command()
@click.argument("subject", metavar="GAME|SESSION")
@click.option("--as", "seats", multiple=True, metavar="WHO", help="Who is at the keyboard, or gm. Give it for each.")
@click.option("--bots/--no-bots", default=None, help="Whether bots take the other seats.  [default: as the game says]")
@click.option("--new", "afresh", is_flag=True, help="Start afresh without asking.")
@click.option("--world", metavar="WORLD", help="A world's name, or a world file.")
@click.option("--mode", metavar="MODE", help="A way to play or a number of seats, from those that `worlds` lists.")
@click.option("--age", metavar="N", type=int, help="With a character card as GAME: that character's age.")
@click.option("--players", metavar="N", type=int, help="The number of players, counting bots.")
@click.option("--seed", metavar="N", type=int, help="The same seed gives the same opening and the same dice.")
@click.option("--language", metavar="LANGUAGE", help="The language of a new game, such as en or zh.")
@click.option("--input", "source", metavar="FILE", help="Further wishes, as `new` takes them.")
@click.option("--unproved", is_flag=True, help="Run rules that fail `check`.")
@model_options
@click.option("--backstage", is_flag=True, help="Have the model also direct offscreen events and audit the story.")
def play(
    subject: str,
    seats: Sequence[str],
    bots: bool | None,
    afresh: bool,
    source: str | None,
    endpoint: str | None,
    model: str | None,
    timeout: float,
    max_tokens: int,
    context_tokens: int | None,
    backstage: bool,
    **options: Json,
) -> None:
    """Play GAME in the terminal, or go on with SESSION. A character card, or a folder from `convert`, is a GAME too.

    With no model you choose from menus. With --endpoint and --model you say what you do in your own words.
    """
    named = endpoint_of(endpoint, model, timeout, max_tokens, context_tokens)
    if backstage and named is None:
        raise LorelawError("INVALID_INPUT", "--backstage needs a model.", hint="Add --endpoint URL and --model NAME.")
    given = {key: value for key, value in options.items() if value is not None and value is not False}
    with Service(progress=ProgressLine(in_pipe=True)) as service:
        if service.role != "host":
            raise read_role(service.role).forbidden("use `play`", hint="It is the table's host. Unset LORELAW_ROLE.")
        screen = Terminal()
        try:
            begin = partial(setup.begin, service, screen, subject, {**_wishes(source), **given})
            begun, again = begin(afresh=afresh), None if is_session(subject) else partial(begin, afresh=True)
            worker = model_worker(named) if named and backstage else None
            setup.play(service, screen, begun, seats, Model(named) if named else None, worker, bots=bots, again=again)
        except EOFError:
            return


def _wishes(source: str | None) -> Mapping[str, Json]:
    wishes = files.load(source, files.MAX_REQUEST_BYTES).value if source else {}
    if not isinstance(wishes, Mapping):
        raise LorelawError("INVALID_INPUT", "The wishes are not an object.", hint="See `lorelaw schema --format new`.")
    return wishes
