"""`gamelode.sqlite`, put together from parts that are each rebuilt only when their inputs change."""
