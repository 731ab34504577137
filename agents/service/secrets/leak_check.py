"""SECRET_IN_TEXT: a game master's words must not show a guarded text to anyone who does not know it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lorelaw.agents.service.secrets.guarded_text import (
    Log,
    Secret,
    guarded_reads,
    guarded_slots,
    secrets_in,
    text_slots,
    texts_of,
)
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.sparse_map import VALUE, Keys
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import Step
from lorelaw.runtime.turns import Played
from lorelaw.runtime.visibility.view_diff import seen_among, told
from lorelaw.runtime.visibility.views import PUBLIC, Sight, audience_of, has_view, players

MAX_READERS = 50
"""Old texts that an event newly shows are checked for this many players, and for the spectator."""

_Shown = Callable[[State], Sequence[str]]


class _NewlyShown(NamedTuple):
    """A text or an id that an event newly shows to someone, its label in errors, and the slots that it comes from."""

    text: str
    name: str
    slots: Collection[str]
    kind: str = ""
    """The entity's kind, if this is an id."""


def refuse_secrets(program: Program, played: Played, path: str, log: Log) -> None:
    """Raises if a game master's text reveals a secret, whether this turn writes the text or only shows an older one."""
    if not program.once(guarded_slots, program.rules):
        return
    problems = [*_in_new_text(program, played, path, log)] or [*_in_old_text(program, played, path, log)]
    if problems:
        raise LorelawError("SECRET_IN_TEXT", problems[0].message, list(dict.fromkeys(problems)))


def without_secrets(program: Program, played: Played, log: Log) -> Turn:
    """Replaces each text or new id that would show a secret in a game master's safe word, which cannot be refused."""
    (proposal,) = played.turn.proposals
    paths = {detail.path for detail in _in_new_text(program, played, "", log)}
    args = dict(proposal.args)
    for param in proposal.event.params:
        if join(join("events", 0), param.name) in paths:
            args[param.name] = "unnamed" if param.new else ("…",) if isinstance(param.type, ir.SetType) else "…"
    return Turn((proposal._replace(args=args),), {})


def _in_new_text(program: Program, played: Played, path: str, log: Log) -> Iterator[Detail]:
    written = list(_written(program, played, path))
    shown: dict[Scalar, list[_Shown]] = {}
    new = {text for _, text in written}
    for value, way in _ways_shown(program, played, new) if written else ():
        shown.setdefault(value, []).append(way)
    for where, text in written:
        ways = shown.get(text, [])
        secrets = secrets_in(program, played.after, text) if ways else ()
        readers = _readers(program, played.after, ways) if secrets else ()
        for secret in secrets:
            kept_from = (who for who in readers if _is_kept_from(program, played, secret, who))
            if who := next(
                (it for it in kept_from if _would_learn(Sight(program, played.after, it), secret, text, log, new)), None
            ):
                extent = "" if secret.is_quoted_whole else "too much of "
                message = f"This would show {extent}`{secret.name(program)}` to {_called(who)}."
                yield Detail(where, message, "Reword it, or first send an event that reveals the secret.")


def _readers(program: Program, state: State, ways: Sequence[_Shown]) -> list[str]:
    """Those who are shown a value in any of these ways: the spectator first, and then the viewers by id."""
    found = {who for way in ways for who in way(state)}
    return sorted(found, key=lambda who: (who != PUBLIC, who))


def _is_kept_from(program: Program, played: Played, secret: Secret, who: str) -> bool:
    """An NPC is kept only from the whole of a secret, and not even that if the rules cannot say who knows it."""
    from_npcs_too = secret.slot.visible != ir.HIDDEN and secret.is_quoted_whole
    return from_npcs_too or who == PUBLIC or who in players(program, played.after)


def _would_learn(sight: Sight, secret: Secret, text: str, log: Log, besides: Collection[str]) -> bool:
    if any(sight.sees(secret.slot.name, keys) for keys in secret.places):
        return False
    from lorelaw.agents.service.secrets.reading import Reading  # Most texts quote no secret.

    return Reading(sight, log, besides=besides).would_learn(secret, text)


def _written(program: Program, played: Played, path: str) -> Iterator[tuple[str, str]]:
    """Each text and new id in the game master's events, with its path.

    Screening a player's text would confirm a guess.
    """
    groups: list[tuple[str, Mapping[str, ir.Param], Mapping[str, Value]]] = [
        (join(join(path, "events"), index), {param.name: param for param in event.params}, args)
        for index, (event, args, actor) in enumerate(played.turn.proposals)
        if actor is None
    ]
    for where, params, args in [*groups, (path, program.envelope, played.turn.envelope)]:
        for name, value in args.items():
            if params[name].new or plain(params[name].type) == ir.TEXT:
                texts = value if isinstance(value, tuple) else (value,)
                yield from ((join(where, name), text) for text in texts if isinstance(text, str) and text)


