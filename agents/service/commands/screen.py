"""`screen`: finds secrets and leaked mechanics in narration before it is shown."""

import re
from collections.abc import Iterator
from functools import partial

from lorelaw.agents.service.new_game.world_filter import wordings
from lorelaw.agents.service.replies.receipts import cast_of
from lorelaw.agents.service.secrets.background import background
from lorelaw.agents.service.secrets.guarded_text import text_slots, texts_of
from lorelaw.agents.service.secrets.narration import leaks_in
from lorelaw.agents.service.secrets.quotation import quotes_whole
from lorelaw.agents.service.secrets.reading import Reading
from lorelaw.agents.service.secrets.wording import spelling, wording
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.create import about_of
from lorelaw.contracts import ir, replies, requests
from lorelaw.contracts.errors import CODES
from lorelaw.contracts.ir_walk import descend
from lorelaw.contracts.world import About
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import PUBLIC

_WORD = re.compile(r"[A-Za-z0-9_]+|[^\W\x00-\x7f]+")
_CODE = re.compile(r'`[^`\n]{1,200}`|"\w{1,100}":|\b\w{1,100}(?: ?=|\.[a-z_]\w*|\([\w, ]{0,200}\))')
_PROTOCOL = ("request_id", "next_request_id", "replaces_turn", "encoding_check", "left_out", "beside_events")
_HINTS = {
    "secret": "Leave it out: this audience has not learnt it.",
    "hidden_text": "Leave it out, or show only what could be noticed.",
    "part_of_name": "Leave it out: this audience has not learnt that name.",
    "not_introduced": "Introduce this person with an event first, or do not name them.",
    "id": "Use the name that the story uses.",
    "code": "Tell it as something that happens in the story.",
    "field": "Tell it as something that happens in the story.",
}


def screen(call: RequestContext, request: requests.Screen) -> replies.ScreenReply:
    with call.session(request.session) as live:
        readers = [call.reader(live, request.who)] if request.who else cast_of(live) or [PUBLIC]
        log, about = partial(call.session_cache.entries, live), about_of(call, live)
        readings = [
            Reading(live.sight(who), log, own_words=request.known, background=partial(background, call, live, who))
            for who in readers
        ]
        found = [
            *(leak for reading in readings for leak in leaks_in(request.text, reading)),
            *_not_introduced(live, about, request.text, request.known),
            *_mechanics(live, request.text),
        ]
        # A secret is named by its place, so that this reply can go back to a narrator who must not learn it.
        findings: list[replies.Finding] = [
            {"kind": kind, "found": what, "hint": _HINTS[kind]} for kind, what in dict.fromkeys(found)
        ]
        return {**live.heading(), "for": list(readers), "clean": not findings, "findings": findings[:100]}


def _not_introduced(live: OpenSession, about: About, text: str, known: str) -> Iterator[tuple[str, str]]:
    names = [wordings(name) for pool in about.names.values() for listed in pool.values() for name in listed]
    own, theirs = wording(text), wording(known)
    used = [
        (name, forms)
        for forms in names
        for name in forms
        if spelling(name) in own.spelling
        and quotes_whole(wording(name), own)
        and not quotes_whole(wording(name), theirs)
    ]
    slots = text_slots(live.program) if used else ()
    held = {spelling(text) for slot in slots for _, text in texts_of(live.program, live.state, slot)}
    yield from (("not_introduced", name) for name, forms in used if held.isdisjoint(map(spelling, forms)))


def _mechanics(live: OpenSession, text: str) -> Iterator[tuple[str, str]]:
    """Ids, error codes and names from the rules. One that is also an ordinary word counts only if written as code."""
    program = live.program
    vocabulary = dict(program.once(_vocabulary, program.rules))
    vocabulary |= {entity: "id" for kind in program.kinds for entity in live.state.ids(kind)}
    as_code = {word for span in _CODE.findall(text) for word in _WORD.findall(span)}
    for word in _WORD.findall(text):
        kind = vocabulary.get(word)
        if kind and (kind == "code" or word in as_code or re.search("_|[A-Za-z][0-9]", word)):
            yield kind, word


def _vocabulary(program: Program, rules: ir.Rules) -> dict[str, str]:
    params = [param.name for event in rules.events for param in event.params]
    slots = [name.rpartition(".")[2] for name in program.slots]
    named = [*slots, *program.events, *params, *program.envelope, *(reaction.name for reaction in rules.reactions)]
    members = [member for enum in rules.enums for member in enum.members]
    codes = [node.code for node in descend((*rules.events, *rules.hooks)) if isinstance(node, ir.Require)]
    return dict.fromkeys([*named, *members, *_PROTOCOL], "field") | dict.fromkeys([*codes, *CODES], "code")
