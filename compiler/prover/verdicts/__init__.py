"""The proof strategy: which method is tried on each claim, in which order, and how the verdict is worded."""
