"""Character cards and lorebooks: reads them, and turns them into a world of `tale`."""
