"""`play`: a game at a keyboard, with menus or with a model."""
