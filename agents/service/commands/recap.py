"""`recap`: the story so far in lines of prose, for whoever resumes a session."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.replies.receipts import audience, clip, label
from lorelaw.agents.service.sessions.cache import OpenSession, RequestContext
from lorelaw.agents.service.sessions.feeds import Feed
from lorelaw.contracts import replies, requests
from lorelaw.contracts.limits import RECAP_BYTES
from lorelaw.runtime.visibility.views import GM, PUBLIC

_IN_FULL = 3
_MOST_ENTRIES = 200
_LINE = 160
_PASSAGE = 600


def recap(
    call: RequestContext,
    request: requests.Recap,
    renumbered: Callable[[replies.LogEntry], replies.LogEntry] = lambda entry: entry,
) -> replies.RecapReply:
    """`renumbered` rewrites an entry before it is put into words, for a reader who counts turns differently."""
    with call.session(request.session) as live:
        who, words = call.reader(live, request.who), live.words(request.language)
        feed = Feed(call.session_cache, live, who, request.language)
        # The game master's own log has no receipts, so those of the table stand in for them.
        table = Feed(call.session_cache, live, audience(live, call.role), request.language) if who == GM else feed
        shown = set(islice(table.entries(), _MOST_ENTRIES))
        numbers = list(islice(feed.entries(), _MOST_ENTRIES + 1))
        room, more, told = RECAP_BYTES, len(numbers) > _MOST_ENTRIES, list[list[str]]()
        for entry, receipt in _entries(feed, table, numbers[:_MOST_ENTRIES], shown, renumbered):
            lines = list(_lines(live, who, entry, receipt, words, full=len(told) < _IN_FULL))
            while not told and _size(lines) > room:
                lines.pop()
            if (room := room - _size(lines)) < 0:
                more = True
                break
            told += [lines] if lines else []
        return {**live.heading(), "as": who, "recap": [it for lines in told[::-1] for it in lines], "more": more}


def _entries(
    feed: Feed,
    table: Feed,
    numbers: list[int],
    shown: set[int],
    renumbered: Callable[[replies.LogEntry], replies.LogEntry],
) -> Iterator[tuple[replies.LogEntry, str]]:
    """Each entry with its receipt, and then the opening."""
    for number in numbers:
        receipt = renumbered(table.read(number)).get("receipt", ()) if number in shown else ()
        yield renumbered(feed.read(number)), " ".join(receipt)
    yield {"turn": 0, **feed.opening()}, ""


def _lines(
    live: OpenSession, who: str, entry: replies.LogEntry, receipt: str, words: Translator, *, full: bool
) -> Iterator[str]:
    """An earlier turn gets one line. A late one also gets what was said and told."""
    said, narration = (_by_readers(live, who, it, words) for it in (entry.get("said"), entry.get("narration")))
    events = ", ".join(words.name(str(event["event"])) for event in entry.get("events", ()))
    gist = entry.get("summary") or ("" if full else next(iter(narration.values()), "")) or receipt or events
    if gist or said or narration:
        gist = clip(gist, _PASSAGE if full else _LINE)
        yield words.phrase("Turn {number}: {what}", number=entry["turn"], what=gist).rstrip()
    if full:
        for name, text in said.items():
            yield words.phrase("{name} said: {text}", name=name, text=clip(text, _PASSAGE // 2))
        for name, text in narration.items():
            yield words.phrase("Told to {name}: {text}", name=name, text=_shortened(text))


def _by_readers(
    live: OpenSession, who: str, texts: str | Mapping[str, str] | None, words: Translator
) -> dict[str, str]:
    """Each distinct text, under the names of its readers."""
    viewer, sight, readers = live.program.rules.viewer, live.sight(who), dict[str, list[str]]()
    for seat, text in ({who: texts} if isinstance(texts, str) else texts or {}).items():
        known = viewer and seat not in (GM, PUBLIC) and live.state.exists(viewer.kind, seat)
        readers.setdefault(text, []).append(label(sight, viewer.kind, seat) if viewer and known else seat)
    named: dict[str, str] = {}
    for text, names in readers.items():
        name = words.phrase(", ").join(names)
        named[f"{name} ({len(named) + 1})" if name in named else name] = text
    return named


def _shortened(text: str) -> str:
    """Narration on one line. A long one loses its middle, since its end is where play resumes."""
    text = " ".join(text.split())
    whole = text if len(text) <= _PASSAGE else f"{text[: _PASSAGE // 3]} … {text[-2 * _PASSAGE // 3 :]}"
    return clip(whole, 2 * _PASSAGE)


def _size(lines: list[str]) -> int:
    return sum(len(line.encode()) + 3 for line in lines)
