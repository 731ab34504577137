"""What a server is started with, and its limits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lorelaw.agents.host.llm_client import Endpoint

MAX_PLAYER_BODY = 64 * 2**10
MAX_STREAMS_PER_SEAT = 8
MAX_SAVES = 100
MAX_WAITING_REQUESTS = 2000
BURST_SECONDS = 10
"""A token may send this many seconds' worth of requests at once."""
HOST_RATE_FACTOR = 10


@dataclass(frozen=True)
class Settings:
    """`games` and `worlds` map the names that a request may use to what they were given as at the start."""

    host_token: str = field(repr=False)
    games: Mapping[str, str] = field(default_factory=dict)
    worlds: Mapping[str, str] = field(default_factory=dict)
    unproved: bool = False
    endpoint: Endpoint | None = field(default=None, repr=False)
    public_url: str | None = None
    loopback: bool = True
    rate: float = 20
    """Requests a second, for each token."""
    max_tables: int = 1000
    max_streams: int = 5000
    keep_alive: float = 15
    """Seconds between the comments that keep a stream open."""
    answer_seconds: float = 120
    """How long a model's turn waits for a player to agree to an event."""
    recovery: float = 2
    """Seconds before this process finishes work that another process has left undone."""
