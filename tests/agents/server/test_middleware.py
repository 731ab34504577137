"""The short way to a table's routes answers as the router does."""

import re

from lorelaw.agents.server import middleware


def test_the_shortcut_answers_as_the_router_does(site, monkeypatch):
    table = site.table()

    def answers():
        paths = [f"{table.path}/{name}" for name in ("view", "page", "say", "mcp", "stream", "nothing", "view/", "a/b")]
        paths += [f"{table.path}/tokens", "/api/tables/none/view", "/api/tables//view", "/api/tables/a%2Fb/view"]
        sent = [site.send(path, {}, token) for path in paths for token in (table.tokens["ann"], None)]
        return [(it.status_code, it.text, {**it.headers, "date": ""}) for it in sent]

    quickly = answers()
    monkeypatch.setattr(middleware, "_AT_A_TABLE", re.compile("never"))
    assert quickly == answers()
