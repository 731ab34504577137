"""`screen`: finds secrets and leaked mechanics in narration before it is shown."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from lorelaw.agents.service.new_game.world_filter import wordings
from lorelaw.agents.service.replies.receipts import cast_of
from lorelaw.agents.service.secrets.guarded_text import Log, Secret, secrets_in, text_slots, texts_of
from lorelaw.agents.service.secrets.text_match import Prose, letters, plain, words
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.create import about_of
from lorelaw.contracts import ir, replies, requests
from lorelaw.contracts.errors import CODES
from lorelaw.contracts.ir_walk import descend
from lorelaw.contracts.world import About
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.visibility.views import PUBLIC, Sight

_COPIED = 16
"""The length from which a matching text counts as copied, and not as a common phrase."""
_PHRASE = 12
_WORD = re.compile(r"[A-Za-z0-9_]+|[^\W\x00-\x7f]+")
_CAPITALISED = re.compile("(?<![A-Za-z])[A-Z][a-z]{3,}")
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
        sights, prose = [live.sight(who) for who in readers], Prose(request.text)
        named = secrets_in(live.program, live.state, request.text)
        found = [
            *_secrets(live, sights, named, partial(call.session_cache.entries, live)),
            *_hidden_texts(live, sights, prose),
            *_not_introduced(live, about_of(call, live), prose),
            *_mechanics(live, request.text),
        ]
        whole = {place for _, place in found}
        # A name that appears in full has been judged already, even if a `reveal` made it known.
        whole |= {place_name(live.program, secret.slot.name, keys) for secret in named for keys in secret.places}
        found += [it for sight in sights for it in _parts_of_names(sight, request.text) if it[1] not in whole]
        # A secret is named by its place, so that this reply can go back to a narrator who must not learn it.
        findings: list[replies.Finding] = [
            {"kind": kind, "found": what, "hint": _HINTS[kind]} for kind, what in dict.fromkeys(found)
        ]
        return {**live.heading(), "for": list(readers), "clean": not findings, "findings": findings[:100]}


def _secrets(
    live: OpenSession, sights: Sequence[Sight], named: Sequence[Secret], log: Log
) -> Iterator[tuple[str, str]]:
    for secret in named:
        if not all(secret.known_to(sight, log) for sight in sights):
            yield "secret", secret.name(live.program)


def _hidden_texts(live: OpenSession, sights: Sequence[Sight], prose: Prose) -> Iterator[tuple[str, str]]:
    """Texts that are out of sight but not guarded, and that the narration copies in full."""
    copied: dict[str, list[tuple[str, Keys]]] = {}
    for slot in text_slots(live.program):
        for keys, text in texts_of(live.program, live.state, slot):
            if _is_distinctive(text) and prose.contains(text):
                copied.setdefault(letters(text), []).append((slot.name, keys))
    for places in copied.values():
        hidden = not all(any(sight.sees(*place) for place in places) for sight in sights)
        if hidden and not any(live.program.slots[slot].guarded for slot, _ in places):
            yield "hidden_text", place_name(live.program, *places[0])


def _is_distinctive(text: str) -> bool:
    """Whether a text is unlikely to be met by chance: it is long, a phrase of three words, or a full name."""
    size, parts = len(letters(text).encode()), len(text.split())
    return size >= _COPIED or (size >= _PHRASE and parts >= 3) or (text.istitle() and parts >= 2)


def _parts_of_names(sight: Sight, text: str) -> Iterator[tuple[str, str]]:
    """Parts of hidden names. A surname reveals as much as the whole name."""
    program, state, used = sight.program, sight.state, set(_CAPITALISED.findall(text))
    slots = text_slots(program)
    names = {slot.owner: slot.name for slot in reversed(slots) if slot.owner}
    places = [(slot, keys, value) for slot in slots for keys, value in texts_of(program, state, slot)]
    suspects = [
        (slot.name, keys, shared)
        for slot, keys, value in places
        if (shared := used.intersection(_CAPITALISED.findall(value)))
        if value.istitle() and (slot.guarded or slot.name == names.get(slot.owner or "") or " " in value.strip())
        if not sight.sees(slot.name, keys)
    ]
    seen = (value for slot, keys, value in places if suspects and sight.sees(slot.name, keys))
    known = {word for value in seen for word in words(value)}
    for name, keys, shared in suspects:
        if not known.issuperset(map(plain, shared)):
            yield "part_of_name", place_name(program, name, keys)


def _not_introduced(live: OpenSession, about: About, prose: Prose) -> Iterator[tuple[str, str]]:
    names = [wordings(name) for pool in about.names.values() for listed in pool.values() for name in listed]
    used = [(name, forms) for forms in names for name in forms if prose.contains(name)]
    slots = text_slots(live.program) if used else ()
    known = {letters(text) for slot in slots for _, text in texts_of(live.program, live.state, slot)}
    yield from (("not_introduced", name) for name, forms in used if known.isdisjoint(map(letters, forms)))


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
