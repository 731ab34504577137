"""Events, reactions and hooks, each with what `extend` and `on change` append, and the actions that they inline."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from lorelaw.compiler.frontend.bounds import Bounds
from lorelaw.compiler.frontend.collect import PHASES
from lorelaw.compiler.frontend.expressions import check, rank
from lorelaw.compiler.frontend.flow import Path
from lorelaw.compiler.frontend.hook_params import shared_parameters
from lorelaw.compiler.frontend.inlining import called_actions, enter
from lorelaw.compiler.frontend.on_change import OnChange
from lorelaw.compiler.frontend.reads import Reads
from lorelaw.compiler.frontend.returns import always_returns
from lorelaw.compiler.frontend.scope import Names, Scope, fresh
from lorelaw.compiler.frontend.signatures import keys, parameters, private, resolve_type
from lorelaw.compiler.frontend.statements import Body
from lorelaw.compiler.frontend.symbols import Symbols, at, recursion
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from lorelaw.contracts.suggestions import suggest
from lorelaw.contracts.type_formats import describe, spell
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, mistake

MAX_APPENDED = 1_000_000

_SENDERS: dict[str, Literal["gm", "player", "admin"]] = {"gm": "gm", "player": "player", "admin": "admin"}

Routines = tuple[tuple[ir.Event, ...], tuple[ir.Reaction, ...], tuple[ir.Hook, ...]]


def lower_routines(game: Symbols, reads: Reads, bounds: Bounds) -> Routines:
    """Every rule of the game."""
    routines = _Routines(game, reads, bounds)
    routines.check_actions()
    events = game.each((each for each in game.rules.values() if isinstance(each, s.Event)), routines.event)
    reactions = game.each((each for each in game.rules.values() if isinstance(each, s.Reaction)), routines.reaction)
    hooks = routines.hooks()
    change = OnChange(routines.on_change(len(events) + len(reactions) + len(hooks)), reads)
    return (
        tuple(replace(each, body=change.after(each.body)) for each in events),
        tuple(replace(each, body=change.after(each.body)) for each in reactions),
        tuple(replace(each, body=change.after(each.body)) for each in hooks),
    )


class _Routines:
    def __init__(self, game: Symbols, reads: Reads, bounds: Bounds) -> None:
        self._game, self._reads, self._bounds = game, reads, bounds
        self._taken: set[str] = set()
        self._extensions: dict[str, list[s.Extension]] = {}
        events = {name: each for name, each in game.rules.items() if isinstance(each, s.Event)}
        for each in game.declared(s.Extension):
            with game.recovering():
                game.find(events, each.name, "event", "`extend` adds to an event that is declared elsewhere.")
                self._extensions.setdefault(each.name.text, []).append(each)

    def check_actions(self) -> None:
        """Checks each action once, apart from its callers, so that its mistakes are not reported at every call."""
        game = self._game
        needs = {name: called_actions(action.body, game) for name, action in game.actions.items()}
        for name in game.in_order(
            needs, lambda cycle: recursion(game.actions[cycle[0]].name, [f"`{n}`" for n in cycle])
        ):
            action = game.actions[name]
            with game.recovering():
                with game.flawless():
                    params = private(parameters(game, action.params, new=True))
                    scope = fresh(game, has_old=True)
                    if all(each.name.text != ir.ACTOR for each in action.params):
                        scope = scope.given_viewer(ir.ACTOR)
                    scope = scope.with_params(action.params, params)
                    frame = enter(action, self._return_type(action), scope, Path())
                    _, last = Body(game, self._reads).block(action.body, scope, Path(frame=frame))
                    self._require_created(action.params, params, last)
                if action.type and not always_returns(action.body):
                    message = f"`{name}` can reach its end without returning {describe(game.action_types[name])}."
                    raise mistake(Code.MISSING_VALUE, action.name.span, message, "End it with `return …`.")
                game.action_params[name] = params

    def _return_type(self, action: s.Action) -> ir.Type | None:
        if action.type is None:
            return None
        game, name = self._game, action.name.text
        type = game.action_types[name] = resolve_type(game, action.type)
        if isinstance(type, ir.SetType):
            help = f"Write a `def` for it: `def {name}(…): {spell(type)} = {{x in … where …}}`."
            raise mistake(Code.BAD_TYPE, action.type.span, "An action cannot return a set.", help)
        return type

    def event(self, written: s.Event) -> ir.Event:
        game = self._game
        extensions = self._extensions.get(written.name.text, [])
        every = [*written.params, *(param for each in extensions for param in each.params)]
        by = self._sender(written)
        params = parameters(game, every, new=True, secret=True)
        scope = Scope(game, Names(param.name for param in params))
        if by == "player":
            self._refuse_new(every)
            scope = scope.given(ir.ACTOR, game.need_viewer(written.by.span, "A player's event"))
        body, done = Body(game, self._reads), len(written.params)
        statements, scope = body.block(written.body, scope.with_params(written.params, params[:done]), Path())
        for each in extensions:
            scope = scope.with_params(each.params, params[done : done + len(each.params)])
            done += len(each.params)
            more, last = body.block(each.body, replace(scope, has_old=True), Path())
            statements, scope = statements + more, replace(scope, known=last.known, unborn=last.unborn)
        self._require_created(every, params, scope)
        bounded = self._bounds.inserted(statements, scope.names)
        self._taken |= scope.names.taken
        meta, unblockable, confirmed = (word in written.modifiers for word in ("meta", "unblockable", "confirmed"))
        return ir.Event(written.name.text, params, by, bounded, at(written), meta, unblockable, confirmed, written.doc)

    def _sender(self, written: s.Event) -> Literal["gm", "player", "admin"]:
        game, by = self._game, written.by
        if by.text not in _SENDERS:
            help = suggest(by.text, _SENDERS, "Write `by gm` for the game master, `by player` or `by admin`.")
            raise mistake(Code.UNKNOWN_NAME, by.span, f"An event cannot be sent by `{by.text}`.", help)
        head = written.span.to(written.name.span)
        if "unblockable" in written.modifiers and "meta" not in written.modifiers:
            help = "A turn's hooks could refuse it. Write `meta unblockable event`."
            game.report(Code.BAD_MODIFIER, head, "Only a `meta` event can be `unblockable`.", help)
        if "confirmed" in written.modifiers and by.text != "player":
            help = "It marks a choice that must be put to the player. Write `by player`, or remove it."
            game.report(Code.BAD_MODIFIER, head, "Only a player's event can be `confirmed`.", help)
        return _SENDERS[by.text]

    def _refuse_new(self, params: Iterable[s.Param]) -> None:
        for each in params:
            if each.type.new:
                message = "A player cannot choose a new id: that it is taken would tell them of a hidden entity."
                help = f"Remove the parameter, and write `let {each.name.text} = new {each.type.name.text} {{ … }}`."
                self._game.report(Code.CREATION, each.type.span, message, help)

    def _require_created(self, written: Sequence[s.Param], params: Sequence[ir.Param], last: Scope) -> None:
        for each, param in zip(written, params, strict=True):
            if param.name in last.unborn:
                help = f"Add `create {each.name.text} {{ … }}`, or remove `new` if it exists already."
                self._game.report(Code.CREATION, each.span, f"`{each.name.text}` is never created.", help)

    def reaction(self, written: s.Reaction) -> ir.Reaction:
        params = keys(self._game, written.params, "A reaction's parameter")
        scope = fresh(self._game).with_params(written.params, params)
        test = check(written.test, scope, ir.BOOL)
        scope = scope.assuming(test)
        order = None
        with self._game.recovering():
            order = rank(written.order, scope) if written.order else None
        body = self._body(written, scope, Path(refuses="A reaction"))
        return ir.Reaction(written.name.text, params, test, order, body, at(written), written.doc)

    def hooks(self) -> list[ir.Hook]:
        game = self._game
        for each in game.declared(s.Hook):
            if each.name.text not in (known := (*PHASES, "change")):
                help = suggest(each.name.text, known, "Write `on turn_start`, `on turn_end` or `on change`.")
                if each.name.text in game.rules:
                    help = f"To add to an event, write `extend event {each.name.text} {{ … }}`."
                game.report(Code.UNKNOWN_NAME, each.name.span, f"There is no hook `{each.name.text}`.", help)
        written = [each for each in game.declared(s.Hook) if each.name.text in PHASES]
        hooks = []
        numbers: Counter[str] = Counter()
        for each, params in shared_parameters(game, written):
            phase: Literal["turn_start", "turn_end"] = "turn_start" if each.name.text == "turn_start" else "turn_end"
            numbers[phase] += 1
            name = phase if numbers[phase] == 1 else f"{phase}#{numbers[phase]}"
            body = self._body(each, fresh(game).with_params(each.params, params), Path())
            hooks.append(ir.Hook(name, phase, params, body, at(each), each.doc))
        return hooks

    def on_change(self, rules: int) -> tuple[ir.Stmt, ...]:
        """The statements appended to every rule. They are lowered once, with variable names that no rule uses."""
        scope = Scope(self._game, Names(self._taken, suffix="_"), has_old=True)
        statements: list[ir.Stmt] = []
        for each in self._game.declared(s.Hook):
            if each.name.text == "change" and each.params:
                help = "It follows every event, whatever that takes. Go through entities with `for`."
                self._game.report(Code.ARGUMENTS, each.params[0].span, "`on change` has no parameters.", help)
            elif each.name.text == "change":
                statements += self._body(each, scope, Path(refuses="`on change`"))
                if rules * sum(1 for _ in descend(statements)) > MAX_APPENDED:
                    message = f"Appended to each of {rules:,} rules, `on change` is too large."
                    help = f"The limit is {MAX_APPENDED:,} terms in all. Move what few events need into an `action`."
                    self._game.report(Code.TOO_LARGE, each.name.span, message, help)
                    break
        return tuple(statements)

    def _body(self, written: s.Routine, scope: Scope, path: Path) -> tuple[ir.Stmt, ...]:
        statements, _ = Body(self._game, self._reads).block(written.body, scope, path)
        bounded = self._bounds.inserted(statements, scope.names)
        self._taken |= scope.names.taken
        return bounded
