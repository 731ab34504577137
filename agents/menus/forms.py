"""The questions that fill in a choice, in words, with the answers that one participant can tell might pass."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import msgspec

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.menus.entries import Offer
from lorelaw.agents.menus.search import Search
from lorelaw.agents.menus.usable import samples
from lorelaw.agents.service.new_game.world_patches import in_language
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kind_of, plain
from lorelaw.runtime.proposals import default_of, is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.visibility.views import Sight

_QUESTION_MARKS = ("?", "？")
_MOST_JUDGED = 100
"""Past so many things to choose from, all are listed, since trying each against the rules would be felt."""


class Option(msgspec.Struct, frozen=True):
    value: ir.Scalar
    label: str


class Question(msgspec.Struct, frozen=True):
    """One argument. A number with few possible values lists them as `options` too."""

    name: str
    text: str
    help: str
    kind: Literal["one", "several", "number", "text", "id"]
    options: list[Option]
    low: int | None
    high: int | None
    sizes: list[int]
    """For a set, how many members it may have. Empty if any number will do."""
    required: bool
    default: Value
    default_label: str


def questions(search: Search, words: Translator, offer: Offer, answers: Mapping[str, Value]) -> list[Question]:
    """A question for each parameter that `answers` lacks, the required ones first."""
    texts = _texts(search.sight, words, offer)
    params = sorted(offer.form.params, key=lambda param: not is_required(param))
    return [_question(search, words, offer, it, answers, texts[it.name]) for it in params if it.name not in answers]


def said(sight: Sight, words: Translator, of: ir.Type, value: Value) -> str:
    """An argument as a player would say it."""
    if of == ir.TEXT and value:
        return str(value)
    items = value if isinstance(value, tuple) else (value,)
    shown = [worded(sight, of, item, words) for item in items if item is not None]
    return words.phrase(", ").join(filter(None, shown)) or words.phrase("nothing")


def _question(
    search: Search, words: Translator, offer: Offer, param: ir.Param, answers: Mapping[str, Value], text: str
) -> Question:
    sight, of, several = search.sight, plain(param.type), isinstance(param.type, ir.SetType)
    values = None if param.new else search.values(of)
    kind: Literal["one", "several", "number", "text", "id"] = "several" if several else "one"
    low, high, sizes = None, None, []

    def passing(tried: Iterable[Value]) -> list[Value]:
        return [value for value in tried if search.is_usable(offer, {**answers, param.name: value})]

    if values is None:
        kind = "id" if param.new else "number" if isinstance(of, ir.IntType) and not several else "text"
    elif len(values) <= _MOST_JUDGED and several:
        counts = {len(it) for it in passing(samples(sight, param)) if isinstance(it, tuple)}
        sizes = sorted(counts) if 0 < len(counts) < min(len(values), 4) else []
    elif len(values) <= _MOST_JUDGED:
        likely = [value for value in values if passing([value])]
        # If nothing seems to pass, the engine then says why not.
        values = likely if likely or not is_required(param) else values
    if isinstance(of, ir.IntType):
        low, high = of.low, of.high
        if low is not None and high is not None and high - low < _MOST_JUDGED and not several:
            values = numbers = [number for number in range(low, high + 1) if passing([number])]
            low, high = (numbers[0], numbers[-1]) if numbers else (low, high)
    default = default_of(sight.program, param)
    # Leaving it out is not offered when the rules would refuse that, and would accept something else.
    required = is_required(param) or (kind == "one" and bool(values) and not passing([default]))
    blank = in_language(offer.blank.get(param.name, ""), words.language)
    doc = "" if param.name in offer.ask else " ".join(words.translations.get(param.doc, param.doc).split())
    return Question(
        param.name,
        text,
        "" if doc == text else doc,
        kind,
        _options(sight, words, of, values or ()),
        low,
        high,
        sizes,
        required,
        default,
        "" if required else blank or said(sight, words, param.type, default),
    )


def _options(sight: Sight, words: Translator, of: ir.PlainType, values: Sequence[ir.Scalar]) -> list[Option]:
    """Options that still read alike, such as two members of one name, are numbered."""
    labels = [worded(sight, of, value, words) for value in values]
    counts, seen, options = Counter(labels), Counter[str](), []
    for value, label in zip(values, labels, strict=True):
        seen[label] += 1
        distinct = words.phrase("{name} ({keys})", name=label, keys=seen[label]) if counts[label] > 1 else label
        options.append(Option(value, distinct))
    return options


def _texts(sight: Sight, words: Translator, offer: Offer) -> dict[str, str]:
    """Each parameter's question: its translation, its `ask`, its comment, or else one for its type."""
    params, texts = offer.form.params, {}
    usual = {param.name: _by_type(sight, words, param) for param in params}
    for param in params:
        doc = " ".join(words.translations.get(param.doc, param.doc).split())
        if words.name(param.name).endswith(_QUESTION_MARKS):
            texts[param.name] = words.name(param.name)
        elif param.name in offer.ask:
            texts[param.name] = in_language(offer.ask[param.name], words.language)
        elif doc.endswith(_QUESTION_MARKS):
            texts[param.name] = doc
        elif [*usual.values()].count(usual[param.name]) > 1:
            texts[param.name] = words.phrase("{name} ({keys})", name=usual[param.name], keys=words.name(param.name))
        else:
            texts[param.name] = usual[param.name]
    return texts


def _by_type(sight: Sight, words: Translator, param: ir.Param) -> str:
    of, viewer, name = plain(param.type), sight.program.rules.viewer, words.name(param.name)
    if param.new:
        return words.phrase("What is its id?")
    if viewer and kind_of(of) == viewer.kind:
        return words.phrase("Who?")
    match of:
        case ir.KindType(declared) | ir.EnumType(declared):
            return words.phrase("Which {thing}?", thing=words.name(declared).lower() or name)
        case ir.BoolType():
            return words.phrase("{thing}: yes or no?", thing=name[:1].upper() + name[1:])
        case ir.IntType():
            return words.phrase("What number for “{thing}”?", thing=name)
        case ir.TextType():
            return words.phrase("In what words?")
