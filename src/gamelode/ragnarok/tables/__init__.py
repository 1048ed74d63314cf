"""The client's Lua tables: finding and running the scripts, and reading what they define."""
