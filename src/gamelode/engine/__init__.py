"""What doit lacks: the judge of staleness, the records and the workers."""
