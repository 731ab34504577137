"""`view`, `log`, `context` and `status`: a session as one participant knows it."""

from itertools import islice
from typing import cast

from lorelaw.agents.service.replies.context import Form, Reader, build_context
from lorelaw.agents.service.replies.group_view import group_sight
from lorelaw.agents.service.replies.notices import footer, notice_texts
from lorelaw.agents.service.replies.receipts import audience
from lorelaw.agents.service.replies.status_page import listing, page
from lorelaw.agents.service.replies.typed import without_empty
from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.sessions.feeds import Feed
from lorelaw.agents.service.sessions.revisions import entries_since, only_grew, require_past
from lorelaw.contracts import replies, requests
from lorelaw.contracts.limits import PAGE
from lorelaw.runtime.visibility.views import GM

_STATUS_LINES = {"brief": 20, "detail": 200, "debug": 200}


def view(call: RequestContext, request: requests.View) -> replies.ViewReply:
    with call.session(request.session) as live:
        asked = call.role.point_of_view(request.who)  # A player may not ask for a group: it would tell of the others.
        if call.role.viewer is None and (group := group_sight(live.program, live.state, asked)):
            return {**live.heading(), "as": asked, "members": group.members, "view": cast(replies.View, group.view())}
        who = call.reader(live, request.who)
        return {**live.heading(), "as": who, "view": cast(replies.View, live.sight(who).view())}


def context(call: RequestContext, request: requests.Context) -> replies.ContextReply:
    with call.session(request.session) as live:
        who = call.reader(live, request.who)
        require_past(live, request.since)
        form = Form(request.lean, request.since, request.depth, request.budget)
        return build_context(call, live, Reader.of(call, who, live.words(request.language), form), request.page)


def log(call: RequestContext, request: requests.Log) -> replies.LogReply:
    with call.session(request.session) as live:
        who = call.reader(live, request.who)
        feed, start = Feed(call.session_cache, live, who, request.language), (request.page - 1) * PAGE
        require_past(live, since := request.since)
        entries, rewound = feed.entries(), since is not None and not only_grew(live, since)
        if since is not None and not rewound:
            entries = entries_since(call.session_cache, live, since, entries)
        found = list(islice(entries, start, start + PAGE + 1))
        opening: replies.LogOpening = {"opening": feed.opening() if rewound or not since else {}}
        data: replies.LogReply = {
            **live.heading(),
            "as": who,
            "page": request.page,
            "more": len(found) > PAGE,
            "entries": [feed.read(entry) for entry in reversed(found[:PAGE])],
            **without_empty(opening),
        }
        return {**data, "rewound": True} if rewound else data


def status(call: RequestContext, request: requests.Status) -> replies.StatusReply:
    with call.session(request.session) as live:
        who = call.reader(live, request.who)
        if request.who is None and who == GM:
            who = audience(live, call.role)
        words, sight = live.words(request.language), live.sight(who)
        lines = notice_texts(live, "status", words, who)
        if request.depth == "detail":
            lines = page(sight, words, lines)
        elif request.depth == "debug" or not lines:
            lines += listing(sight, words, everything=request.depth == "debug")
        lines = list(dict.fromkeys(lines))
        most = _STATUS_LINES[request.depth]
        if len(lines) > most:
            lines[most:] = [words.phrase("…and {number} more.", number=len(lines) - most)]
        data: replies.StatusReply = {**live.heading(), "as": who, "footer": footer(live, who, words), "lines": lines}
        if request.depth == "debug":
            data["debug"] = {
                "game": live.session.name,
                "version": live.session.version,
                "unproved": live.session.unproved,
                "role": str(call.role),
                "language": words.language,
                "view": cast(replies.View, sight.view()),
            }
        return data
