"""The one reader of the tables, and what their rows mean. Every output is built on these."""
