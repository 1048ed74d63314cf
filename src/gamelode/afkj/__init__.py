"""AFK Journey: its files, the feed made from them, and its art."""
