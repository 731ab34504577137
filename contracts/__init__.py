"""Every format that crosses a boundary."""
