"""An rAthena or eAthena server, read as its map server reads it. No script is run."""
