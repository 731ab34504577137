"""The parts of a name, any of which gives the whole away."""

from collections.abc import Iterator

from lorelaw.agents.service.secrets.common_words import HAN_NAME_ENDINGS, HAN_SURNAMES, NAME_PARTICLES
from lorelaw.agents.service.secrets.quotation import is_name, is_remark, quotes_whole
from lorelaw.agents.service.secrets.word_index import may_be_a_name
from lorelaw.agents.service.secrets.wording import Word, Wording, wording


def parts_used(name: str, text: Wording, *, caseless: bool) -> Iterator[str]:
    """Each part of `name` that `text` uses as a name. It has none unless it looks like one.

    Capitals mark a name. With `caseless`, a few words in a script that has no capitals are taken for one too.
    """
    if not may_be_a_name(name):
        return
    own = wording(name)
    if is_name(own):
        for word in own.words:
            if _can_be_a_name(word) and any(_is_used(word, text.words[at]) for at in _same_stem(word, text)):
                yield word.text
    elif caseless and not is_remark(own):
        yield from (part for part in _caseless_parts(own) if quotes_whole(wording(part), text))


def _can_be_a_name(word: Word) -> bool:
    return word.script == "U" and word.weight > 0 and len(word.text) > 1 and word.text not in NAME_PARTICLES


def _same_stem(word: Word, text: Wording) -> list[int]:
    return [at for stem in {word.stem, word.text} for at in text.positions.get(stem, ())]


def _is_used(part: Word, found: Word) -> bool:
    """An everyday word has a capital at the start of any sentence, so there it is no sign of a name."""
    same = found.text in (part.text, f"{part.text}s") or not part.text.isascii()
    return same and found.script == "U" and (part.weight == 1 or not found.opens_clause)


def _caseless_parts(name: Wording) -> Iterator[str]:
    words = name.words
    if not words or any(word.opens_clause for word in words[1:]):
        return
    groups: list[list[Word]] = []
    for word in words:
        if word.gap or not groups:
            groups.append([])
        groups[-1].append(word)
    if len(groups) == 1:
        groups = _family_and_given_name(words)
    elif len(groups) > 4 or not all(_is_caseless(word) and (word.weight or word.unspaced) for word in words):
        return
    for group in groups:
        weights = [0.3 if word.script == "g" or word.text in HAN_NAME_ENDINGS else 0.0 for word in group]
        weights = [word.weight or least for word, least in zip(group, weights, strict=True)]
        if (all(weights) or len(group) > 2) and sum(weights) >= 0.75:
            yield "".join(word.text for word in group)


def _family_and_given_name(words: list[Word]) -> list[list[Word]]:
    """Chinese, Japanese and Korean names are written without a space. One character alone is too common to count."""
    scripts = {word.script for word in words}
    if (scripts == {"h"} and len(words) in (3, 4) and words[0].text in HAN_SURNAMES) or (
        scripts == {"g"} and len(words) == 3
    ):
        return [words[:-2], words[-2:]]
    if scripts == {"h"} and 5 <= len(words) <= 10 and words[-3].text in HAN_SURNAMES:  # A title, and then the name.
        return [words[:-3], words[-3:], words[-2:]]
    return []


def _is_caseless(word: Word) -> bool:
    return word.script != "d" and word.text.upper() == word.text
