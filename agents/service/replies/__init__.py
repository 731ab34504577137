"""The parts that replies are built from."""
