"""An index of the texts in some slots, which finds those that a given text may quote without trying each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from operator import eq

from lorelaw.agents.service.secrets.word_index import InvertedIndex, Scan, sharing_words
from lorelaw.agents.service.secrets.wording import Wording, spelling
from lorelaw.runtime.incremental.sorted_list import SortedList
from lorelaw.runtime.sparse_map import Keys, Rows, SparseMap

_TEXTS_PER_LETTER = 16
"""Looking up one position of a text costs about as much as trying this many texts."""
_SCANS_PER_BUILD = 25
"""Building the index of words costs about as much as this many scans."""

_Entry = tuple[str, int, str, Keys]
"""The spelling of a text, a serial number that follows the order of its table's rows, its slot and its keys."""


class TextIndex:
    """The stored texts of `tables`, sorted by their spelling. Its answers never change."""

    def __init__(
        self, tables: Mapping[str, SparseMap], entries: SortedList[_Entry], serials: SparseMap, made: int, longest: int
    ) -> None:
        self._tables = tables
        self._entries = entries
        self._serials = serials
        self._made = made
        """How many serial numbers have been used."""
        self._longest = longest
        self._scans = 0
        self._words: InvertedIndex | None = None

    @classmethod
    def of(cls, tables: Mapping[str, SparseMap]) -> "TextIndex":
        serial = count()
        entries = [
            (spelling(text), next(serial), slot, keys)
            for slot, table in tables.items()
            for keys, text in table.rows().items()
            if isinstance(text, str)
        ]
        serials = SparseMap(None, {(slot, *keys): number for _, number, slot, keys in entries})
        return cls(tables, SortedList(entries), serials, len(entries), _longest(entries))

    def updated(self, tables: Mapping[str, SparseMap]) -> "TextIndex":
        """The index of other versions of the same tables."""
        removed: list[_Entry] = []
        added: list[_Entry] = []
        serials: Rows = {}
        made = self._made
        for slot, now in tables.items():
            if now is (then := self._tables[slot]):
                continue
            fresh: set[Keys] = set()
            for keys in now.changed_since(then):
                serial, text = self._serials.get((slot, *keys), None), now.get(keys, now.default)
                is_stored = isinstance(text, str) and text != now.default
                if isinstance(serial, int):
                    removed.append((spelling(str(then.get(keys, None))), serial, slot, keys))
                    added += [(spelling(str(text)), serial, slot, keys)] * is_stored
                    serials[slot, *keys] = serial if is_stored else None
                elif is_stored:
                    fresh.add(keys)
            for keys in now.in_row_order(fresh):
                added.append((spelling(str(now.get(keys, None))), made, slot, keys))
                serials[slot, *keys], made = made, made + 1
        if all(table is self._tables[slot] for slot, table in tables.items()):
            return self
        entries, longest = self._entries.updated(removed, added), max(self._longest, _longest(added))
        index = TextIndex(tables, entries, self._serials.updated(serials), made, longest)
        index._scans, index._words = self._scans, self._words
        if index._words:
            index._words.add(map(index._text, added))
        return index

    def candidates(self, text: Wording, *, names: bool = False) -> list[tuple[str, Keys]]:
        """The slot and keys of each text that `text` spells out or shares words with, in the order of the rows."""
        run = text.spelling
        if self._made <= _TEXTS_PER_LETTER * len(run):
            found = [entry for entry in self._entries if entry[0] in run]
        else:
            windows = (run[start : start + self._longest] for start in range(len(run)))
            phrases = {""}.union(*map(self._prefixes, windows))
            found = [entry for phrase in phrases for entry in self._with_spelling(phrase)]
        found += [entry for held in self._sharing_words(text, names) for entry in self._with_spelling(spelling(held))]
        return [(slot, keys) for _, _, slot, keys in sorted(set(found), key=lambda entry: entry[1])]

    def _sharing_words(self, text: Wording, names: bool) -> set[str]:
        if len(text.weighty) < (1 if names else 2):
            return set()
        if self._words is None and self._scans < _SCANS_PER_BUILD:
            self._scans += 1
            return sharing_words(text, Scan(self._texts()).holders, names=names)
        words = self._words = self._words or InvertedIndex(self._texts())
        return sharing_words(
            text, lambda *stems: (it for it in words.holders(*stems) if self._holds(it[0])), names=names
        )

    def _texts(self) -> Iterator[str]:
        return (text for table in self._tables.values() for text in table.rows().values() if isinstance(text, str))

    def _text(self, entry: _Entry) -> str:
        return str(self._tables[entry[2]].get(entry[3], None))

    def _holds(self, text: str) -> bool:
        return any(self._text(entry) == text for entry in self._with_spelling(spelling(text)))

    def _with_spelling(self, phrase: str) -> Iterator[_Entry]:
        return takewhile(lambda entry: entry[0] == phrase, self._entries.from_((phrase,)))

    def _prefixes(self, window: str) -> Iterator[str]:
        """The indexed spellings that `window` starts with.

        Take the last entry that does not sort after the window. Every other prefix is also a prefix of that entry.
        """
        while window and (entry := self._entries.before((window, self._made))) and entry[0][:1] == window[0]:
            if window.startswith(entry[0]):
                yield entry[0]
                window = entry[0][:-1]
            else:
                window = window[: [*map(eq, window, entry[0])].index(False)]


def _longest(entries: Sequence[_Entry]) -> int:
    return max([len(entry[0]) for entry in entries], default=0)
