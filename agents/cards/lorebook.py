"""A card's `character_book`, or SillyTavern's World Info, as entries of lore."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from lorelaw.agents.cards.fields import Fields
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.lore import Lore
from lorelaw.runtime.io.json_input import join

MOST_ENTRIES = 5000

_SECONDARY_KEYS = {0: "with_any", 1: "without_all", 2: "without_any", 3: "with_all"}
"""By SillyTavern's `selectiveLogic`: AND_ANY, NOT_ALL, NOT_ANY and AND_ALL."""
_BOOKKEEPING = ("id", "uid", "displayIndex", "addMemo", "useProbability", "originalData", "insertion_order")
_DEFAULTS: dict[str, tuple[Json, ...]] = {
    "position": (0, "before_char"),
    "depth": (4,),
    "probability": (100,),
    "groupWeight": (100,),
    "group_weight": (100,),
}
_LONGEST_TITLE = 100
_PLAIN_PATTERN = r"(?:\\b)?(?:\((?:\?:)?(?P<group>[^()]*)\)|(?P<bare>[^()]*?))(?:\\b)?"


class Entry(NamedTuple):
    """An entry whose macros are not yet filled in."""

    path: str
    lore: Lore


class Lorebook(NamedTuple):
    name: str
    entries: list[Entry]


def read_lorebook(book: Fields) -> Lorebook:
    path, listed = book.raw("entries")
    if not isinstance(listed, Mapping | list | None):
        message = f"{book.omissions.file} has `entries` that are neither a list nor an object."
        raise LorelawError("INVALID_INPUT", message, path=path, hint="Export the lorebook again.")
    if len(listed or ()) > MOST_ENTRIES:
        message = f"{book.omissions.file} has more than {MOST_ENTRIES:,} lore entries."
        raise LorelawError("LIMIT_EXCEEDED", message, path=path, hint="Remove those that this story does not need.")
    unused, entries = Counter[str](), []
    # The keys of World Info are numbers, which give the entries their order.
    numbered = sorted(listed.items(), key=lambda it: (len(it[0]), it[0])) if isinstance(listed, Mapping) else None
    for key, raw in enumerate(listed or ()) if numbered is None else numbered:
        if entry := _entry(Fields(raw, join(path, key), book.omissions), unused):
            entries.append(entry)
    for setting, times in unused.items():
        book.omissions.add(f"{printable(setting)}, in {times} of the lore entries", "lorelaw has no such setting.")
    name = book.text("name")
    for setting in book.unread(_BOOKKEEPING):
        book.omissions.add(join(book.path, setting), "lorelaw has no such setting.")
    return Lorebook(name, entries)


def _entry(entry: Fields, unused: Counter[str]) -> Entry | None:
    extra = entry.inner("extensions")
    decorators, text = _without_decorators(entry.text("content"))
    if not text:
        entry.omissions.add(entry.path, "It has no content.")
        return None
    is_pattern = bool(entry.flag("use_regex"))
    keys = _keys(entry, entry.words("keys", "key"), is_pattern=is_pattern)
    secondary = _keys(entry, entry.words("secondary_keys", "keysecondary"), is_pattern=is_pattern)
    logic = entry.number("selectiveLogic") or extra.number("selectiveLogic") or 0
    if logic not in _SECONDARY_KEYS:
        entry.omissions.add(join(entry.path, "selectiveLogic"), "It is not 0, 1, 2 or 3.")
    # World Info is selective unless it says otherwise, and a card's book only if it says so.
    selective = entry.flag("selective")
    is_selective = entry.has("keysecondary") if selective is None else selective
    if secondary and not is_selective:
        entry.omissions.add(join(entry.path, "secondary_keys"), "The entry is not `selective`, so they had no effect.")
    conditions = {_SECONDARY_KEYS.get(logic, "with_any"): secondary} if is_selective else {}
    for decorator, field in (("additional_keys", "with_any"), ("exclude_keys", "without_any")):
        added = [key.strip() for key in decorators.pop(decorator, "").split(",") if key.strip()]
        conditions[field] = [*conditions.get(field, ()), *added]
    activate, never = (decorators.pop(name, None) is not None for name in ("activate", "dont_activate"))
    order = entry.number("priority", "insertion_order", "order")
    title = entry.text("name", "comment") or next(iter(keys), "") or text
    lore = Lore.model_validate(
        {
            "title": " ".join(title.split())[:_LONGEST_TITLE],
            "text": text,
            "keys": keys,
            **conditions,
            "case_sensitive": any([entry.flag("case_sensitive"), extra.flag("case_sensitive")]),
            "whole_words": False not in (entry.flag("match_whole_words"), extra.flag("match_whole_words")),
            "always": bool(entry.flag("constant")) or activate,
            "disabled": any(
                [entry.flag("enabled") is False, entry.flag("disable", "disabled"), never and not activate]
            ),
            **({} if order is None else {"order": order}),
        }
    )
    settings = entry.unread(_BOOKKEEPING) | extra.unread([*_BOOKKEEPING, "selectiveLogic"])
    unused.update(name for name, value in settings.items() if _is_set(value) and value not in _DEFAULTS.get(name, ()))
    unused.update(f"@@{name}" for name in decorators)
    return Entry(entry.path, lore)


def _is_set(value: Json) -> bool:
    return any(map(_is_set, value.values())) if isinstance(value, Mapping) else bool(value)


def _without_decorators(content: str) -> tuple[dict[str, str], str]:
    """The V3 decorators, which are lines such as `@@depth 4`, and the rest of the content."""
    line = re.compile(r"^@@@?(\w+)(.*)\n?", re.MULTILINE)
    return {name: value.strip() for name, value in reversed(line.findall(content))}, line.sub("", content).strip()


def _keys(entry: Fields, written: list[str], *, is_pattern: bool) -> list[str]:
    """Keys as plain words. A regular expression is never run, since one can take for ever: only `a|b` is understood."""
    keys = []
    for key in written:
        slashed = re.fullmatch("/(.+)/[dgimsuvy]*", key, re.DOTALL)
        if not (slashed or is_pattern) or "{{" in key:
            keys.append(key)
            continue
        parts = re.fullmatch(_PLAIN_PATTERN, slashed[1] if slashed else key)
        words = (parts["group"] or parts["bare"] or "").replace("\\b", "") if parts else ""
        if words and not re.search(r"[\\^$*+?\[\]{}]" if not slashed else r"[\\^$.*+?\[\]{}]", words):
            keys += [word.strip() for word in words.split("|") if word.strip()]
        else:
            why = "A regular expression is not run. Add the words that it stands for."
            entry.omissions.add(f"the key `{printable(key)}` of {entry.path}", why)
    return list(dict.fromkeys(keys))
