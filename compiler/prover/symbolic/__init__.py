"""The symbolic meaning of the rules: the twin of the runtime, over terms instead of values."""
