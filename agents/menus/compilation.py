"""Checks one entry of `menus` against the rules, and compiles its expressions and texts."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from lorelaw.agents.menus.entries import OPENING, Call, FirstChoice, Offer, Rule
from lorelaw.agents.menus.templates import Template, holes_in
from lorelaw.compiler.frontend.queries import QueryCompiler
from lorelaw.compiler.frontend.scope import Scope
from lorelaw.compiler.frontend.types import Typed
from lorelaw.contracts import ir, menus
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.values import read_value

MOST_VARIABLES = 4
"""Every combination of an entry's variables is tried."""


class Compilation:
    """`path` is the entry's place in errors, and `entities` are those that it may name by id."""

    def __init__(
        self, program: Program, compiler: QueryCompiler, entities: Iterable[tuple[str, str]], path: str
    ) -> None:
        self._program, self._compiler, self._entities, self._path = program, compiler, entities, path

    def offer(self, name: str, choice: menus.Choice) -> Offer:
        own = {event.name: event for event in self._program.rules.events if event.by == "player"}
        if choice.event:
            self._require_among(choice.event, own, "event", "events by a player")
        event = own.get(choice.event or name)
        params = (*self._params(choice, event.params if event else ()), *(event.params if event else ()))
        form = replace(event or ir.Event(name, (), "player", (), self._program.rules.at), name=name, params=params)
        for part, keys in (("ask", choice.ask), ("blank", choice.blank)):
            for key in keys:
                self._require_among(key, [it.name for it in params], join(part, key), "variables and parameters")
        if choice.free and (event or params):
            raise self._mistake("free", "A free choice has no event and no variables.", "Give them to its replies.")
        scope = self._scope(params)
        test = self._expression(choice.test, scope, ir.BOOL, "if").value
        return Offer(
            form,
            event,
            test,
            choice.name,
            self._template(choice.label, scope.assuming(test), "label") if choice.label else None,
            choice.about,
            choice.ask,
            choice.blank,
            self._given(choice.given, params),
            self._turn(choice.turn, scope.assuming(test)),
            choice.group,
            choice.free,
        )

    def reply(self, name: str, reply: menus.Reply, offers: Mapping[str, Offer]) -> Rule:
        self._require_among(reply.to or "", offers, "to", "choices")
        offer = offers[reply.to or ""]
        if offer.free and reply.events:
            raise self._mistake("events", "A free choice plays no turn.", "Leave out `events`.")
        rule, scope = self._response(name, reply, offer.form.params, offer.test)
        return rule._replace(turn=self._turn(reply.turn, scope))

    def move(self, name: str, move: menus.Move) -> Rule:
        return self._response(name, move, (), ir.TRUE)[0]._replace(each=move.each)

    def ending(self, name: str, ending: menus.Ending) -> Rule:
        response = menus.Response.model_validate({"for": ending.variables, "if": ending.test, "say": ending.say})
        return self._response(name, response, (), ir.TRUE)[0]

    def known(self, kind: str, test: menus.Expression) -> ir.Expr:
        self._require_among(kind, self._program.kinds, "", "kinds")
        return self._expression(test, self._scope([ir.Param(ir.SELF, ir.KindType(kind))]), ir.BOOL, "").value

    def field(self, name: str) -> str:
        self._require_among(name, [slot.name for slot in self._program.rules.slots if slot.owner], "", "fields")
        return name

    def outcome(self, outcome: menus.Outcome, offers: Mapping[str, Offer]) -> FirstChoice:
        choice = outcome.choose or OPENING
        self._require_among(choice, [name for name, it in offers.items() if not it.free], "choose", "choices")
        params = offers[choice].form.params
        rule, _ = self._response(OPENING, menus.Response(events=outcome.events, say=outcome.say), params, ir.TRUE)
        return FirstChoice(choice, self._given(outcome.given, params), rule)

    def _response(
        self, name: str, response: menus.Response, outer: Sequence[ir.Param], assumed: ir.Expr
    ) -> tuple[Rule, Scope]:
        params = self._params(response, outer)
        scope = self._scope([*outer, *params], has_old=True).assuming(assumed)
        test = self._expression(response.test, scope, ir.BOOL, "if").value
        inner = scope = scope.assuming(test)
        order = None if response.order is None else self._expression(response.order, scope, ir.INT, "order").value
        calls = []
        for index, written in enumerate(response.events):
            calls.append(call := self._call(written, inner, join("events", index)))
            for param in call.event.params:
                inner = inner.given(call.fresh[param.name], param.type) if param.new else inner
        say = self._templates(response.say, scope, "say") if response.say else ()
        return Rule(name, params, test, order, response.odds, calls, say), scope

    def _call(self, written: Mapping[str, Json], scope: Scope, path: str) -> Call:
        story = {it.name: it for it in self._program.rules.events if it.by == "gm" and not it.meta}
        name = str(written.get("event", ""))
        self._require_among(name, story, join(path, "event"), "story events by the game master")
        params = {param.name: param for param in story[name].params}
        args: dict[str, ir.Expr | Sequence[Template]] = {}
        for key, value in written.items():
            if key == "event":
                continue
            self._require_among(key, params, join(path, key), "parameters")
            if plain(params[key].type) == ir.TEXT and not isinstance(params[key].type, ir.SetType):
                args[key] = self._templates(value, scope, join(path, key))
            elif not params[key].new:
                args[key] = self._expression(value, scope, params[key].type, join(path, key)).value
        for key, param in params.items():
            if is_required(param) and not param.new and key not in args:
                raise self._mistake(path, f"`{key}` is missing.", "Give it here.")
        fresh = {key: str(written.get(key, f"#{key}")) for key, param in params.items() if param.new}
        return Call(story[name], args, fresh)

    def _params(self, entry: menus.Entry, outer: Sequence[ir.Param]) -> tuple[ir.Param, ...]:
        program, taken = self._program, {ir.ACTOR, *(param.name for param in outer)}
        if len(entry.variables) > MOST_VARIABLES:
            raise self._mistake("for", f"An entry has at most {MOST_VARIABLES} variables.", "Test with `some(…)`.")
        for name, of in entry.variables.items():
            self._require_among(of, [*program.kinds, *program.enums], join("for", name), "kinds and enums")
            if name in taken or not name.isidentifier():
                raise self._mistake(join("for", name), f"`{printable(name)}` cannot be a variable here.", "Rename it.")
        return tuple(
            ir.Param(name, ir.KindType(of) if of in program.kinds else ir.EnumType(of))
            for name, of in entry.variables.items()
        )

    def _scope(self, params: Sequence[ir.Param], *, has_old: bool = False) -> Scope:
        viewer = self._program.rules.viewer
        actor: dict[str, ir.Type] = {ir.ACTOR: ir.KindType(viewer.kind)} if viewer else {}
        variables = actor | {param.name: param.type for param in params if not param.new}
        return self._compiler.scope(self._entities, variables, has_old=has_old)

    def _given(self, given: Mapping[str, Json], params: Sequence[ir.Param]) -> dict[str, Value]:
        types, found, problems = {it.name: it.type for it in params}, {}, list[Detail]()
        for key, value in given.items():
            self._require_among(key, types, join("given", key), "variables and parameters")
            found[key] = read_value(self._program, types[key], value, join(f"{self._path}.given", key), problems)
        if problems:
            raise invalid("The menus", problems)
        return found

    def _turn(self, turn: Mapping[str, menus.Expression], scope: Scope) -> dict[str, ir.Expr]:
        envelope = self._program.envelope
        for key in turn:
            self._require_among(key, envelope, join("turn", key), "hooks' parameters")
        return {
            key: self._expression(it, scope, envelope[key].type, join("turn", key)).value for key, it in turn.items()
        }

    def _templates(self, wordings: object, scope: Scope, path: str) -> list[Template]:
        if isinstance(wordings, list) and wordings:
            return [self._template(text, scope, join(path, index)) for index, text in enumerate(wordings)]
        return [self._template(wordings, scope, path)]

    def _template(self, text: object, scope: Scope, path: str) -> Template:
        by_language = isinstance(text, dict) and text and all(isinstance(it, str) for it in text.values())
        if not (isinstance(text, str | dict) and (by_language or isinstance(text, str))):
            raise self._mistake(path, "This is not a text.", 'Give "…" in quotes, {en: …, zh: …}, or a list of these.')
        typed = {hole: self._expression(hole, scope, None, path) for hole in holes_in(text)}
        return Template(text, {hole: (it.value, it.type) for hole, it in typed.items()})

    def _expression(self, written: object, scope: Scope, wanted: ir.Type | None, path: str) -> Typed:
        if written is True and wanted == ir.BOOL:
            return Typed(ir.TRUE, ir.BOOL)
        if not isinstance(written, str | int | None):
            raise self._mistake(path, "This is not an expression.", "Put it in quotes if it starts with `{` or `[`.")
        text = " ".join(written.split()) if isinstance(written, str) else str(written).lower()
        try:
            return self._compiler.compile(text, scope, wanted)
        except LorelawError as error:
            first = error.details[0] if error.details else Detail("", error.message)
            raise self._mistake(path, first.message, first.hint) from None

    def _require_among(self, name: str, known: Collection[str], path: str, plural: str) -> None:
        if name not in known:
            raise self._mistake(path, f"`{printable(name)}` is not among the {plural}.", nearest(name, known, plural))

    def _mistake(self, path: str, message: str, hint: str) -> LorelawError:
        return LorelawError("INVALID_INPUT", message, path=f"{self._path}.{path}".rstrip("."), hint=hint)
