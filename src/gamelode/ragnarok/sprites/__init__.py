"""Sprites: from SPR and ACT files to sheets, animations and dressed characters."""
