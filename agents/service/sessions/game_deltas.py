"""Delta encoding of the games in an export: each game after the first is stored as edits to the one before it.

Only what the designer wrote is encoded, because an import compiles the rules again anyway.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from lorelaw.contracts import bundle as bundles
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.exports import Delta
from lorelaw.contracts.limits import MAX_EXPORT_BYTES, MAX_EXPORTED_GAME_BYTES

_PIECE_ENDS = re.compile(r'(?<=\\n)|(?<=",)')
"""In JSON, the end of a line within a text, or the end of a text."""


class _EntryFile(msgspec.Struct):
    at: Raw


class _Authored(msgspec.Struct):
    """The parts of a bundle that it is rebuilt from. They stay raw, so that their text is the same on any machine."""

    format_version: Raw
    rules: _EntryFile
    sources: Raw
    worlds: Raw = Raw(b"{}")
    lore: Raw = Raw(b"[]")
    translations: Raw = Raw(b"{}")
    prompts: Raw = Raw(b"{}")


def encode_games(games: Iterable[bytes]) -> Iterator[str | Delta]:
    """The first encoded bundle whole, and a delta for each later one."""
    previous = None
    for game in games:
        text = _authored(game)
        yield game.decode() if previous is None else _delta(previous, text)
        previous = text


def require_within_limit(games: Sequence[str | Delta]) -> None:
    """A few bytes of delta can stand for a whole game, so the size of the file alone does not bound an import."""
    if sum(map(_expanded_size, games)) > MAX_EXPORTED_GAME_BYTES:
        message = f"The versions of the game in this export add up to more than {MAX_EXPORTED_GAME_BYTES // 2**20} MiB."
        raise LorelawError("LIMIT_EXCEEDED", message, path="content.games", hint="Move the session with `backup`.")


def decode_games(games: Sequence[str | Delta]) -> Iterator[bundles.Bundle]:
    """The bundles that `encode_games` wrote. Those made from deltas have stale rules until they are rebuilt."""
    require_within_limit(games)
    base, text = None, ""
    for number, game in enumerate(games, start=1):
        if isinstance(game, str):
            base, text = bundles.decode(game.encode()), _authored(game.encode())
            yield base
            continue
        if base is None or _expanded_size(game) > MAX_EXPORT_BYTES:
            raise _invalid(number, "it has no game before it, or is too large")
        text = "".join(edit if isinstance(edit, str) else text[edit[0] : edit[1]] for edit in game)
        try:
            parts = msgspec.json.decode(text, type=_Authored)
            rules = replace(base.rules, at=msgspec.json.decode(parts.rules.at, type=ir.Span))
            whole = msgspec.json.encode({**asdict(parts), "format": base.format, "rules": rules})
        except (msgspec.DecodeError, RecursionError) as problem:
            raise _invalid(number, str(problem)) from None
        yield bundles.decode(whole)


def _expanded_size(game: str | Delta) -> int:
    return sum(
        len(it) if isinstance(it, str) else max(it[1] - it[0], 0) for it in ([game] if isinstance(game, str) else game)
    )


def _authored(game: bytes) -> str:
    return msgspec.json.encode(msgspec.json.decode(game, type=_Authored)).decode()


def _delta(old: str, new: str) -> Delta:
    # Most of a game is unchanged, and the matcher is slow on long inputs.
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    before, after = (_PIECE_ENDS.split(text[head : len(text) - tail]) for text in (old, new))
    offsets = [*accumulate(map(len, before), initial=head)]
    edits: Delta = [[0, head]]
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if tag == "equal":
            edits.append([offsets[start], offsets[end]])
        elif new_end > new_start:
            edits.append("".join(after[new_start:new_end]))
    return [*edits, [len(old) - tail, len(old)]]


def _common_start(one: str, other: str) -> int:
    """The length of their longest common prefix."""
    return bisect_left(range(min(len(one), len(other))), True, key=lambda last: one[: last + 1] != other[: last + 1])


def _invalid(number: int, reason: str) -> LorelawError:
    message = f"Game {number} of the export cannot be read: {reason}."
    return LorelawError("INVALID_INPUT", message, path=f"content.games[{number - 1}]", hint="Export the session again.")
