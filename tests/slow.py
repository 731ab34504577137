"""Splits a long list of cases between `pytest` and `pytest -m slow`."""

import pytest


def slow_except(cases, *quick, key=lambda case: case, unpack=False):
    """The cases as parameters, marked `slow` unless their key is in `quick`. With `unpack`, each is several values."""
    cases = list(cases)
    assert set(quick) <= set(map(key, cases)), "a quick case is not among the cases"
    return [
        pytest.param(*(case if unpack else [case]), marks=() if key(case) in quick else pytest.mark.slow)
        for case in cases
    ]
