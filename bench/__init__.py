"""Benchmarks: whole commands timed beside plain programs that do the same job."""
