"""Running the scripts that the kinds need, and joining their tables into records."""
