"""Symbolic execution: the same semantics as the runtime, over terms in place of values."""
