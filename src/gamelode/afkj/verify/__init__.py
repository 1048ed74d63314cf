"""The raw outputs checked against a second reading of the source, and a report to attach to a bug."""
