"""Keeping guarded texts out of free text."""
