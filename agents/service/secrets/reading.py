"""What one reader has been able to read. To repeat any of it gives nothing away."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain

from lorelaw.agents.service.replies.labels import label
from lorelaw.agents.service.secrets.guarded_text import Log, Secret, text_slots, texts_of
from lorelaw.agents.service.secrets.quotation import Quotation, passages
from lorelaw.agents.service.secrets.wording import Wording, spelling, wording
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.visibility.views import Sight

_SHORT = 30


class Reading:
    """The texts that a reader sees or has been told. They are gathered only once something looks like a leak."""

    def __init__(
        self,
        sight: Sight,
        log: Log,
        *,
        besides: Collection[str] = (),
        own_words: str = "",
        background: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        """`besides` are the texts being screened, which cannot excuse themselves.

        `background` gives what the reader could look up, such as public lore. It never excuses a whole guarded text.
        """
        self.sight = sight
        self.log = log
        self._besides = besides
        self._own_words = own_words.splitlines()
        self._read_background = background

    def would_learn(self, secret: Secret, text: str) -> bool:
        """Whether what `text` quotes of a secret is new to the reader."""
        return not secret.known_to(self.sight, self.log) and not all(
            self._has_read(secret, quoted, wording(text)) for quoted in secret.quoted
        )

    def has_word(self, word: str) -> bool:
        """Whether the reader has met this word, or in a script without spaces these characters, in any text."""
        wanted = wording(word)
        stem = wanted.words[0].stem
        texts = map(
            wording, chain(self._own_words, self._containing([stem], guesses=True), self._background_with([stem]))
        )
        return any(stem in text.positions if len(wanted.words) == 1 else word in text.spelling for text in texts)

    def _has_read(self, secret: Secret, quoted: Quotation, text: Wording) -> bool:
        """All of a secret must have been in one text. Less may be put together from several, such as two names."""
        own, guarded = wording(secret.text), secret.slot.guarded
        stems = [own.words[at].stem for at in quoted.words] or [own.spelling]
        texts: Iterable[str] = self._containing(stems, guesses=not guarded)
        is_all = quoted.words.issuperset(own.weighty)
        if guarded and is_all:
            # A name on a list is known as a name. Whose it is, is not.
            bearers = self._names_of_bearers(secret) & text.positions.keys()
            texts = (it for it in texts if bearers <= wording(it).positions.keys())
        else:
            texts = chain(texts, self._background_with(stems))
        texts = chain(self._own_words, texts)
        if not own.words:
            return any(secret.text.strip() in it for it in texts)
        read = (passage for it in texts for passage in passages(own, wording(it)))
        if is_all:
            return any(passage >= quoted.words for passage in read)
        known = list(read)
        unread = (sum(0.5 if own.words[at].unspaced else 1 for at in quoted.words - passage) for passage in known)
        adds_one_word = quoted.extent != "clause" and min(unread, default=2) <= 1
        return adds_one_word or not quoted.words.difference(*known)

    def _names_of_bearers(self, secret: Secret) -> set[str]:
        """The stems of what the reader calls those whose secret it is."""
        kinds = [kind_of(key.type) for key in secret.slot.keys]
        bearers = {(kind, str(key)) for keys in secret.places for kind, key in zip(kinds, keys, strict=True) if kind}
        names = (label(self.sight, *it) for it in bearers if self.sight.sees_entity(*it))
        return {stem for name in names for stem in wording(name).positions}

    def _containing(self, stems: Collection[str], *, guesses: bool) -> Iterator[str]:
        """The texts with these stems that the reader sees or was told. Players' texts count only with `guesses`."""
        sight = self.sight

        def counts(text: str) -> bool:
            return text not in self._besides and _has_stems(stems, text) and (guesses or text not in self._guesses)

        for slot in text_slots(sight.program):
            if not sight.program.is_hidden(slot.name):
                held = texts_of(sight.program, sight.state, slot)
                yield from (text for keys, text in held if counts(text) and sight.sees(slot.name, keys))
        yield from filter(counts, self._told)

    def _background_with(self, stems: Collection[str]) -> Iterator[str]:
        yield from (text for text in self._background if _has_stems(stems, text))

    @cached_property
    def _background(self) -> list[str]:
        return list(self._read_background())

    @cached_property
    def _told(self) -> set[str]:
        heard = (
            it for entry in self.log() for it in entry.told if it.audience is None or self.sight.who in it.audience
        )
        return {text for told in heard for text in (told.value, *(told.holes or ())) if isinstance(text, str)}

    @cached_property
    def _guesses(self) -> set[str]:
        """What players wrote. A right guess must not allow the game master to confirm it."""
        events = (event for entry in self.log() for event in entry.proposal.get("events", ()) if "as" in event)
        given = (value for event in events for value in event.values())
        return {it for value in given for it in (value if isinstance(value, list) else [value]) if isinstance(it, str)}


def _has_stems(stems: Collection[str], text: str) -> bool:
    """A quick test for two of the stems, or for one if there is only one or the text is as short as a name."""
    return sum(map(spelling(text).__contains__, stems)) >= (1 if len(text) <= _SHORT else min(len(stems), 2))
