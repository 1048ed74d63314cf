"""The files of `wiki/data/<language>/`, worded and gated as the feed is."""
