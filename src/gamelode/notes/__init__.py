"""Patch notes for either game: what a change is, the baseline it is measured from, and how it is shown."""
