"""The build hook that compiles the bundled games into a wheel, so that a player's first `new` is quick."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrecompileGames(BuildHookInterface):
    """Runs `compiler/precompile.py` in a copy of the wheel's files. Its output is valid only for exactly that code."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":  # The first edit would make the bundles stale.
            return
        staged = Path(self._folder.name)
        for file in self.build_config.builder.recurse_included_files():
            target = staged / file.distribution_path
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.path, target)
        before = set(staged.rglob("*"))
        subprocess.run([sys.executable, "-B", "-m", "lorelaw.compiler.precompile"], cwd=staged, check=True)
        for path in sorted(set(staged.rglob("*")) - before):
            build_data["force_include"][str(path)] = path.relative_to(staged).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
