"""From proofs and stories to a verdict on each claim: what is tried, in which order, and what is said of it."""
