"""Asks a form's questions at the keyboard, one at a time."""

from collections.abc import Sequence

from lorelaw.agents.menus.forms import Question
from lorelaw.agents.play.player_input import Cancelled, PlayerInput, named_by
from lorelaw.agents.service.secrets.text_match import plain
from lorelaw.contracts import ir, ir_walk
from lorelaw.contracts.errors import Detail
from lorelaw.runtime.state import Value
from lorelaw.runtime.values import read_value

_WIDEST_RANGE = 10_000
"""A wider range of numbers is a technical limit, which is not worth showing."""


def fill_in(player_input: PlayerInput, choice: str, args: dict[str, Value], rest: str = "") -> None:
    """Adds to `args` as it goes, so that a safe word can be sent with whatever was given before an interruption.

    `rest` is what followed the choice's name. It answers the first questions if it can.
    """
    menu = player_input.menu()
    form, typed = menu.offer(choice).form, None
    params = {param.name: param for param in form.params}
    while open_questions := menu.form(choice, args):
        question, typed = open_questions[0], _answers_in(rest, open_questions) if typed is None else typed
        param, given = params[question.name], typed.pop(0) if typed else ""
        found = _from_rest(player_input, param, question, given) if given else []
        args[param.name] = found[0] if found else answer(player_input, param, question, freely=form.unblockable)
    args.update(menu.with_given(choice, args))


def _answers_in(rest: str, questions: Sequence[Question]) -> list[str]:
    """One word for each question if those take numbers, as in `dig 2 3`. Otherwise `rest` is for the first."""
    words = [word.rstrip(",") for word in rest.split()]
    numbers = len(words) <= len(questions) and all(it.kind == "number" for it in questions[: len(words)])
    return words if numbers else [rest]


def answer(player_input: PlayerInput, param: ir.Param, question: Question, *, freely: bool = False) -> Value:
    """One argument. Enter takes the default, or cancels if there is none."""
    say, prompt, picked = player_input.say, question.text, question.kind in ("one", "several")
    if picked and not question.options:
        if question.required and question.kind == "one":
            player_input.screen.warn(say("There is nothing in sight to choose."))
            raise Cancelled
        return () if question.required else question.default
    if question.help:
        player_input.screen.note(question.help)
    if question.low is not None and question.high is not None and question.high - question.low < _WIDEST_RANGE:
        prompt += f" ({say('{low} to {high}', low=question.low, high=question.high)})"
    if len(question.sizes) == 1:
        prompt += f" ({say('choose {number}', number=question.sizes[0])})"
    if not question.required:
        prompt += f" [{say('Enter: {value}', value=question.default_label)}]"
    found = _picked(player_input, question, prompt) if picked else _typed(player_input, param, prompt, freely)
    if not found and question.required:
        raise Cancelled
    return found[0] if found else question.default


def _from_rest(player_input: PlayerInput, param: ir.Param, question: Question, rest: str) -> list[Value]:
    if question.kind not in ("one", "several"):
        return _read(player_input, param, rest)
    options = question.options
    named = [options[index].value for index in named_by(rest, [f"{it.value} {it.label}" for it in options])]
    return [tuple(named) if question.kind == "several" else named[0]] if len(named) == 1 else []


def _picked(player_input: PlayerInput, question: Question, prompt: str) -> list[Value]:
    several, rows = question.kind == "several", [(option.label, "") for option in question.options]
    chosen = [question.options[index].value for index in player_input.pick(prompt, rows, several=several)]
    if several:
        return [tuple(chosen)] if chosen or question.required else []
    return [*chosen]


def _typed(player_input: PlayerInput, param: ir.Param, prompt: str, freely: bool) -> list[Value]:
    while line := (player_input.ask_freely if freely else player_input.ask)(prompt):
        if found := _read(player_input, param, line):
            return found
        player_input.misunderstood("" if freely else line, player_input.say("That does not fit here."))
    return []


def _read(player_input: PlayerInput, param: ir.Param, line: str) -> list[Value]:
    if param.new:
        return [line]
    text = plain(line) if isinstance(ir_walk.plain(param.type), ir.IntType) else line  # for full-width digits
    problems: list[Detail] = []
    raw = [part.strip() for part in text.split(",")] if isinstance(param.type, ir.SetType) else text
    value = read_value(player_input.client.program, param.type, raw, param.name, problems)
    return [] if problems else [value]
