"""Prints one JSON Schema of all that the pages are sent, so that their scripts are checked against the Python types."""

import json

from pydantic import TypeAdapter

from lorelaw.agents.server.screens import formats
from lorelaw.contracts import http, replies

SENT = (
    formats.Screen
    | formats.Form
    | formats.Findings
    | http.GamesReply
    | http.HistoryReply
    | http.NewTableReply
    | http.QrReply
    | http.TablesReply
    | http.TokenReply
    | replies.LogEntry
    | replies.SavesReply
)

print(json.dumps({**TypeAdapter(SENT).json_schema(), "title": "Reply"}))
