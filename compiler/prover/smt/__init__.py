"""Terms of SMT-LIB, and z3 as a process that answers questions about them. Knows nothing of games."""
