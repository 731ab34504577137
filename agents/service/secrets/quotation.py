"""Whether a text quotes a secret: whole, nearly whole, or by a passage that is long enough to give it away.

A near match is a local alignment. Words of weight that the two texts share are chained in order, and the best chain
is judged by its score and by how much of the secret it covers.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log
from typing import Literal, NamedTuple

from lorelaw.agents.service.secrets.common_words import EVERYDAY_WORDS, NAME_PARTICLES, NEGATIONS, PERSONAL_PRONOUNS
from lorelaw.agents.service.secrets.wording import Word, Wording

_UNMISTAKABLE = 12
"""So many letters in a row do not turn up across other words by chance."""
_UNMISTAKABLE_PHRASE = 8
_STATEMENT, _LONG_SENTENCE = 4, 7
"""The words in a remark that is guarded if one of them is rare, and in one that is guarded whatever they are."""
_SHORT_NAME = 5
_PREFIXES = ("و", "ب", "ل", "ال", "وال", "ו", "ה", "ב", "ל", "ש")
"""Arabic and Hebrew join these to the next word."""

_FUNCTION_WORD = 0.2
"""What a shared function word adds to a chain's score."""
_WIDEST_GAP = 1.25
"""The most weight that a chain skips in either text between two shared words."""
_MOST_SKIPPED = 6
_GAP_COST = 0.3
_MOST_REPEATS = 4
"""A chain uses only so many of a stem's places in a secret, which keeps the search linear."""
_NEARLY_WHOLE = 0.75
"""The share of a secret's weight that counts as nearly all of it."""
# The least score of a chain that repeats any passage, a whole clause or nearly all, and every word of weight.
_PASSAGE, _CLAUSE, _WHOLE = 2.9, 2.0, 1.7
_FEW_SECRETS, _SECRETS_PER_WORD = 100, 30
"""Past a few secrets, a passage needs one more rare word whenever their number grows by this factor."""


class Quotation(NamedTuple):
    """The part of a secret that a text repeats."""

    extent: Literal["whole", "nearly", "clause", "passage"]
    words: frozenset[int]
    """The positions in the secret of the words of weight that are repeated, and of any `not` among them."""
    margin: float = 0.0
    """How far a passage's score is above the least that counts."""


def quotations(secret: Wording, text: Wording) -> list[Quotation]:
    """The ways in which `text` gives `secret` away."""
    if quotes_whole(secret, text):
        return [Quotation("whole", frozenset(secret.weighty))]
    if secret.weight < 1.5 or len(secret.weighty) < 2:
        return []
    return list(dict.fromkeys(filter(None, (_judged(secret, text, chain) for chain in _chains(secret, text)))))


def beyond_chance(quoted: Quotation, secrets: int) -> bool:
    """The more secrets a game has, the likelier any text is to share a passage with one, so the longer it must be."""
    return quoted.extent != "passage" or quoted.margin >= log(max(secrets / _FEW_SECRETS, 1), _SECRETS_PER_WORD)


def passages(secret: Wording, text: Wording) -> list[frozenset[int]]:
    """The words of `secret` in each passage that `text` shares with it. One word counts only if it is all of `text`."""
    if next(_occurrences(secret, text), None):
        return [frozenset(range(len(secret.words)))]
    if len(text.weighty) == 1 and text.positions.keys() <= secret.positions.keys():
        return [frozenset(secret.positions[text.words[text.weighty[0]].stem])]
    return [_repeated(secret, text, chain) for chain in _chains(secret, text)]


def quotes_whole(secret: Wording, text: Wording) -> bool:
    """Whether `text` has all of `secret`, and that is more than anyone might say by chance."""
    if not secret.words:
        return bool(secret.text.strip()) and secret.text.strip() in text.text
    return any(_is_telling(secret, text, *span) for span in _occurrences(secret, text))


def is_name(text: Wording) -> bool:
    """Whether a text is a few capitalised words, such as `Anselm de Crake`."""
    words = text.words
    return (
        0 < len(words) <= 6
        and words[-1].script == "U"
        and not is_remark(text)
        and all(word.script == "U" or word.text in NAME_PARTICLES or len(word.text) == 1 for word in words)
    )


def is_remark(text: Wording) -> bool:
    """Whether a text reads as something said or thought, and not as a name, a password or a role."""
    return text.ends_in_a_stop or (len(text.words) > 1 and any(it.text in PERSONAL_PRONOUNS for it in text.words))


