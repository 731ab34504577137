"""Deductive proofs, which hold for any number of entities and any length of play."""
