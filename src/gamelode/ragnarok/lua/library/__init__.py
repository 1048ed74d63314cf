"""The part of Lua's standard library that a table can need. None of it reaches outside the client."""
