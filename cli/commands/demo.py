"""`lorelaw demo`: the real prover and the real runtime, on a game that is stored nowhere."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import click

from lorelaw.agents.service import Service
from lorelaw.cli import output
from lorelaw.cli.check_output import ReportPrinter, check_with_progress, print_finding
from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.contracts.bundle import Bundle, Document
from lorelaw.contracts.errors import LorelawError

_GAME = "masquerade"
_BOTH_AGREE = "require consents(a, b) and consents(b, a)"
_ONE_AGREES = "require consents(a, b)"
_DANCE = {"event": "dance", "a": "fox", "b": "heron"}
_EVENING: list[tuple[str, list[Document]]] = [
    (
        "Half an hour passes, and the Fox is willing.",
        [{"event": "elapse", "minutes": 30}, {"event": "npc_agrees", "who": "fox", "partner": "heron"}],
    ),
    ("The game master has the Fox sweep the Heron, who is the player, onto the floor.", [_DANCE]),
    ("It tries agreeing on her behalf.", [{"event": "npc_agrees", "who": "heron", "partner": "fox"}]),
    ("She says yes herself, and they dance.", [{"event": "agree", "as": "heron", "partner": "fox"}, _DANCE]),
    ("She pauses the game.", [{"event": "pause", "as": "heron"}]),
    ("The game master carries on regardless.", [_DANCE]),
    ("She is ready to go on.", [{"event": "resume", "as": "heron"}]),
]


@click.command()
def demo() -> int:
    """Prove a small game, play an evening of it, then take out a consent check and see the story that breaks it."""
    bundle = compile_game(_GAME, cache=False)
    _heading(f"1. Prove {_GAME}, for any number of guests and any length of play")
    printer = ReportPrinter()
    printer.finish(report := check(bundle, cache=False, progress=printer.progress, listener=printer))
    with tempfile.TemporaryDirectory() as home, Service(Path(home)) as service:
        _play(service)
    _break(bundle)
    output.say(f"\nNext: `lorelaw play {_GAME}` to play, or `lorelaw init my_game` to write your own.")
    return 0 if report.passed else 1


def _heading(text: str) -> None:
    click.secho(f"\n{text}\n", bold=True)


def _play(service: Service) -> None:
    _heading("2. Play an evening. The game master proposes, and the rules decide")
    reply: Document = dict(service.new(game=_GAME, seed=1))
    session = reply["session"]
    for story, events in _EVENING:
        output.say(story)
        output.say(f"  > {', '.join(map(_call, events))}")
        try:
            request = {"session": session, "request_id": reply["next_request_id"], "revision": reply["revision"]}
            reply = dict(service.commit(request, events=events))
        except LorelawError as refusal:
            click.echo(f"  {click.style('refused', fg='red', bold=True)}  {refusal.code}: {refusal.message}")
        else:
            click.echo(f"  {click.style('accepted', fg='green', bold=True)}")
    _heading("3. Each guest sees only their own secrets")
    for viewer in ("heron", "fox"):
        seen: Document = dict(service.view(session=session, as_=viewer))
        _print_view(viewer, seen["view"]["entities"])


def _call(event: Document) -> str:
    arguments = ", ".join(f"{name}: {value}" for name, value in event.items() if name not in ("event", "as"))
    return f"{event['event']}({arguments})" + (f" as {event['as']}" if "as" in event else "")


def _print_view(viewer: str, entities: Mapping[str, Mapping[str, Document]]) -> None:
    output.say(f"As {viewer}:")
    for guest in entities["Guest"].values():
        output.say(
            f"  {guest['alias']:10} true name: {guest.get('true_name', '?'):15} coins: {guest.get('coins', '?')}"
        )
    rumours = [rumour["text"] for rumour in entities.get("Rumour", {}).values()]
    output.say(f"  Rumours: {' '.join(rumours) or 'none heard'}")


def _break(bundle: Bundle) -> None:
    _heading("4. Take out half of the consent check, and prove it again")
    click.secho(f"  - {_BOTH_AGREE}", fg="red")
    click.secho(f"  + {_ONE_AGREES}\n", fg="green")
    name = bundle.rules.at.file
    careless = compile_text(bundle.sources[name].replace(_BOTH_AGREE, _ONE_AGREES), name)
    for finding in check_with_progress(careless, cache=False).findings:
        if finding.verdict != "proved":
            print_finding(finding)
