"""Arguments that hold for any number of entities and any length of play. Only these can say `proved`."""