def _is_telling(secret: Wording, text: Wording, first: int, end: int) -> bool:
    """Whether an occurrence of the whole secret, in these words of `text`, gives anything away."""
    words, weight = secret.words, secret.weight
    if is_remark(secret):
        if not _is_brief(secret):
            return True
        if _says_something(secret) and _ends_clause(text, end):
            return True
        return weight >= 1 and all(it.opens_sentence for it in (text.words[first], *text.words[end : end + 1]))
    if len(words) > 1 or words[0].script != "U":
        return weight > 0 or len(words) >= _LONG_SENTENCE or (is_name(secret) and _capitalised(text, first, end))
    # A name that is also an ordinary word, such as Rose or Will, counts where it is written as a name.
    found = text.words[first]
    if not weight:
        return found.script == "U" and not found.opens_clause and len(found.text) > 1
    may_be_a_word = words[0].text in EVERYDAY_WORDS or len(words[0].text) <= _SHORT_NAME
    return found.script == "U" or not (text.has_capitals and may_be_a_word)


def _is_brief(remark: Wording) -> bool:
    """Whether anyone might say as much. Such a remark counts only where it ends a clause, or is a whole sentence."""
    count = len(remark.words)
    if _is_exclaimed(remark) and count <= _STATEMENT:
        return True
    return count < _LONG_SENTENCE and remark.weight < (1 if count >= _STATEMENT else 3)


def _says_something(brief: Wording) -> bool:
    return brief.weight >= 2 and not _is_exclaimed(brief)


def _is_exclaimed(remark: Wording) -> bool:
    return remark.text.rstrip().endswith(("!", "?", "！", "？"))


def _ends_clause(text: Wording, end: int) -> bool:
    return end == len(text.words) or text.words[end].opens_clause


def _capitalised(text: Wording, first: int, end: int) -> bool:
    return text.words[end - 1].script == "U" and end - first > 1


