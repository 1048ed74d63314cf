"""What reading any game takes: bounded bytes, read-only file trees, and rules for names and URLs."""
