"""Table modules: Lua 5.4 chunks, run in a restricted VM."""
