"""`include` in a world file: the entities and state of other files, merged into one document."""

import os
import posixpath
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NoReturn

from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.runtime.io import files
from lorelaw.runtime.io.files import Source
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.values import read_object

MAX_INCLUDED_FILES = 100
MAX_INCLUDED_BYTES = files.MAX_FILE_BYTES
_ENDINGS = (".json", ".yaml", ".yml")
_EXAMPLE = "Write `include: [bestiary.yaml]`."


def load_world(path: str | os.PathLike[str], load: Callable[[Path], Source] = files.load) -> Source:
    """The world in a file, with what it includes. A mistake in the result is located in the file that holds it."""
    world = load(Path(path))
    if not isinstance(world.value, Mapping) or "include" not in world.value:
        return world
    merger = _Merger(Path(path).parent, load)
    merger.add(world, (Path(path).name,))
    own = {part: value for part, value in world.value.items() if part != "include"}
    return world._replace(value=own | {"entities": merger.entities, "state": merger.state}, origins=merger.origins)


class _Merger:
    """Adds each file after those that it includes, and only once. Files are named from the world's folder."""

    def __init__(self, folder: Path, load: Callable[[Path], Source]) -> None:
        self.entities: dict[str, dict[str, Json]] = {}
        self.state: dict[str, Json] = {}
        self.origins: dict[str, tuple[Source, str]] = {}
        self._folder = folder
        self._load = load
        self._included: set[str] = set()
        self._size = 0

    def add(self, source: Source, chain: tuple[str, ...]) -> None:
        """`chain` names the files through which `source` was reached, and ends with its own name."""
        parts = _object(source, "", source.value)
        for part in parts if len(chain) > 1 else ():
            if part not in ("include", "entities", "state"):
                message = f"An included file cannot have `{printable(part)}`."
                _refuse(source, join("", part), message, "It holds only `entities`, `state` and `include`.")
        names = [] if parts.get("include") is None else parts["include"]
        if not isinstance(names, list):
            _refuse(source, "include", "`include` must be a list of files.", _EXAMPLE)
        for index, written in enumerate(names):
            self._include(source, join("include", index), written, chain)
        for kind, entities in _object(source, "entities", parts.get("entities")).items():
            path, merged = join("entities", kind), self.entities.setdefault(kind, {})
            self.origins.setdefault(path, (source, path))
            for entity, fields in _object(source, path, entities).items():
                self._put(merged, entity, fields, source, path)
        for name, value in _object(source, "state", parts.get("state")).items():
            rows, path = self.state.get(name), join("state", name)
            if isinstance(rows, list) and isinstance(value, list):
                self.origins |= {join(path, len(rows) + n): (source, join(path, n)) for n in range(len(value))}
                self.state[name] = rows + value
            else:
                self._put(self.state, name, value, source, "state")

    def _include(self, source: Source, path: str, written: Json, chain: tuple[str, ...]) -> None:
        name = self._confined(source, path, written, chain[-1])
        if name in chain:
            cycle = " -> ".join(map(printable, [*chain[chain.index(name) :], name]))
            _refuse(source, path, f"These files include each other: {cycle}.", "Move what they share to a third file.")
        if name in self._included:
            return
        self._included.add(name)
        file = self._folder / name
        if not os.path.isfile(file):
            _refuse(
                source, path, f"There is no file {files.file_name(file)}.", "Name it from the file that includes it."
            )
        self._size += file.stat().st_size
        if len(self._included) > MAX_INCLUDED_FILES or self._size > MAX_INCLUDED_BYTES:
            hint = f"Keep to {MAX_INCLUDED_FILES} files and {MAX_INCLUDED_BYTES // 2**20} MiB in all."
            raise source.locate(LorelawError("LIMIT_EXCEEDED", "This world includes too much.", path=path, hint=hint))
        included = self._load(file)
        if included.value is None:
            _refuse(source, path, f"{included.name} is empty.", "Leave it out, or write {} in it.")
        self.add(included, (*chain, name))

    def _confined(self, source: Source, path: str, written: Json, including: str) -> str:
        """The name of an included file, which must lie within the world's folder."""
        if not isinstance(written, str) or not written.lower().endswith(_ENDINGS) or not written.isprintable():
            _refuse(source, path, "Only a .yaml, .yml or .json file can be included.", _EXAMPLE)
        if written.startswith("/") or written[1:2] == ":" or "\\" in written:
            hint = "Start from this file, and use `/`, as in `shared/bestiary.yaml`."
            _refuse(source, path, "This path would not work on another machine.", hint)
        name = posixpath.normpath(posixpath.join(posixpath.dirname(including), written))
        real, folder = (Path(os.path.realpath(each)) for each in (self._folder / name, self._folder))
        if name.startswith("../") or not real.is_relative_to(folder):
            message = f"{printable(written)} is outside the world's folder."
            _refuse(source, path, message, "Move it beside the world, or into a folder there.")
        return name

    def _put(self, merged: dict[str, Json], key: str, value: Json, source: Source, parent: str) -> None:
        path = join(parent, key)
        if key in merged:
            message = f"`{printable(key)}` is already given at {self.origins[path][0].position(path)}."
            _refuse(source, path, message, "Keep it in one of the two files.")
        merged[key], self.origins[path] = value, (source, path)


def _object(source: Source, path: str, raw: Json) -> Mapping[str, Json]:
    problems: list[Detail] = []
    found = {} if raw is None else read_object(raw, path, problems, "Give its parts by name.")
    if found is None:
        raise source.locate(invalid(source.name, problems))
    return found


def _refuse(source: Source, path: str, message: str, hint: str) -> NoReturn:
    raise source.locate(LorelawError("INVALID_INPUT", message, path=path, hint=hint))
