"""Sprites: from SPR and ACT files to sheets and animations."""
