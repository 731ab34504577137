"""The compile cache: each game's last bundle, and the results of parsing its files.

An entry that is stale, damaged or cannot be written is ignored, and the game is compiled again. A wheel also ships
an entry for each bundled game, which is checked in the same way.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from lorelaw.compiler import sources
from lorelaw.compiler.code_stamp import code_stamp
from lorelaw.contracts import bundle as bundles
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io import data_dir

MAX_CACHED = 200
_PRECOMPILED = "precompiled.bundle"

_T = TypeVar("_T")


class Pieces:
    """Cached results that each depend on one text, such as a file's syntax tree.

    Only those that a compile uses are kept.
    """

    def __init__(self, earlier: dict[bytes, bytes] | None = None) -> None:
        self._earlier = earlier
        self.used: dict[bytes, bytes] = {}

    def of(self, step: str, text: str, type: type[_T], compute: Callable[[], _T]) -> _T:
        """The result of `compute` for `text`, from the cache if it is there."""
        if self._earlier is None:
            return compute()
        key = hashlib.sha256(repr((step, text)).encode()).digest()
        if key in self._earlier:
            self.used[key] = self._earlier[key]
            return msgspec.msgpack.decode(self.used[key], type=type)
        result = compute()
        self.used[key] = msgspec.msgpack.encode(result)
        return result


class Cache:
    """The cache entry of the game at one path. `text` is the current content of its entry file."""

    def __init__(self, game: sources.GameSource, text: str, data: Sequence[sources.DataFile]) -> None:
        self._game = game
        digest = hashlib.sha256(repr((game.entry, text, sources.pack_names())).encode())
        for each in data:
            digest.update(repr((each.part, each.name, each.path.suffix, len(each.content))).encode() + each.content)
        self._inputs = digest.digest()
        self._place = hashlib.sha256(os.fsencode(game.path.absolute())).hexdigest()[:32]

    def get(self) -> Bundle | None:
        """The bundle, if nothing that went into it has changed."""
        return self._current(self._read_precompiled()) or self._current(self._read("bundles", self._inputs))

    def put(self, bundle: Bundle, pieces: Pieces) -> None:
        """Keeps `bundle`, and the pieces that it was made of."""
        self._write("bundles", self._inputs, bundles.encode(bundle))
        self._write("pieces", b"", msgspec.msgpack.encode(pieces.used))

    def put_precompiled(self, bundle: Bundle) -> None:
        """Writes `bundle` beside a bundled game's rules, for a wheel to ship."""
        entry = sealed(code_stamp(with_z3=False) + self._inputs, bundles.encode(bundle))
        self._game.path.with_name(_PRECOMPILED).write_bytes(entry)

    def pieces(self) -> Pieces:
        """The pieces of the last bundle."""
        kept = self._read("pieces", b"")
        return Pieces(msgspec.msgpack.decode(kept, type=dict[bytes, bytes]) if kept else {})

    def _current(self, encoded: bytes | None) -> Bundle | None:
        """The bundle in `encoded`, if its rule files are unchanged.

        Only the bundle lists them, so they are compared last.
        """
        if encoded:
            with contextlib.suppress(LorelawError):
                bundle = bundles.decode(encoded)
                used = (item for item in bundle.sources.items() if item[0] != self._game.entry)
                if all(self._game.read(name) == text for name, text in used):
                    return bundle
        return None

    def _read_precompiled(self) -> bytes | None:
        if self._game.bundled:
            with contextlib.suppress(OSError):
                entry = self._game.path.with_name(_PRECOMPILED).read_bytes()
                return unsealed(code_stamp(with_z3=False) + self._inputs, entry)
        return None

    def _read(self, shelf: str, inputs: bytes) -> bytes | None:
        with contextlib.suppress(OSError):
            return unsealed(code_stamp() + inputs, (_folder(shelf) / self._place).read_bytes())
        return None

    def _write(self, shelf: str, inputs: bytes, content: bytes) -> None:
        with contextlib.suppress(OSError, LorelawError):
            data_dir.make_directory(data_dir.data_directory())
            kept = list(data_dir.make_directory(_folder(shelf)).iterdir())
            if len(kept) > MAX_CACHED:
                min(kept, key=lambda path: path.stat().st_mtime).unlink()
            data_dir.write_atomically(_folder(shelf) / self._place, sealed(code_stamp() + inputs, content))


def _folder(shelf: str) -> Path:
    return data_dir.data_directory() / "cache" / shelf


def sealed(inputs: bytes, content: bytes) -> bytes:
    """`content`, prefixed with a hash of itself and of the `inputs` that it was made from."""
    return hashlib.sha256(inputs + content).hexdigest().encode() + b"\n" + content


def unsealed(inputs: bytes, data: bytes) -> bytes | None:
    """What was sealed in `data`, unless it is damaged or was made from other inputs."""
    content = data.partition(b"\n")[2]
    return content if sealed(inputs, content) == data else None
