"""Assembles the prompt of a pass from its modules."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple, Self

from lorelaw.agents.prompts.catalogue import catalogue, lean_catalogue
from lorelaw.agents.prompts.declarations import TABLE, read_table
from lorelaw.agents.prompts.layers import SHIPPED, layers
from lorelaw.agents.prompts.setting import quoted_setting
from lorelaw.agents.service.replies.lore import SettingText
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.limits import SETTING_BYTES
from lorelaw.runtime.program import Program

# Each pass's standard modules, in order. The last is the output contract, and added modules go before it.
_ORDER = {
    "settlement": (
        "system",
        "principles",
        "world_context",
        "input_guide",
        "tool_policy",
        "hard_rules",
        "story_driver",
        "direction_contract",
    ),
    "render": ("system", "protocol", "style_rules", "phrases_to_avoid", "output_contract"),
    "director": ("system", "output_contract"),
    "showrunner": ("system", "output_contract"),
}
PASSES = ("agent", *_ORDER)
"""`agent` is for an outside agent, which both settles and narrates."""

# Modules that describe only the requests and answers of `play`.
_PLUMBING = {"system", "input_guide", "tool_policy", "direction_contract", "protocol", "output_contract"}
_IN_THE_REQUEST = (
    "The request's `events` describes the events that this turn is most likely to need. To use one of its "
    "`other_events`, first put that name in `lookup`."
)
_LANGUAGES = {"en": "English", "zh": "Chinese"}


class Module(NamedTuple):
    """A section of a prompt, and its source files. A module with no files is generated."""

    name: str
    text: str
    sources: tuple[str, ...] = ()


class Prompts:
    """The prompts of one game, with the user's overrides applied."""

    def __init__(self, bundle: Bundle, home: Path, language: str = "en", *, lean: bool = False) -> None:
        self.program = Program(bundle.rules)
        self._layers = layers(bundle, home)
        self._language = language
        self._lean = lean
        self._setting: Sequence[SettingText] = ()
        self.table = read_table(self.program, self._layers)

    def with_setting(self, setting: Sequence[SettingText]) -> Self:
        """These prompts for one session, whose world's own words they quote."""
        prompts = copy(self)
        prompts._setting = setting
        return prompts

    def text(self, name: str, *, events_in_request: bool = False, setting_bytes: int = SETTING_BYTES) -> str:
        """The instructions of a pass. With `events_in_request` they describe no event, for a model with little room."""
        shorter = {"setting": quoted_setting(self._setting, with_hidden=name != "render", room=setting_bytes)}
        if events_in_request:
            shorter["events"] = f"{_IN_THE_REQUEST} {catalogue(self.program, (), with_envelope=True)}"
        texts = [(it.name, shorter.get(it.name, it.text)) for it in self.modules(name)]
        return "\n\n".join(f"# {title.replace('_', ' ').capitalize()}\n{text}" for title, text in texts)

    def setting_bytes(self, name: str, clipped: Callable[[str], str]) -> int:
        """How much of the setting a pass may quote, if `clipped` gives the start of a text that there is room for."""
        whole = quoted_setting(self._setting, with_hidden=name != "render")
        kept = clipped(whole)
        return SETTING_BYTES if kept == whole else len(kept.encode())

    def modules(self, name: str) -> list[Module]:
        if name == "agent":
            both = [*self._written("settlement"), *self._written("render")]
            found = [*(module for module in both if module.name not in _PLUMBING), *self._generated(name)]
        else:
            *written, contract = self._written(name)
            if name in ("director", "showrunner"):
                written += [module for module in self._written("settlement") if module.name == "world_context"]
            found = [*written, *self._generated(name), contract]
        return [module for module in found if module.text]

    def events(self, name: str) -> list[ir.Event]:
        """The events that a pass may propose."""
        events, director = self.program.rules.events, self.table.director
        if name == "director":
            return [event for event in events if director and event.name in director.events]
        if name == "settlement":
            record = director and director.read
            return [it for it in events if it.by == "player" or (it.by == "gm" and not it.meta and it.name != record)]
        return [event for event in events if event.by != "admin" and name == "agent"]

    def unused(self) -> list[str]:
        """The files that no pass reads, which is usually a mistake in a name."""
        return [
            layer.source
            for layer in self._layers
            if layer.name != TABLE and layer.source != "limits.md" and _place(layer.name)[0] not in _ORDER
        ]

    def _written(self, name: str) -> list[Module]:
        placed = [(_place(layer.name), layer) for layer in self._layers]
        *first, last = _ORDER[name]
        added = sorted({module for (of, module), _ in placed if of == name} - {*first, last})
        found = []
        for module in (*first, *added, last):
            parts = [layer for place, layer in placed if place == (name, module) and layer.text.strip()]
            found.append(Module(module, _joined([it.text.strip() for it in parts]), tuple(it.source for it in parts)))
        return found

    def _generated(self, name: str) -> Iterator[Module]:
        rules = self.program.rules
        yield Module("the_game", f"{rules.name}. {rules.doc}".strip())
        yield Module("setting", quoted_setting(self._setting, with_hidden=name != "render"))
        if (events := self.events(name)) and self._lean and name == "agent":
            yield Module("events", lean_catalogue(self.program, events, self.table.common or ()))
        elif events:
            yield Module("events", catalogue(self.program, events, with_envelope=name != "director"))
        language = _LANGUAGES.get(self._language, f"the language with the code {self._language}")
        yield Module("language", f"Write all story text in {language}.")
        # Read from the package alone, so that no game and no override can remove it.
        yield Module("limits", (SHIPPED / "limits.md").read_text(encoding="utf-8").strip())


def _place(name: str) -> tuple[str, str]:
    """The pass and the module that a file belongs to, or empty names if it is not a module."""
    *folders, file = name.lower().split("/")
    return (folders[0], file.removesuffix(".md")) if len(folders) == 1 and file.endswith(".md") else ("", "")


def _joined(parts: Sequence[str]) -> str:
    """Joins texts: a list item continues on the next line, and anything else starts a paragraph."""
    return "".join(("\n" if part.startswith("- ") else "\n\n") + part for part in parts).strip()
