"""The static site and the database, built from `out` alone."""