def _ways_shown(program: Program, played: Played, texts: Collection[str]) -> Iterator[tuple[Scalar, _Shown]]:
    """Each of `texts` that the turn put where it might be seen, with a function that lists who sees it there."""

    def at(name: str, keys: Keys) -> _Shown:
        return lambda state: audience_of(program, state, name, keys)

    def heard(audience: tuple[str, ...] | None) -> _Shown:
        viewer = program.rules.viewer
        return lambda state: [PUBLIC, *(state.ids(viewer.kind) if viewer else ())] if audience is None else audience

    for name, places in played.after.changed_since(played.before).items():
        declared = program.kinds.get(name) or program.slots.get(name)
        if declared and declared.visible != ir.HIDDEN:
            table = played.after.tables[name]
            values = (keys[0] if name in program.kinds else table.get(keys, table.default) for keys in places)
            yield from ((value, at(name, keys)) for keys, value in zip(places, values, strict=True) if value in texts)
    for reveal in (reveal for step in played.steps for reveal in step.reveals):
        yield from ((value, heard(reveal.audience)) for value in reveal.disclosed)


def _in_old_text(program: Program, played: Played, path: str, log: Log) -> Iterator[Detail]:
    """Checks older texts that the turn shows.

    Only the game master's events count, since refusing a reaction or a player's event could block the game for ever.
    """
    events = enumerate(step for step in played.steps if isinstance(step.rule, ir.Event))
    for index, step in ((index, step) for index, step in events if step.actor is None):
        for who in (PUBLIC, *players(program, step.after)[:MAX_READERS]):
            if slip := _leak(program, step, played.steps, Sight(program, played.after, who), log):
                hint = "First send an event that reveals the secret, or write a new text without it."
                yield Detail(join(join(path, "events"), index), slip, hint)
                break


def _leak(program: Program, step: Step, steps: Sequence[Step], sight: Sight, log: Log) -> str | None:
    for news in _newly_shown(program, step, sight.who):
        for secret in secrets_in(program, sight.state, news.text):
            # Allowed: a text that quotes a secret of the same field, as a rumour does, or a secret that no view can
            # show.
            if secret.slot.name in news.slots or secret.slot.visible == ir.HIDDEN:
                continue
            if secret.known_to(sight, log) or _had_read(program, step.before, sight.who, news.text):
                continue
            if not _would_learn(sight, secret, news.text, log, _shown_by(program, steps, sight.who)):
                continue
            if _is_game_masters(news, log):
                return f"This would show {news.name} to {_called(sight.who)}, and it contains `{secret.name(program)}`."
    return None


def _shown_by(program: Program, steps: Sequence[Step], who: str) -> set[str]:
    """The texts that a turn shows. None of them excuses another, or two notes with one secret would both pass."""
    return {news.text for step in steps for news in _newly_shown(program, step, who)}


def _newly_shown(program: Program, step: Step, who: str) -> Iterator[_NewlyShown]:
    seen = seen_among(program, step.before, step.after, who, program.once(_worded, program.rules))
    for kind, entity in seen.appeared:
        yield _NewlyShown(entity, f"the id `{printable(entity)}`", [slot.name for slot in program.fields[kind]], kind)
    for slot, keys, _, text in seen.changes:
        if isinstance(text, str) and text and plain(program.slots[slot].type) == ir.TEXT:
            yield _NewlyShown(text, f"`{place_name(program, slot, keys)}`", [slot])
    for reveal in told([step], who):
        for value in reveal.disclosed:
            if isinstance(value, str):
                yield _NewlyShown(value, f"`{reveal.statement.source}`", guarded_reads(program, reveal.statement))


def _worded(program: Program, rules: ir.Rules) -> set[str]:
    """The kinds and slots that can show someone an id or a text."""
    names = (*program.kinds, *(slot.name for slot in text_slots(program)))
    return {name for name in names if not program.is_hidden(name)}


def _had_read(program: Program, state: State, who: str, text: str) -> bool:
    def holding(slot: ir.Slot) -> Iterable[Keys]:
        table = state.tables[slot.name]
        if text != table.default:
            return table.find((VALUE,), (text,)) or ()
        return (keys for keys, held in texts_of(program, state, slot) if held == text)

    places = ((slot.name, keys) for slot in text_slots(program) for keys in holding(slot))
    return has_view(program, state, who) and any(Sight(program, state, who).sees(*place) for place in places)


def _is_game_masters(news: _NewlyShown, log: Log) -> bool:
    """Whether the game master wrote a text.

    A world's text is the designer's way to tell a secret, and a player's text is a guess, so neither is checked.
    """
    for entry in log():
        own = [entry.proposal, *(event for event in entry.proposal.get("events", ()) if "as" not in event)]
        given = [value for fields in own for value in fields.values()]
        # The game master also uses the world's ids, so an id counts only if their own turn created it.
        if news.kind and (news.kind, (news.text,), True) not in entry.forward:
            continue
        if news.text in given or any(isinstance(value, list) and news.text in value for value in given):
            return True
    return False


def _called(who: str) -> str:
    return "everyone" if who == PUBLIC else who
