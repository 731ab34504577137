"""A file store for what the log does not hold: players' words, narration, and an unfinished turn.

The journal is in the data directory, and the log stays authoritative. An exchange is filed under the revision that it
created, so an exchange that was undone is never read.
"""

import secrets
import shutil
from collections.abc import Collection, Iterator
from itertools import count, islice, takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.bundle import Document
from lorelaw.runtime.io.data_dir import make_directory, write_atomically
from lorelaw.runtime.visibility.views import GM, PUBLIC

_T = TypeVar("_T")

_SEARCHED_FOR_REWINDS = 200


class Held(msgspec.Struct, frozen=True):
    """A player's words that are not yet a turn.

    If `request` is set it may have been sent, so it is resent unchanged.
    """

    seat: str
    words: str
    request: Document | None = None
    direction: str = ""


class Exchange(msgspec.Struct, frozen=True):
    """One player's input and narration for a turn. The narration is stored only once it has passed screening."""

    seat: str
    words: str = ""
    direction: str = ""
    narration: str | None = None


class Past(NamedTuple):
    """A past turn of the story. Apart from `summary`, it holds only what one seat knows."""

    turn: int
    revision: int
    summary: str
    receipt: list[str]
    exchange: Exchange | None


class Journal:
    def __init__(self, client: SessionClient) -> None:
        self._client = client
        listed = {it["session"]: it for it in _pages(client, "sessions")}
        self._folder = _folder(client.home, listed[client.session])
        origin = listed.get(listed[client.session]["forked_from"])
        if origin and not self._folder.exists():
            make_directory(self._folder)
            for path in _folder(client.home, origin).glob("*.json"):
                if path.stem != "held":
                    shutil.copyfile(path, self._folder / path.name)

    def seed(self, chosen: int | None = None) -> int:
        """The seed for idle turns. It is fixed on first use."""
        if (seed := _read(self._folder / "seed.json", int)) is None:
            seed = secrets.randbelow(10**9) if chosen is None else chosen
            self._write("seed", seed)
        return seed

    def people(self) -> list[str]:
        """The seats that people took when the session was last played beside bots."""
        return _read(self._folder / "people.json", list[str]) or []

    def seat_people(self, seats: list[str]) -> None:
        self._write("people", seats)

    def held(self) -> Held | None:
        return _read(self._folder / "held.json", Held)

    def hold(self, held: Held) -> None:
        self._write("held", held)

    def release(self) -> None:
        (self._folder / "held.json").unlink(missing_ok=True)

    def keep(self, revision: int, exchange: Exchange) -> None:
        self._write(str(revision), exchange)

    def past(self, seat: str, wanted: int) -> list[Past]:
        """The last `wanted` turns, oldest first, counting the opening as turn 0. The game master knows them all."""
        turns: dict[int, Reply] = {}
        for entry in self._entries(GM):
            if len(turns) == wanted:
                break
            if "kind" not in entry:
                turns[entry["turn"]] = entry
        if len(turns) < wanted:
            turns[0] = {"revision": 0}
        receipts: dict[int, list[str]] = {}
        for entry in self._entries(seat) if seat != GM else ():
            if entry["turn"] not in turns:
                break
            if "rewind" not in entry:
                receipts[entry["turn"]] = [*entry["receipt"], *receipts.get(entry["turn"], ())]
        return [
            Past(turn, it["revision"], it.get("summary", ""), receipts.get(turn, []), self._known(seat, it["revision"]))
            for turn, it in reversed(turns.items())
        ]

    def news(self, seat: str, after: int) -> list[str]:
        """The receipts of the turns after that one. The game master gets the spectator's."""
        entries = self._entries(GM, PUBLIC) if seat == GM else self._entries(seat)
        later = takewhile(lambda entry: entry["turn"] > after, (it for it in entries if "rewind" not in it))
        return [line for entry in reversed(list(later)) for line in entry["receipt"]]

    def turns_by(self, seats: Collection[str]) -> int:
        """How many of the latest turns in a row were played in the roles of these seats."""
        roles = {f"player:{seat}" for seat in seats}
        turns = (entry for entry in self._entries(GM) if "kind" not in entry) if roles else ()
        return sum(1 for _ in takewhile(lambda entry: entry["role"] in roles, turns))

    def rewinds(self, seat: str) -> list[Reply]:
        """The rewinds among the latest entries of a player's log, oldest first."""
        latest = islice(self._entries(seat), _SEARCHED_FOR_REWINDS) if seat != GM else ()
        return [entry for entry in latest if "rewind" in entry][::-1]

    def _known(self, seat: str, revision: int) -> Exchange | None:
        exchange = _read(self._folder / f"{revision}.json", Exchange)
        return exchange if exchange and seat in (GM, exchange.seat) else None

    def _entries(self, seat: str, viewer: str | None = None) -> Iterator[Reply]:
        for page in count(1):
            reply = self._client.ask("log", seat, page=page, **{"as": viewer or seat})
            yield from reversed(reply["entries"])
            if not reply["more"]:
                return

    def _write(self, name: str, record: Held | Exchange | int | list[str]) -> None:
        make_directory(self._folder.parent)
        write_atomically(make_directory(self._folder) / f"{name}.json", msgspec.json.encode(record))


def _pages(client: SessionClient, command: str) -> Iterator[Reply]:
    for page in count(1):
        reply = client.service.call(command, {"page": page})
        yield from reply[command]
        if not reply["more"]:
            return


def _folder(home: Path, session: Reply) -> Path:
    """The session's folder. Its name includes the start time, because a fresh store reuses session ids."""
    return home / "transcripts" / f"{session['session']}-{session['created'].replace(':', '')}"


def _read(path: Path, form: type[_T]) -> _T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=form)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return None  # If this is lost, the receipts remain.
