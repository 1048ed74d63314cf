"""Procedural pictures for the made-up game. The same seed gives the same picture."""
