"""The standard layout of rule files."""
