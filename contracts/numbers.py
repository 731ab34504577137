"""Whole numbers that arrive as text or as floats."""

import re
from decimal import Decimal

from lorelaw.contracts.limits import MAX_INTEGER

_DECIMAL = r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]{1,3})?"
_LONGEST = 100


def whole_number(raw: object) -> int | None:
    """The integer that `raw` is exactly, if any. Text may spell it in any way that YAML 1.2 does, such as `+1`."""
    if type(raw) is int:
        return raw
    if isinstance(raw, float) and raw.is_integer():
        exact = Decimal(raw)
    elif not isinstance(raw, str) or len(raw) > _LONGEST:
        return None
    elif re.fullmatch("0o[0-7]+|0x[0-9a-fA-F]+", raw):
        exact = Decimal(int(raw, 0))
    elif re.fullmatch(_DECIMAL, raw):
        exact = Decimal(raw)
    else:
        return None
    return int(exact) if -MAX_INTEGER <= exact <= MAX_INTEGER and exact == int(exact) else None
