"""An index of the texts in some slots, which finds those that occur in a given text without trying each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from operator import eq

from lorelaw.agents.service.secrets.text_match import letters
from lorelaw.runtime.incremental.sorted_list import SortedList
from lorelaw.runtime.sparse_map import Keys, Rows, SparseMap

_TEXTS_PER_LETTER = 16
"""Looking up one position of a text costs about as much as trying this many texts."""

_Entry = tuple[str, int, str, Keys]
"""The letters of a text, a serial number that follows the order of its table's rows, its slot and its keys."""


class TextIndex:
    """The stored texts of `tables`, sorted by their letters. It never changes."""

    def __init__(
        self, tables: Mapping[str, SparseMap], entries: SortedList[_Entry], serials: SparseMap, made: int, longest: int
    ) -> None:
        self._tables = tables
        self._entries = entries
        self._serials = serials
        self._made = made
        """How many serial numbers have been used."""
        self._longest = longest

    @classmethod
    def of(cls, tables: Mapping[str, SparseMap]) -> "TextIndex":
        serial = count()
        entries = [
            (letters(text), next(serial), slot, keys)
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
                    removed.append((letters(str(then.get(keys, None))), serial, slot, keys))
                    added += [(letters(str(text)), serial, slot, keys)] * is_stored
                    serials[slot, *keys] = serial if is_stored else None
                elif is_stored:
                    fresh.add(keys)
            for keys in now.in_row_order(fresh):
                added.append((letters(str(now.get(keys, None))), made, slot, keys))
                serials[slot, *keys], made = made, made + 1
        if all(table is self._tables[slot] for slot, table in tables.items()):
            return self
        entries, longest = self._entries.updated(removed, added), max(self._longest, _longest(added))
        return TextIndex(tables, entries, self._serials.updated(serials), made, longest)

    def within(self, text: str) -> list[tuple[str, Keys]]:
        """The slot and keys of each text whose letters occur among those of `text`, in the order of the rows."""
        run = letters.__wrapped__(text)
        if self._made <= _TEXTS_PER_LETTER * len(run):
            found = [entry for entry in self._entries if entry[0] in run]
        else:
            windows = (run[start : start + self._longest] for start in range(len(run)))
            phrases = {""}.union(*map(self._prefixes, windows))
            found = [entry for phrase in phrases for entry in self._with_letters(phrase)]
        return [(slot, keys) for _, _, slot, keys in sorted(found, key=lambda entry: entry[1])]

    def _with_letters(self, phrase: str) -> Iterator[_Entry]:
        return takewhile(lambda entry: entry[0] == phrase, self._entries.from_((phrase,)))

    def _prefixes(self, window: str) -> Iterator[str]:
        """The indexed letters that `window` starts with.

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
