"""How a kind of entity is described, and the base of every published model."""
