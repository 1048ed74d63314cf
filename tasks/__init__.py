"""The build graph."""
