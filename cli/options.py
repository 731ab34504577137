"""Options that many commands share."""

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of text.")
ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Escape the JSON to ASCII, for shells that garble UTF-8."
)
no_cache_option = click.option("--no-cache", is_flag=True, help="Prove everything afresh, and remember nothing.")
role_option = click.option(
    "--role",
    metavar="ROLE",
    help="host, gm, player:ID, narrator:ID or admin. It can only narrow $LORELAW_ROLE.  [default: host]",
)
