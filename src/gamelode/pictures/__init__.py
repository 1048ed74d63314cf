"""Writing pictures, for either game."""
