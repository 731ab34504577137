"""A setting of the player's own: a card or a converted folder in place of a game, and the world's own lore."""

import os
import re
from contextlib import suppress

from lorelaw.compiler.sources import ENTRY
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.lore import Lore
from lorelaw.contracts.world import About
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.visibility.views import PUBLIC, Sight

GAME = "tale"
WORLD_FILE = "world.yaml"
"""What `convert` writes in its folder."""

_CARD_ENDINGS = (".png", ".apng", ".charx", ".webp")
_CARD_FIELDS = rb'"(?:spec|first_mes|char_name|description|personality|scenario|entries|name)"\s*:'
_SNIFFED_BYTES = 2**16


def is_card(subject: str) -> bool:
    """Whether what was named as a game is a character card or a lorebook, perhaps a damaged one."""
    if subject.lower().endswith(_CARD_ENDINGS):
        return True
    if subject.lower().endswith(".law") or not os.path.isfile(subject):
        return False
    with suppress(OSError), open(subject, "rb") as file:
        start = file.read(_SNIFFED_BYTES).replace(b"\0", b"")  # as UTF-16 has
        is_ours = re.search(rb'"(?:format_version|entities|rules)"\s*:|"lorelaw-', start)
        return start.startswith(b"\x89PNG") or (not is_ours and bool(re.search(_CARD_FIELDS, start)))
    return False


def is_converted(subject: str) -> bool:
    """Whether what was named as a game is a folder with a world in place of rules."""
    return os.path.isfile(os.path.join(subject, WORLD_FILE)) and not os.path.exists(os.path.join(subject, ENTRY))


def as_tale(request: requests.New) -> tuple[requests.New, replies.NotCarriedOver]:
    """A request for a card or a converted folder, as one for `tale` with that world. Any other is left as it is."""
    card = is_card(request.game)
    if request.age is not None and not card:
        hint = "The age of the player's own character goes in `character`."
        raise LorelawError("INVALID_INPUT", "`age` is only for a character card.", path="age", hint=hint)
    if not card and not is_converted(request.game):
        return request, {}
    if request.world is not None:
        raise LorelawError("INVALID_INPUT", "A card is a world already.", path="world", hint="Leave `world` out.")
    if not card:
        return request.model_copy(update={"game": GAME, "world": os.path.join(request.game, WORLD_FILE)}), {}
    from lorelaw.agents.cards.conversion import convert  # Pillow is slow to import.

    world, language, omissions = convert([request.game], [] if request.age is None else [request.age], request.language)
    listed = [f"{it.what}: {it.why}" for it in omissions]
    changed = request.model_copy(update={"game": GAME, "world": world, "language": language})
    return changed, {"not_carried_over": listed} if listed else {}


def settled(program: Program, state: State, about: About, opening: replies.Opening) -> About:
    """`about` as the session keeps it, with `{Kind.id.name}` filled in throughout its lore.

    A game for adults only refuses a world that describes one of its characters as a minor.
    """
    sight = Sight(program, state, PUBLIC)

    def name(hole: re.Match[str]) -> str:
        slot, keys = f"{hole[1]}.name", (hole[2],)
        is_known = slot in program.slots and sight.sees_entity(hole[1], hole[2]) and sight.sees(slot, keys)
        return str(sight.value(slot, keys)) if is_known else hole[0]

    def named(value: object) -> object:
        if isinstance(value, str):
            return re.sub(r"\{(\w+)\.([^{}]+)\.name\}", name, value)
        if isinstance(value, dict):
            return {key: named(item) for key, item in value.items()}
        return list(map(named, value)) if isinstance(value, list) else value

    lore = [Lore.model_validate(named(entry.model_dump(exclude_defaults=True))) for entry in about.lore]
    about = about.model_copy(update={"lore": lore})
    if "std.consent" in program.rules.packs:
        from lorelaw.agents.adults.worlds import require_adults

        require_adults(program, state, about, opening.get("text", ""))
    return about
