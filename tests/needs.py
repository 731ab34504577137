"""Tests that need a program which may not be installed."""

import os

import pytest


def missing(program):
    """Skips the test. With `LORELAW_NO_SKIPS=1`, as in CI, it fails instead."""
    if os.environ.get("LORELAW_NO_SKIPS"):
        pytest.fail(f"{program} is not installed, and LORELAW_NO_SKIPS is set")
    pytest.skip(f"needs {program}")
