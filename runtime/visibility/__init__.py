"""What each participant may see: views, their differences, reveals and refusals."""
