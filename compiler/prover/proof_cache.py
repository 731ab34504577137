"""The proof cache, kept in the user's data directory between runs. What cannot be read is proved again."""

import hashlib
import os
from collections.abc import Set
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from lorelaw.compiler.cache import sealed, unsealed
from lorelaw.compiler.code_stamp import code_stamp
from lorelaw.compiler.prover.report import Report, Story
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io.data_dir import data_directory, make_directory, write_atomically

_MOST_FILES = 400
_T = TypeVar("_T")


class _Stored(msgspec.Struct):
    """Each answer is an index into `premises`, whose entries are indexes into `facts`."""

    facts: list[bytes] = []
    premises: list[list[int]] = []
    proofs: dict[bytes, int] = {}
    failures: dict[bytes, int] = {}
    stories: dict[str, Story] = {}
    helpers: list[tuple[bytes, ir.Expr]] = []


class ProofCache:
    """Answers to single questions, by the hash of the question and of the facts that it was given.

    Stories and helpers are only suggestions: a story is played again, and a helper proved again.
    """

    def __init__(self, game: str | None = None) -> None:
        """The answers of the last check of a game by this name. With None, it starts empty and is never stored."""
        self._path = _path("answers", game.encode()) if game else None
        stored = (_load(self._path, _Stored) if self._path else None) or _Stored()
        premises = [frozenset(stored.facts[index] for index in each) for each in stored.premises]
        self._earlier = {
            (key, holds): premises[index]
            for holds, answers in ((True, stored.proofs), (False, stored.failures))
            for key, index in answers.items()
        }
        self._answers: dict[tuple[bytes, bool], frozenset[bytes]] = {}
        self.stories = stored.stories
        self.helpers = stored.helpers

    def recall(self, question: bytes, facts: Set[bytes]) -> bool | None:
        """True if it was proved from some of these facts, and False if all of them were not enough."""
        for holds in (True, False):
            for answers in (self._answers, self._earlier):
                given = answers.get((question, holds))
                if given is not None and (given <= facts if holds else facts <= given):
                    self._answers[question, holds] = given
                    return holds
        return None

    def premises(self, question: bytes, facts: frozenset[bytes]) -> frozenset[bytes]:
        """Those of `facts` that proved a question. If another thread has since proved it from others, all of them."""
        given = self._answers[question, True]
        return given if given <= facts else facts

    def learn(self, question: bytes, facts: frozenset[bytes], holds: bool) -> None:
        self._answers[question, holds] = facts

    def save(self, *, whole: bool) -> None:
        """Stores the answers. After a `whole` check, those that it had no use for are forgotten."""
        if self._path is None:
            return
        facts: dict[bytes, int] = {}
        premises: dict[frozenset[bytes], int] = {}
        stored = _Stored(stories=self.stories, helpers=self.helpers)
        for (question, holds), given in (self._answers if whole else self._earlier | self._answers).items():
            (stored.proofs if holds else stored.failures)[question] = premises.setdefault(given, len(premises))
        stored.premises = [[facts.setdefault(fact, len(facts)) for fact in given] for given in premises]
        stored.facts = list(facts)
        _store(self._path, stored)


def recall_report(bundle: Bundle) -> Report | None:
    return _load(_report_path(bundle), Report)


def store_report(bundle: Bundle, report: Report) -> None:
    _store(_report_path(bundle), report)


def checked_part(bundle: Bundle) -> Bundle:
    """`bundle` without the parts that no verdict depends on."""
    worlds = {name: {key: it for key, it in world.items() if key != "about"} for name, world in bundle.worlds.items()}
    return replace(bundle, sources={}, helpers=(), worlds=worlds, lore=(), translations={}, prompts={})


def _report_path(bundle: Bundle) -> Path:
    # Positions count here, because a report quotes them. The answers in `ProofCache` do not depend on them.
    return _path("report", msgspec.json.encode(checked_part(bundle)))


def _path(sort: str, content: bytes) -> Path:
    return data_directory() / "proofs" / f"{sort}-{hashlib.sha256(code_stamp() + content).hexdigest()[:32]}"


def _load(path: Path, shape: type[_T]) -> _T | None:
    try:
        # A damaged byte must not turn into a proof.
        data = unsealed(b"", path.read_bytes())
        return None if data is None else msgspec.msgpack.decode(data, type=shape)
    except (OSError, msgspec.DecodeError):
        return None


def _store(path: Path, value: msgspec.Struct) -> None:
    # The verdicts stand whether or not they can be kept: the disk may be full, or a number too large for msgpack.
    with suppress(OSError, LorelawError, OverflowError):
        data = msgspec.msgpack.encode(value)
        write_atomically(make_directory(path.parent) / path.name, sealed(b"", data))
        files = list(path.parent.iterdir())
        if len(files) > _MOST_FILES:
            for stale in sorted(files, key=os.path.getmtime)[: _MOST_FILES // 2]:
                stale.unlink()
