"""Plays a game through the command line, and writes down the story and what each participant saw of it.

Sessions are started with `--unproved`, which waits for no proof and tests every claim as play goes.
"""

import json
import os
import shutil
from unittest import mock

from lorelaw import compile_game
from tests.agents.service.support import event, lorelaw, ok
from tests.agents.service.test_docs import EXCHANGE, abridges, blocks

__all__ = ["ORDINARY_REQUEST_BYTES", "Playthrough", "assert_manual", "event", "lorelaw", "ok", "random_play"]

ORDINARY_REQUEST_BYTES = 300


class Playthrough:
    """One session, played as its host. `wishes` are the fields of the `new` request."""

    def __init__(self, game, seed=1, **wishes):
        self.game = game
        self.started = ok("new", game, "--unproved", body={"seed": seed, **wishes})
        self.session = self.started["session"]
        self.latest = self.started
        self.played = set()
        self.ordinary_requests = []
        self._lines = _opening(self.started["opening"])

    def turn(self, summary, *events, role=None, ordinary=True, **envelope):
        """Plays one turn, and gives the reply. A set piece, whose request may be long, is not `ordinary`."""
        request = self._request(events, envelope | ({} if role else {"summary": summary}))
        self.latest = reply = ok("commit", body=request, role=role)
        if ordinary:
            self.ordinary_requests.append(request)
        (turn,) = reply["turns"]
        self.played.update(sent["event"] for sent in events)
        self.played.update(turn.get("fired", ()))
        self._write(f"[{reply['footer']}] {summary}", events, envelope)
        self._lines += [f"    rolled {roll['rule']}.{roll['roll']}: {roll['result']}" for roll in turn.get("rolls", ())]
        self._lines += [f"    fired {name}" for name in dict.fromkeys(turn.get("fired", ()))]
        self._lines += [f"    | {line}" for line in reply.get("receipt", ())]
        return reply

    def refused(self, code, summary, *events, role=None, **envelope):
        """Sends a turn that must be refused with `code`, and gives the error."""
        reply = lorelaw("commit", body=self._request(events, envelope), role=role)
        assert reply.code == code, reply.error or f"accepted: {summary}"
        self._write(f"[refused] {summary}", events, envelope)
        self._lines.append(f"    {code}: {reply.error['message']}")
        return reply.error

    def note(self, heading):
        self._lines += ["", f"== {heading} =="]

    def show_status(self, *viewers):
        """Writes into the transcript what `status` tells each viewer at this point."""
        for who in viewers:
            status = self.ask("status", "--as", who)
            self._lines += ["", f"Status of {who} [{status['footer']}]", *(f"    {line}" for line in status["lines"])]

    def ask(self, command, *words, **options):
        return ok(command, self.session, *words, **options)

    def view(self, who="gm"):
        return self.ask("view", "--as", who)["view"]

    def find(self, kind, **fields):
        """The id of the one entity with these fields, for those whose id the engine drew."""
        (found,) = (name for name, entity in self.view()["entities"][kind].items() if fields.items() <= entity.items())
        return found

    def transcript(self):
        return "\n".join(self._lines)

    def readable_view(self, who):
        """The whole of a participant's view, one entity or state to a line, without fields that are empty."""
        view = self.view(who)
        entities = (
            f"{kind} {name}: {_pairs({key: value for key, value in fields.items() if value not in ('', None)})}"
            for kind, members in view["entities"].items()
            for name, fields in members.items()
        )
        return "\n".join([*entities, *(f"{name} = {_shown(value)}" for name, value in view["state"].items())])

    def unused_packs(self):
        """The game's packs of which no event or reaction has been played."""
        rules = compile_game(self.game).rules
        used = {rule.at.file for rule in (*rules.events, *rules.reactions) if rule.name in self.played}
        return sorted(set(rules.packs) - used)

    def assert_complete(self, turns=40):
        """The story is long enough, uses every pack, keeps its ordinary requests short, and replays."""
        assert self.latest["turn"] >= turns
        assert self.unused_packs() == []
        assert [request for request in self.ordinary_requests if _size(request) >= ORDINARY_REQUEST_BYTES] == []
        assert len(self.ordinary_requests) >= 0.8 * self.latest["turn"], "most turns must be ordinary"
        assert self.ask("replay")["matches"]

    def _request(self, events, fields):
        revision = self.latest["revision"]
        lead = {"session": self.session, "request_id": f"r{revision + 1}", "revision": revision}
        return {**lead, **fields, "events": list(events)}

    def _write(self, heading, events, envelope):
        self._lines += ["", heading + (f" ({_pairs(envelope)})" if envelope else "")]
        for sent in events:
            arguments = {key: value for key, value in sent.items() if key not in ("event", "as")}
            self._lines.append(
                f"    {sent.get('as', '') + ': ' if 'as' in sent else ''}{sent['event']}({_pairs(arguments)})"
            )


def random_play(game, *, runs=3, turns=50, seed=1, world=None, skip=()):
    """Plays seeded random turns, asserts that they break no claim, and gives the report of `simulate`."""
    chosen = [*(["--world", world] if world else []), *(word for name in skip for word in ("--skip", name))]
    report = lorelaw("simulate", game, "--runs", runs, "--turns", turns, "--seed", seed, *chosen, "--json")
    assert report.error is None, report.data["broken"] if report.data else report.error
    assert report.data["turns"] >= runs * turns / 2, "random play ran out of moves"
    return report.data


def assert_manual(game, folder):
    """The session on the game's page answers as shown, in a data directory under `folder` with no other session."""
    fresh = shutil.copytree(os.environ["LORELAW_HOME"], folder / "home", ignore=shutil.ignore_patterns("*.db*"))
    session = "".join(blocks(f"games/{game}.md", "console"))
    exchanges = EXCHANGE.findall(session.replace("lorelaw new ", "lorelaw new --unproved "))
    assert len(exchanges) == session.count("$ lorelaw") > 0
    with mock.patch.dict(os.environ, LORELAW_HOME=str(fresh)):
        for words, body, shown in exchanges:
            reply = lorelaw(*words.split(), body=body.encode() or None)
            assert abridges(json.loads(shown), json.loads(reply.text)), f"{words}: {reply.text}"


def _opening(opening):
    return [
        opening.get("text", f"World: {opening['world']}"),
        *(f"  - {choice}" for choice in opening.get("choices", ())),
    ]


def _size(request):
    return len(json.dumps(request, ensure_ascii=False, separators=(",", ":")).encode())


def _pairs(fields):
    return ", ".join(f"{key}: {_shown(value)}" for key, value in fields.items())


def _shown(value):
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return value if isinstance(value, str) and value.isidentifier() else json.dumps(value, ensure_ascii=False)
