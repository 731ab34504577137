"""Game rules that a language model cannot break: written, proved, then executed."""

import os

__version__ = "0.1.0"

_here = os.path.dirname(__file__)
if not os.path.isdir(os.path.join(_here, "dsl")):
    # A checkout without symlinks: the folders stand at the root of the repository.
    __path__.append(os.path.dirname(os.path.dirname(_here)))
