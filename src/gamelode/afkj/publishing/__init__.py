"""Puts the feed together, runs its gates, and publishes or traces it."""
