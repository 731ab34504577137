"""`skill`: writes the Agent Skill that teaches an agent to host a game through the command line."""

import re
from pathlib import Path

from lorelaw import __version__
from lorelaw.agents.prompts.layers import SHIPPED
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io import files
from lorelaw.runtime.io.data_dir import write_atomically

_SOURCE = SHIPPED / "skill"
_OURS = "generator: lorelaw"
_NAME = re.compile(r"(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*")


def write_skill(folder: Path, *, overwrite: bool = False) -> Data:
    """Writes the skill, which takes its folder's name.

    If that name is `skills` or is not a valid one, the skill goes in a subfolder `lorelaw`.
    """
    folder = folder.expanduser().resolve()
    if folder.name == "skills" or not _NAME.fullmatch(folder.name):
        folder /= "lorelaw"
    main = folder / "SKILL.md"
    if main.exists() and not overwrite and _OURS not in files.read_text(main):
        hint = f"Give a folder of its own, such as {folder.parent / 'lorelaw'}, or add --overwrite."
        raise LorelawError("INVALID_INPUT", f"{folder} holds another skill.", hint=hint)
    written = {path.relative_to(_SOURCE).as_posix(): path.read_text("utf-8") for path in sorted(_SOURCE.rglob("*.md"))}
    head = written["SKILL.md"].replace("name: lorelaw", f'name: "{folder.name}"', 1)
    written["SKILL.md"] = head.replace(_OURS, f'{_OURS}\n  version: "{__version__}"', 1)
    try:
        (folder / "references").mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        message = f"Cannot create the folder {folder}: {problem.strerror}."
        raise LorelawError("STORAGE_FAILED", message, hint="Give a folder that you can write to.") from problem
    for name, text in written.items():
        write_atomically(folder / name, text.encode())
    return {"skill": folder.name, "folder": str(folder), "files": list(written)}
