"""`log` and `recall` the plain way: from the log's states, with nothing stored or indexed."""

import json

from lorelaw.agents.service.commands.search import _Item, _ranked
from lorelaw.agents.service.sessions.projections import log_entry, texts_in
from lorelaw.runtime.visibility.views import has_view


def plain_log(service, session, who, language="en"):
    """Latest first."""
    found = []
    with service._call.session(session) as live:
        for number, logged in service._call.session_cache.history_with_states(live):
            if logged.entry.kind == "start" or not has_view(logged.game.program, logged.after, who):
                break
            story = plain_story(service._call.session_cache.store.exchanges(number), who)
            if (entry := log_entry(logged, who, language)) or story:
                found.append({**(entry or {"turn": logged.entry.turn, "receipt": []}), **story})
    return json.loads(json.dumps(found))


def plain_story(exchanges, who):
    said = {it.seat: it.words for it in exchanges if it.words}
    narration = {it.seat: it.narration for it in exchanges if it.narration}
    parts = {"said": said, "narration": narration}
    return {key: shown for key, texts in parts.items() if (shown := texts if who == "gm" else texts.get(who))}


def plain_recall(log, query):
    return _ranked([_Item([it.get("summary", "")], list(texts_in(it)), it) for it in log], query)


def every_page(ask, key, **request):
    pages = [ask(**request)]
    while pages[-1]["more"]:
        pages.append(ask(**request, page=len(pages) + 1))
    return [page[key] for page in pages]


def assert_as_the_plain_way(service, session, who, queries=(), language="en"):
    asked, expected = {"session": session, "as_": who, "language": language}, plain_log(service, session, who, language)
    assert [it for page in every_page(service.log, "entries", **asked) for it in reversed(page)] == expected
    for query in queries:
        found = every_page(service.recall, "results", **asked, query=query)
        assert [it for page in found for it in page] == plain_recall(expected, query), query
