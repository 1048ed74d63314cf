"""The front page, and the scripts and styles that draw every other page."""
