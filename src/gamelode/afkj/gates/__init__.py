"""The checks that a feed passes before it is published, and their report."""
