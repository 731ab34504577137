"""Counterexample search in small worlds. The runtime replays each result before it is reported."""
