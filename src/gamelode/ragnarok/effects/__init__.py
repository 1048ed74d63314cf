"""STR effects, played into animations."""
