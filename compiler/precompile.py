"""Writes each bundled game's bundle beside its rules. `hatch_build.py` runs this while it builds a wheel."""

from lorelaw.compiler import sources
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.cache import Cache


def precompile_games() -> None:
    for name in sources.bundled_games():
        game = sources.game_at(sources.RULES / name / sources.ENTRY)
        cache = Cache(game, sources.read_rules(game.path), game.data())
        cache.put_precompiled(compile_game(game.path, cache=False))


if __name__ == "__main__":
    precompile_games()
