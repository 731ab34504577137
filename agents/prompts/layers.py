"""The source files of a game's prompts: lorelaw's, the packs', the game's own, and the user's overrides."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lorelaw import prompts
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io import files

SHIPPED = Path(prompts.__file__).parent
MAX_MODULE_BYTES = 32_000


class Layer(NamedTuple):
    """One file. `name` is its path within its owner's folder, such as `render/system.md`."""

    name: str
    source: str
    text: str


def layers(bundle: Bundle, home: Path) -> list[Layer]:
    """Every file, from the most general owner to the game itself."""
    user, found = home / "prompts", []
    for folder in ("", *(f"packs/{pack.removeprefix('std.')}/" for pack in bundle.rules.packs)):
        shipped = {name: Layer(name, f"{folder}{name}", text) for name, _, text in _read(SHIPPED / folder)}
        found += _overridden(shipped, user / folder)
    folder = f"games/{bundle.rules.name}/"
    own = {name: _bounded(Layer(name, f"{folder}{name}", text)) for name, text in bundle.prompts.items()}
    return [*found, *_overridden(own, user / folder)]


def _overridden(found: dict[str, Layer], folder: Path) -> list[Layer]:
    return list((found | {layer.name: layer for layer in _read(folder)}).values())


def _read(folder: Path) -> Iterator[Layer]:
    for path in sorted([*folder.glob("*"), *folder.glob("*/*")]):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not path.name.startswith(".") and not name.startswith(("skill/", "mcp/")):
            if path.suffix.lower() in (".md", ".yaml"):
                yield Layer(name, str(path), files.read_text(path, MAX_MODULE_BYTES))
            elif not folder.is_relative_to(SHIPPED):
                yield Layer(name, str(path), "")  # so that it is reported as unused


def _bounded(layer: Layer) -> Layer:
    if len(layer.text.encode()) > MAX_MODULE_BYTES:
        message = f"The game's prompts/{layer.name} is larger than {MAX_MODULE_BYTES:,} bytes."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Move background into lore, which a model can look up.")
    return layer
