"""What a lean context offers a game master: unused names, twists, a time skip, and a count of unsaved turns."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

import msgspec

from lorelaw.agents.i18n.translator import fill
from lorelaw.agents.service.replies.notices import Shown
from lorelaw.agents.service.sessions.cache import Data, OpenSession, SessionCache
from lorelaw.agents.service.sessions.host_settings import HostSettings
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.type_formats import signature_type
from lorelaw.runtime.dice import Choice, Draw, SeededDice
from lorelaw.runtime.proposals import is_required

_T = TypeVar("_T")

TURNS_PER_DRAW = 10
"""New twists are drawn after this many turns."""

_TWISTS = 3
_NAMES_PER_GENDER = 2
_MOST_GENDERS = 4
_LONGEST_NAME = 60
_SEARCHED_FOR_A_SAVE = 32


class _Pools(msgspec.Struct):
    """The part of a world's `about` that holds names: by pool, then by gender, each a text or texts by language."""

    names: dict[str, dict[str, list[str | dict[str, str]]]] = {}


def unused_names(session_cache: SessionCache, live: OpenSession, language: str) -> dict[str, list[str]]:
    """By gender, a few names from the world's pools that no text field holds."""
    about = live.unstored_about or (session_cache.store.blob(live.session.about) if live.session.about else b"{}")
    by_gender: dict[str, list[dict[str, str]]] = {}
    for pool in msgspec.json.decode(about, type=_Pools).names.values():
        for gender, names in pool.items():
            by_gender.setdefault(gender, []).extend({"": it} if isinstance(it, str) else it for it in names)
    fields = [slot.name for slot in live.program.rules.slots if slot.owner and slot.type == ir.TEXT and by_gender]
    taken = {text for slot in fields for text in live.state.rows(slot).values()}
    found = {}
    for gender, wordings in islice(by_gender.items(), _MOST_GENDERS):
        free = (it for it in _drawn(live, f"names {gender}", wordings, len(wordings)) if taken.isdisjoint(it.values()))
        spelt = (it.get(language) or next(iter(it.values())) for it in free)
        found[gender] = list(islice((name for name in spelt if len(name) <= _LONGEST_NAME), _NAMES_PER_GENDER))
    return {gender: names for gender, names in found.items() if names}


def twists(live: OpenSession, settings: HostSettings, shown: Iterable[Shown]) -> list[str]:
    """A few of the twists that fit the state, each about one line of its notice. They do not use up the game's dice."""
    notices = {it.notice.name: it for it in shown}
    fitting = [(about, text) for about, text in settings.twists if about is None or about in notices]
    draw, found = f"twists {live.session.turn // TURNS_PER_DRAW}", []
    for about, text in _drawn(live, draw, fitting, _TWISTS):
        holes: dict[str, str] = {}
        if about:
            (binding,) = _drawn(live, f"{draw} {text}", list(notices[about].lines), 1)
            holes = {param.name: str(key) for param, key in zip(notices[about].notice.params, binding, strict=True)}
        found.append(fill(text, holes))
    return found


def time_skip(live: OpenSession, settings: HostSettings) -> Data:
    """A turn that lets time pass. An argument that the game master must supply shows its type in angle brackets."""
    program = live.program

    def completed(given: Data, params: Iterable[ir.Param]) -> Data:
        missing = (it for it in params if given.get(it.name) is None and (is_required(it) or it.name in given))
        return given | {it.name: f"<{'new ' * it.new}{signature_type(program, plain(it.type))}>" for it in missing}

    if not settings.skip:
        return {}
    events = [completed(it, program.events[it["event"]].params) for it in settings.skip.get("events", ())]
    beside = {key: value for key, value in settings.skip.items() if key != "events"}
    return completed(beside, program.envelope.values()) | {"events": events}


def unsaved_turns(session_cache: SessionCache, live: OpenSession) -> int:
    """How many of the session's turns no save holds. Far from any save, it counts from the latest one's turn."""
    session = live.session
    saves = [save.session for save in session_cache.store.family_saves(session.family).values()]
    own = max((it for it in saves if it.id == session.id), key=lambda it: it.revision, default=None)
    if not saves or not session.head:
        return session.turn
    heads = {it.head for it in saves}
    for number, entry in islice(session_cache.store.history(session.head), _SEARCHED_FOR_A_SAVE):
        # An entry that is older than the session's own save, and is still in the story, was in the story then.
        if number in heads or (own and number <= own.head):
            return session.turn - entry.turn
    last = own or next((it for it in reversed(saves) if it.id == session.forked_from), None)
    return session.turn - (last.turn if last and last.turn <= session.turn else 0)


def _drawn(live: OpenSession, name: str, items: Sequence[_T], size: int) -> list[_T]:
    """Up to `size` of `items`, by the session's seed. No rule can have the name under which they are drawn."""
    if not items:
        return []
    choice = Choice(range(len(items)), min(size, len(items)), ordered=True)
    numbers = SeededDice(live.session.seed).choose(Draw("(context)", name, None, (), 0), choice)
    return [items[number] for number in numbers if isinstance(number, int)]
