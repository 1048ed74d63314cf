"""A client folder, its archives and its patches, read as one file system."""
