"""Decides a game's claims. `api.check` is the way in."""
