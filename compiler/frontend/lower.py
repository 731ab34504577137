"""The phases of the front end, in order, and the lowering of defs, claims and notices."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, cast

from lorelaw.compiler.frontend.bounds import Bounds
from lorelaw.compiler.frontend.collect import PHASES, collect
from lorelaw.compiler.frontend.expressions import check, check_within, message, rank
from lorelaw.compiler.frontend.lints import lints
from lorelaw.compiler.frontend.loading import Loaded
from lorelaw.compiler.frontend.migrations import lower_migrations
from lorelaw.compiler.frontend.reads import Reads
from lorelaw.compiler.frontend.routines import lower_routines
from lorelaw.compiler.frontend.scenarios import lower_scenarios
from lorelaw.compiler.frontend.scope import fresh
from lorelaw.compiler.frontend.signatures import (
    keys,
    parameters,
    private,
    resolve_constants,
    resolve_type,
    whole_number,
)
from lorelaw.compiler.frontend.state import implied_claims, resolve_slots, resolve_visibility
from lorelaw.compiler.frontend.symbols import Signature, Symbols, at, typed
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import FORMAT_VERSION, Bundle, Document, Lint
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, listing

_Form = Literal["initially", "invariant", "step", "turn", "possible"]
_Section = Literal["remind", "due", "brief", "status", "footer"]


class Analysis(NamedTuple):
    """The result of the front end. The bundle is sound only if `symbols` holds no diagnostics."""

    bundle: Bundle
    symbols: Symbols


_PACK_VERSION = "0.1.0"
"""The version of a pack that runs as a game. It does not follow lorelaw's, because a pack has no migrations."""


def analyse(loaded: Loaded, worlds: Mapping[str, Document], format_version: int = FORMAT_VERSION) -> Analysis:
    """Checks and lowers everything, going on past each mistake."""
    game = Symbols(loaded, format_version)
    collect(game)
    resolve_constants(game)
    resolve_slots(game)
    written_defs = [each for each in game.values.values() if isinstance(each, s.Def)]
    game.signatures = dict(game.each(written_defs, lambda each: (each.name.text, _signature(game, each))))
    kinds = resolve_visibility(game)
    defs = {each.name: each for each in game.each(written_defs, lambda each: _def(game, each))}
    bounds = Bounds(game, defs)
    events, reactions, hooks = lower_routines(game, Reads(game, defs, kinds), bounds)
    header, entry = loaded.header, next(iter(loaded.sources))
    rules = ir.Rules(
        name=header.name.text if header else entry,
        version=header.version if header else _PACK_VERSION,
        at=at(header) if header else ir.Span(entry, 1, 1),
        packs=tuple(loaded.packs),
        viewer=_viewer(game),
        enums=tuple(game.enums.values()),
        kinds=tuple(kinds.values()),
        slots=tuple(game.slots.values()),
        defs=tuple(defs.values()),
        events=events,
        reactions=reactions,
        hooks=hooks,
        claims=(*_claims(game, hooks, worlds), *implied_claims(game), *bounds.claims(reactions)),
        notices=_notices(game),
        doc=loaded.doc,
    )
    scenarios, migrations = tuple(lower_scenarios(game, rules, worlds)), tuple(lower_migrations(game, rules.version))
    game.lints = [] if game.failures or game.diagnostics else [*dict.fromkeys(game.lints), *lints(game)]
    bundle = Bundle(
        "lorelaw-bundle",
        format_version,
        rules,
        loaded.sources,
        worlds=dict(worlds),
        scenarios=scenarios,
        migrations=migrations,
        lints=tuple(Lint(each.code, each.message, at(s.Node(each.span)), each.help) for each in game.lints),
    )
    return Analysis(bundle, game)


def _signature(game: Symbols, written: s.Def) -> Signature:
    return Signature(private(parameters(game, written.params)), resolve_type(game, written.type))


def _def(game: Symbols, written: s.Def) -> ir.Def:
    params, type = typed(game.signatures, written.name.text)
    body = check_within(written.body, fresh(game).with_params(written.params, params), type)
    return ir.Def(written.name.text, params, type, body, at(written), written.doc)


def _viewer(game: Symbols) -> ir.Viewer | None:
    if game.viewer is None:
        return None
    plays = game.declared(s.Viewer)[0].plays
    scope = fresh(game).given(ir.SELF, game.viewer)
    return ir.Viewer(game.viewer.name, check(plays, scope, ir.BOOL) if plays else ir.TRUE)


def _claims(game: Symbols, hooks: tuple[ir.Hook, ...], worlds: Collection[str]) -> list[ir.Claim]:
    seen: dict[str, s.Claim] = {}
    return game.each(
        (each for each in game.declared(s.Claim) if game.add(seen, each)),
        lambda each: _claim(game, each, hooks, worlds),
    )


def _claim(game: Symbols, written: s.Claim, hooks: tuple[ir.Hook, ...], worlds: Collection[str]) -> ir.Claim:
    name = written.name
    if name.text in ("start", "settles") and written.form != "initially":
        message = f"Every game already has a claim called `{name.text}`."
        game.report(Code.RESERVED_NAME, name.span, message, "Choose another name.")
    on: list[str] = []
    for rule in written.on:
        with game.recovering():
            if rule.text in PHASES and any(each.name.text == rule.text for each in game.declared(s.Hook)):
                on += [hook.name for hook in hooks if hook.phase == rule.text]
                continue
            found = game.find(
                game.rules, rule, "event, reaction or hook", "After `on`, name those that the claim is about."
            )
            if isinstance(found, s.Event) and found.by.text == "admin":
                message = f"`{rule.text}` is an admin's event, and no `step` claim binds one."
                game.report(
                    Code.OUT_OF_PLACE, rule.span, message, "State it as an `invariant`, or leave this event out."
                )
            on.append(rule.text)
    scope = fresh(game, has_old=written.form in ("step", "turn"))
    scope = scope.given_viewer(ir.ACTOR, optional=True) if written.form == "step" else scope
    test = check(written.test, scope, ir.BOOL)
    world = written.world
    if world and world.text not in worlds:
        otherwise = f"The game has {listing(worlds)}." if worlds else "A world is a file in the game's `worlds` folder."
        raise game.unknown(world, f"There is no world `{world.text}`.", worlds, otherwise)
    form, rules = cast(_Form, written.form), tuple(dict.fromkeys(on))
    return ir.Claim(name.text, form, test, at(written), rules, doc=written.doc, world=world.text if world else None)


def _notices(game: Symbols) -> tuple[ir.Notice, ...]:
    seen: dict[str, dict[str, s.Notice]] = {}
    written = (each for each in game.declared(s.Notice) if game.add(seen.setdefault(each.section, {}), each))
    return tuple(game.each(written, lambda each: _notice(game, each)))


def _notice(game: Symbols, written: s.Notice) -> ir.Notice:
    params = keys(game, written.params, f"A parameter of `{written.section}`")
    scope = fresh(game).given_viewer(ir.VIEWER) if written.section in ("status", "footer") else fresh(game)
    scope = scope.with_params(written.params, params)
    test = check(written.test, scope, ir.BOOL) if written.test else ir.TRUE
    scope = scope.assuming(test)
    text = message(written.message, scope)
    order = rank(written.order, scope) if written.order else None
    priority = whole_number(written.priority, scope) if written.priority else 0
    section = cast(_Section, written.section)
    return ir.Notice(written.name.text, section, params, test, order, text, at(written), priority, written.doc)
