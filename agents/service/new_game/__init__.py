"""From the options of `new` to a starting world and its opening, as the world's `about` object directs."""
