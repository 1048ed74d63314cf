"""Tasks that maintain this checkout, and are no part of the installed package."""
