"""`lookup` and `recall`. Each searches only what the caller can already read, so even a miss reveals nothing."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from lorelaw.agents.service.new_game.world_filter import wordings
from lorelaw.agents.service.replies.lore import may_read, session_lore
from lorelaw.agents.service.replies.receipts import label
from lorelaw.agents.service.replies.typed import Typed, without_empty
from lorelaw.agents.service.secrets.text_match import Query
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.feeds import Feed
from lorelaw.agents.service.sessions.projections import texts_in
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.visibility.views import Sight, is_table, table_row

_T = TypeVar("_T")

_PAGE = 10
_ROWS = 20
_LORE = "lore"


class _Item(NamedTuple, Generic[Typed]):
    """Something to find. A match among its names counts for more than one in its text."""

    names: list[str]
    text: list[str]
    shown: Typed


def lookup(call: RequestContext, request: requests.Lookup) -> replies.LookupReply:
    with call.session(request.session) as live:
        who = call.reader(live, request.who)
        sight, kinds = live.sight(who), [*live.program.kinds, _LORE]
        if request.kind not in (None, *kinds):
            message = f"There is no kind `{printable(request.kind or '')}`."
            raise LorelawError("INVALID_INPUT", message, path="kind", hint=nearest(request.kind or "", kinds, "kinds"))
        items = [*_entities(sight, request.kind), *_lore(call, live, sight, request)]
        if Query(request.query):
            page, counted = _page(_ranked(items, request.query), request.page, _PAGE)
            results = [_with_rows(sight, match) for match in page]
        else:
            page, counted = _page([item.shown for item in items], request.page, 10 * _PAGE)
            results = [_name_only(match) for match in page]
        return {**live.heading(), "as": who, "results": results, **counted}


def recall(call: RequestContext, request: requests.Recall) -> replies.RecallReply:
    with call.session(request.session) as live:
        who = call.reader(live, request.who)
        feed = Feed(call.session_cache, live, who, request.language)
        page, counted = _page(feed.search(request.query), request.page, _PAGE)
        return {**live.heading(), "as": who, "results": [feed.read(entry) for entry in page], **counted}


def _ranked(items: Sequence[_Item[Typed]], words: str) -> list[Typed]:
    query = Query(words)
    scored = [(query.score(item.names) + query.score([*item.names, *item.text]), item.shown) for item in items]
    return [shown for score, shown in sorted(scored, key=lambda pair: -pair[0]) if score]


def _page(found: list[_T], page: int, size: int) -> tuple[list[_T], replies.Counted]:
    end = page * size
    return found[end - size : end], {"total": len(found), "page": page, "more": len(found) > end}


def _name_only(match: replies.Match) -> replies.Match:
    named: replies.Match = {"kind": match["kind"], "id": match.get("id", ""), "name": match["name"]}
    return without_empty(named, keep="name")


def _entities(sight: Sight, only: str | None) -> Iterator[_Item[replies.Match]]:
    for kind in (kind for kind in sight.program.kinds if only in (None, kind)):
        for entity in sight.ids(kind):
            name, fields = label(sight, kind, entity), sight.entity(kind, entity)
            shown: replies.Match = {"kind": kind, "id": entity, "name": name, "fields": fields}
            yield _Item([entity, name], [kind, *texts_in(fields)], shown)


def _with_rows(sight: Sight, shown: replies.Match) -> replies.Match:
    """Adds to an entity the visible table rows that have it as a key."""
    rows = {
        slot.name: found[:_ROWS]
        for slot in sight.program.rules.slots
        if is_table(slot) and (columns := [n for n, key in enumerate(slot.keys) if kind_of(key.type) == shown["kind"]])
        if (
            found := [
                table_row(slot, keys, value)
                for keys, value in sight.places(slot.name).items()
                if any(keys[column] == shown["id"] for column in columns)
            ]
        )
    }
    return {**shown, "rows": rows} if rows else shown


def _lore(
    call: RequestContext, live: OpenSession, sight: Sight, request: requests.Lookup
) -> Iterator[_Item[replies.Match]]:
    language = live.words(request.language).language
    for entry in session_lore(call, live) if request.kind in (None, _LORE) else ():
        if may_read(sight, entry):
            title, text = entry.worded(language)
            names = [name for it in (entry.title, *entry.aliases, *entry.keys) for name in wordings(it)]
            shown: replies.Match = {"kind": _LORE, "name": title, "text": text}
            yield _Item(names, [*wordings(entry.text), *entry.tags, entry.id or ""], shown)
