"""What the host can do: list the games, and make, seat and delete tables."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import segno

from lorelaw.agents.prompts.assembly import Prompts
from lorelaw.agents.server.publishing import Update, number_history, publish
from lorelaw.agents.server.records import FAMILY, TABLE_OF_SESSION, TABLES, SeatRecord, TableRecord, decode_table
from lorelaw.agents.server.tables import Tables, is_table_id, lock_of
from lorelaw.agents.server.tokens import digest, new_token
from lorelaw.agents.service.new_game.opening import candidate, told_to
from lorelaw.agents.service.new_game.own_setting import GAME, is_converted
from lorelaw.agents.service.new_game.world_patches import in_language
from lorelaw.agents.service.replies.receipts import cast_of, label
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import OpenSession, now
from lorelaw.agents.service.sessions.create import about_of, is_session
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts import http, requests
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.resources import deep_recursion
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.store.interface import Writer
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.values import GM, PUBLIC

# fmt: off
ALLOWED_FIELDS = frozenset({
    "character", "encoding_check", "exclude_tags", "exclude_worlds", "game", "language", "lean", "mode",
    "mostly_gender", "npc_gender", "opening", "players", "preferences", "query", "request_id", "seed", "tags", "world",
})
"""The fields of `new` that a request may have. `game` and `world` must name what the server offers."""
# fmt: on
_TOKENS_PER_SEAT = 4
"""A retried request for a table gets further tokens, since the first ones are not stored. So many stay valid."""


class NewTable(requests.New, http.TableOptions):
    """Starts a table."""


def offered_games(tables: Tables) -> dict[str, str]:
    return {**{name: name for name in bundled_games()}, **tables.settings.games}


def games(tables: Tables, request: http.Games) -> http.GamesReply:
    settings = tables.settings
    return {
        "games": [_listing(tables, name, given, request.language) for name, given in offered_games(tables).items()],
        "model": settings.endpoint is not None,
        "loopback": settings.loopback,
        "public_url": settings.public_url,
    }


@deep_recursion()
def new_table(tables: Tables, request: NewTable) -> http.NewTableReply:
    given = request.model_dump(exclude_defaults=True, exclude={"game_master", "bots"})
    source = _source(tables, request, given)
    _require_room(tables)
    started: Reply = {"session": source}
    if not is_session(source):
        scoped = request.request_id and f"table/{request.request_id}"
        own = {"game": source, "request_id": scoped, "unproved": tables.settings.unproved}
        started = tables.service.call("new", {**given, **own, **_world(tables, source, request.world)})
        _keep_opening(tables, started)
    try:
        return tables.sessions.transactions.run(partial(_seat, tables, request, started))
    except LorelawError as error:
        if error.code == "INVALID_INPUT" and not is_session(source):
            tables.service.delete_session(session=started["session"], confirm=True)
        raise


def list_tables(tables: Tables, request: http.Plain) -> http.TablesReply:
    return {"tables": [it.listing() for it in sorted(tables.all(), key=lambda it: it.created, reverse=True)]}


def seating(tables: Tables, request: http.Seating, table: str) -> http.TableListing:
    def change(update: Update) -> http.TableListing:
        _seat_bots(update.record, request.bots)
        return update.record.listing()

    return tables.update(_existing(tables, table), change)


def replace_token(tables: Tables, request: http.ReplaceToken, table: str) -> http.TokenReply:
    token = new_token()

    def change(update: Update) -> None:
        seats = update.record.seats
        if request.seat not in seats and request.seat in cast_of(update.opened):
            seats[request.seat] = SeatRecord([], _public_name(update.opened, request.seat))
            number_history(update, request.seat)
        _require_seats([request.seat], list(seats), "seat")
        seats[request.seat].digests = [digest(token)]

    tables.update(_existing(tables, table), change)
    return {"seat": request.seat, "token": token}


def delete_table(tables: Tables, request: http.Plain, table: str) -> http.TableListing:
    """Deletes a table with its saves and its session, and erases what was said in it."""

    def close(update: Update) -> tuple[TableRecord, list[str]]:
        for seat in update.record.seats.values():
            seat.digests = []
        held = update.caller.session_cache.store.family_saves(update.opened.session.family)
        return update.record, [it.slot for it in held.values() if it.slot.startswith(f"{table}/")]

    record, slots = tables.update(_existing(tables, table), close)
    for slot in slots:
        tables.service.delete_save(slot=slot, confirm=True)
    tables.service.delete_session(session=record.session, confirm=True)
    return record.listing()


def qr_code(tables: Tables, request: http.QrCode) -> http.QrReply:
    return {"image": segno.make_qr(request.text, error="l").svg_data_uri(light="#fff", omitsize=True)}


@lru_cache(maxsize=64)
def _listing(tables: Tables, name: str, given: str, language: str | None) -> http.GameListing:
    bundle, found = _bundle(tables, given), dict[str, Any](languages=[], worlds=[])
    if not (is_session(given) or is_converted(given)):
        found = tables.service.worlds(game=given, language=language)
    words, rules = bundle.translations.get(language or "", {}), bundle.rules
    runs_itself = not (rules.hooks or any(event.by == "gm" and not event.meta for event in rules.events))
    model: list[http.GameMaster] = ["model"] if tables.settings.endpoint else []
    return {
        "name": name,
        "title": _title(name, words),
        "about": words.get(rules.doc, rules.doc),
        "game_masters": ["nobody", "person"] if runs_itself else [*model, "person", "nobody"],
        "bots": Prompts(bundle, tables.sessions.home).table.bots is not None,
        "languages": found["languages"],
        "worlds": found["worlds"],
    }


def _bundle(tables: Tables, given: str) -> Bundle:
    return tables.service.bundle(given) if is_session(given) else compile_game(GAME if is_converted(given) else given)


def _source(tables: Tables, request: NewTable, given: Mapping[str, Json]) -> str:
    """What the game was given as when the server started."""
    offered = offered_games(tables)
    if request.game not in offered:
        message = f"This server offers no game `{printable(request.game)}`."
        hint = f"{nearest(request.game, list(offered), 'games')} Another is named when `serve` starts."
        raise LorelawError("NOT_FOUND", message, path="game", hint=hint)
    for key in sorted(given.keys() - ALLOWED_FIELDS):
        raise LorelawError("FORBIDDEN", f"A request for a table may not have `{key}`.", path=key, hint="Leave it out.")
    if request.game_master == "model" and tables.settings.endpoint is None:
        hint = "Start `serve` with --endpoint URL and --model NAME."
        raise LorelawError("INVALID_INPUT", "This server has no model.", path="game_master", hint=hint)
    return offered[request.game]


def _world(tables: Tables, game: str, world: Mapping[str, object] | str | None) -> dict[str, Json]:
    """`new` would read any other text as a path."""
    if not isinstance(world, str):
        return {}
    offered = {**{name: name for name in _bundle(tables, game).worlds}, **tables.settings.worlds}
    if world not in offered:
        message = f"This server offers no world `{printable(world)}`."
        raise LorelawError("NOT_FOUND", message, path="world", hint=nearest(world, list(offered), "worlds"))
    return {"world": offered[world]}


def _keep_opening(tables: Tables, started: Reply) -> None:
    """An opening is written for one player. Another seat gets it only if it tells that seat nothing hidden."""
    session, opening = started["session"], started["opening"]
    if not (text := opening.get("text")):
        return
    with tables.service.caller.session(session) as opened:
        readers, world = [*cast_of(opened), PUBLIC], opened.game.bundle.worlds.get(opening["world"])
    written, words = candidate(opening["world"], world).about.openings.get(opening["name"]), opened.words()

    def is_open_to(reader: str) -> bool:
        with suppress(LorelawError):
            if written and told_to(opened.sight(reader), in_language(written.text, words.language), "", words) == text:
                findings = tables.service.screen(session=session, text=text, as_=reader)["findings"]
                return all(it["kind"] != "secret" for it in findings)
        return False

    for reader in readers:
        if started["player"] in (None, reader) or is_open_to(reader):
            tables.service.archive(session).put_exchange(0, Exchange(reader, narration=text))


def _require_room(tables: Tables) -> None:
    with tables.sessions.database.read() as store:
        count = len(store.documents(FAMILY, TABLE_OF_SESSION))
    if count >= tables.settings.max_tables:
        hint = "Delete one, or start `serve` with a higher --max-tables."
        raise LorelawError("LIMIT_EXCEEDED", f"This server holds {count} tables, which is its limit.", hint=hint)


def _seat(tables: Tables, request: NewTable, started: Reply) -> http.NewTableReply:
    """Stores the table of a session, unless it has one, and makes a token for each seat."""
    session, caller = started["session"], tables.service.caller
    with caller.session(session, write=True) as opened:
        transaction = tables.sessions.current
        known = transaction.watch(opened.session.family, lambda it: it.document(FAMILY, TABLE_OF_SESSION + session))
        if known:
            key = TABLES + known.decode()
            record = decode_table(
                transaction.watch(lock_of(known.decode()), lambda it: it.document(FAMILY, key)) or b""
            )
        else:
            record = _new_record(opened, request, in_language(about_of(caller, opened).title, opened.session.language))

            def index(store: Writer) -> None:
                store.put_document(FAMILY, TABLE_OF_SESSION + session, record.id.encode(), session)

            transaction.defer(opened.session.family, index)
        update, tokens = Update(caller, record, opened), {name: new_token() for name in record.seats}
        publish(update)
        for name, token in tokens.items():
            record.seats[name].digests = [*record.seats[name].digests, digest(token)][-_TOKENS_PER_SEAT:]
        tables.keep(update)
    seats = {name: tokens[name] for name in record.players}
    return {**record.listing(), "seats": seats, "gm": tokens[GM], "spectator": tokens[PUBLIC]}


def _title(game: str, translations: Mapping[str, str]) -> str:
    return translations.get(game, game.replace("_", " ").capitalize())


def _new_record(opened: OpenSession, request: NewTable, title: str) -> TableRecord:
    session = opened.session
    seats = {name: SeatRecord([], _public_name(opened, name)) for name in cast_of(opened)}
    record = TableRecord(
        id=secrets.token_hex(16),
        session=session.id,
        game=request.game,
        world=session.world,
        title=title or _title(request.game, opened.words().translations),
        language=session.language,
        created=now(),
        game_master=request.game_master,
        seed=secrets.randbelow(10**9) if request.seed is None else request.seed,
        seats={**seats, GM: SeatRecord([]), PUBLIC: SeatRecord([])},
    )
    _seat_bots(record, request.bots)
    return record


def _public_name(opened: OpenSession, player: str) -> str:
    viewer, sight = opened.program.rules.viewer, opened.sight(PUBLIC)
    return label(sight, viewer.kind, player) if viewer and sight.sees_entity(viewer.kind, player) else player


def _seat_bots(record: TableRecord, bots: Sequence[str]) -> None:
    _require_seats(bots, record.players, "bots")
    for name in record.players:
        record.seats[name].bot = name in bots
    record.bots_due = bool(bots)
    if record.proposal and record.proposal.waiting:  # Those who were asked are no longer those who play.
        record.proposal = None


def _require_seats(names: Sequence[str], seats: Sequence[str], path: str) -> None:
    for name in names:
        if name not in seats:
            message = f"There is no seat `{printable(name)}`."
            raise LorelawError("INVALID_INPUT", message, path=path, hint=nearest(name, seats, "seats"))


def _existing(tables: Tables, table: str) -> str:
    with tables.sessions.database.read() as store:
        if is_table_id(table) and store.document(FAMILY, TABLES + table):
            return table
    raise LorelawError("NOT_FOUND", "There is no such table.", hint="GET /api/tables lists them.")
