"""The incremental build: what a step is, when it is stale, and how it runs."""
