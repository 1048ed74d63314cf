"""A made-up AFK Journey."""
