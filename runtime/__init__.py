"""Executes compiled rules. Knows no game, no solver and no parser."""
