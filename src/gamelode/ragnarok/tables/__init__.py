"""The client's Lua tables: finding and running the scripts, and writing and joining what they define."""
