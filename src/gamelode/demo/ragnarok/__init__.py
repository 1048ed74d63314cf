"""A made-up Ragnarok Online client."""
