"""Ragnarok Online: its archives, client tables, sprites and maps."""
