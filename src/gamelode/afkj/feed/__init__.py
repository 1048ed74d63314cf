"""The feed: its shape, and the rules that make it from tables and text."""