def _occurrences(secret: Wording, text: Wording) -> Iterator[tuple[int, int]]:
    """The first word and the end of each stretch of `text` that spells `secret` as words, and not across them."""
    wanted, starts = secret.spelling, None
    position = text.spelling.find(wanted) if wanted else -1
    while position >= 0:
        starts = starts or list(text.word_at)
        first, end = bisect_left(starts, position + 1) - 1, bisect_left(starts, position + len(wanted))
        if _stands_as_words(secret, text.words[first:end], position):
            yield first, end
        position = text.spelling.find(wanted, position + max(1, len(wanted) // 2))


def _stands_as_words(secret: Wording, found: Sequence[Word], position: int) -> bool:
    size, first, last = len(secret.spelling), found[0], found[-1]
    if size >= _UNMISTAKABLE and len(secret.words) > 1:
        return True
    before, after = first.text[: position - first.start], last.text[position + size - last.start :]
    if before and not (size >= 4 and before in _PREFIXES):
        return False
    if after and not (size >= 4 and _is_inflected(secret.words[-1], last, after)):
        return False
    if first.script == "g" and not first.gap:  # Korean joins particles to the end of a word, but not to its start.
        return False
    if size >= (_UNMISTAKABLE_PHRASE if len(secret.words) > 1 else _UNMISTAKABLE):
        return True
    # A word may be split by hyphens or spelt out, but `There's a` is not `Theresa`.
    return all(
        word.start - position in secret.word_at or " " not in word.gap or len(word.text) == len(previous.text) == 1
        for previous, word in pairwise(found)
    )


def _is_inflected(wanted: Word, found: Word, ending: str) -> bool:
    if ending.isascii():
        return ending == "s" and found.script == wanted.script
    return found.stem in (wanted.text, wanted.stem)


class _Chain(NamedTuple):
    score: float
    links: tuple[tuple[int, int], ...]
    """The positions of each shared word of weight, in the secret and in the text."""


class _Link(NamedTuple):
    """The best chain that ends at a shared word."""

    score: float
    previous: tuple[int, int] | None


def _chains(secret: Wording, text: Wording) -> Iterator[_Chain]:
    """The best chain to each shared word that no chain goes on from, if it has two words or more."""
    best: dict[tuple[int, int], _Link] = {}
    shared: dict[int, list[int]] = {}
    for there in sorted(at for stem in secret.positions for at in text.positions.get(stem, ())):
        shared[there] = secret.positions[text.words[there].stem][:_MOST_REPEATS]
        for here in shared[there]:
            options = [_Link(_lead_in(secret, text, here, there, -1), None)]
            options += [
                _Link(best[last, earlier].score + bridge, (last, earlier))
                for earlier in range(max(there - _MOST_SKIPPED - 1, 0), there)
                for last in shared.get(earlier, ())
                if 0 < here - last <= _MOST_SKIPPED + 1
                if (bridge := _bridge(secret.words[last + 1 : here], text.words[earlier + 1 : there])) is not None
            ]
            link = max(options, key=lambda it: it.score)
            best[here, there] = link._replace(score=link.score + _worth(secret.words[here]))
    continued = {link.previous for link in best.values()}
    for end, link in best.items():
        if link.previous and end not in continued:
            links = [end]
            while previous := best[links[-1]].previous:
                links.append(previous)
            yield _Chain(link.score + _lead_in(secret, text, *end, 1), tuple(reversed(links)))


def _worth(word: Word) -> float:
    """A name within a secret counts for less: most are those of people and places that the story often mentions."""
    return min(word.weight, 0.6) if word.script == "U" and not word.opens_sentence else word.weight


def _lead_in(secret: Wording, text: Wording, here: int, there: int, step: int) -> float:
    """The score of the function words that both texts have just before a shared word, or just after."""
    count = 0
    while (
        count < _MOST_SKIPPED
        and 0 <= (here := here + step) < len(secret.words)
        and 0 <= (there := there + step) < len(text.words)
    ):
        if secret.words[here].weight or secret.words[here].text != text.words[there].text:
            break
        count += 1
    return _FUNCTION_WORD * count * (0.5 if count and secret.words[here - step].unspaced else 1)


def _bridge(own: Sequence[Word], other: Sequence[Word]) -> float | None:
    """What the words between two shared words add to a chain's score, or `None` if they end the chain."""
    skipped = [sum(word.weight for word in side) for side in (own, other)]
    if max(skipped) > _WIDEST_GAP or any(word.script == "d" for word in own):
        return None
    shared = {word.text for word in other}
    if NEGATIONS.isdisjoint(shared) and any(word.text in NEGATIONS for word in own):  # It says the opposite.
        return None
    bonus = sum(_FUNCTION_WORD * (0.5 if it.unspaced else 1) for it in own if not it.weight and it.text in shared)
    return bonus - _GAP_COST * max(skipped)


def _repeated(secret: Wording, text: Wording, chain: _Chain) -> frozenset[int]:
    """A reader who knows of Greta and of the Count's niece has yet to learn that Greta is `not` his niece."""
    (first, start), (last, end) = chain.links[0], chain.links[-1]
    denies = any(word.text in NEGATIONS for word in text.words[start:end])
    denials = (at for at in range(first, last) if denies and secret.words[at].text in NEGATIONS)
    return frozenset(at for at, _ in chain.links).union(denials)


def _judged(secret: Wording, text: Wording, chain: _Chain) -> Quotation | None:
    repeated = _repeated(secret, text, chain)
    if _gives_another_number(secret, text, chain):
        return None
    if (
        is_remark(secret)
        and _is_brief(secret)
        and not (_says_something(secret) and _ends_clause(text, chain.links[-1][1] + 1))
    ):
        return None
    share = sum(secret.words[at].weight for at in repeated) / secret.weight
    found = text.words[chain.links[0][1] : chain.links[-1][1] + 1]
    in_one_clause = not any(word.opens_clause for word in found[1:])
    is_title = all(secret.words[here].script == text.words[there].script == "U" for here, there in chain.links)
    if repeated.issuperset(secret.weighty):
        enough = _WHOLE if in_one_clause and len(secret.words) > 2 else _CLAUSE
        return Quotation("nearly", repeated) if is_title or chain.score >= enough else None
    if (is_title or chain.score >= _CLAUSE) and _has_whole_clause(secret, repeated):
        return Quotation("clause", repeated)
    if share >= _NEARLY_WHOLE and chain.score >= _CLAUSE:
        return Quotation("nearly", repeated)
    return Quotation("passage", repeated, chain.score - _PASSAGE) if chain.score >= _PASSAGE else None


def _gives_another_number(secret: Wording, text: Wording, chain: _Chain) -> bool:
    """`The code is 1234` does not give away `The code is 4471`."""
    numbers = {word.text for word in secret.words if word.script == "d"}
    around = text.words[max(chain.links[0][1] - _MOST_SKIPPED, 0) : chain.links[-1][1] + _MOST_SKIPPED + 1]
    others = {word.text for word in around if word.script == "d"}
    return bool(numbers - others) and bool(others - numbers)


def _has_whole_clause(secret: Wording, repeated: frozenset[int]) -> bool:
    """Whether `repeated` has two words or more of one clause of the secret, and none of that clause is missing."""
    clauses: list[set[int]] = []
    for at, word in enumerate(secret.words):
        if word.opens_clause:
            clauses.append(set())
        if word.weight:
            clauses[-1].add(at)
    return any(len(clause) > 1 and clause <= repeated for clause in clauses)
