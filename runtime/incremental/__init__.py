"""Incremental view maintenance: results that are brought up to date from the writes between two states."""
