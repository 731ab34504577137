"""Stores exchanges, and indexes their words for `recall`.

An exchange belongs to a log entry, so undo, saves and deletion treat it as they treat that entry. The index uses the
store's feeds. A projection is written only once, and narration comes later than words, so each has a feed of its own.
"""

from collections.abc import Iterable
from typing import Literal

from lorelaw.agents.service.secrets.text_match import words
from lorelaw.runtime.store.interface import Writer
from lorelaw.runtime.store.records import Exchange, Projection

Part = Literal["said", "narration"]

PARTS: tuple[Part, ...] = ("said", "narration")
_LONGEST_TERM = 200


def index_name(seat: str, part: Part) -> str:
    return f"story/{part}/{seat}"


def text_of(exchange: Exchange, part: Part) -> str:
    return exchange.words if part == "said" else exchange.narration or ""


def put_exchanges(store: Writer, family: str, entry: int, exchanges: Iterable[Exchange]) -> None:
    for exchange in exchanges:
        store.put_exchange(entry, exchange)
        for part in PARTS:
            if terms := dict.fromkeys(it for it in words(text_of(exchange, part)) if len(it) <= _LONGEST_TERM):
                projection = Projection(b"{}", " ".join(terms))
                store.put_projections(family, index_name(exchange.seat, part), {entry: projection})
