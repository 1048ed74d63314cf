"""A bounded interpreter for Lua 5.0 and 5.1, so that a stranger's bytecode never meets a C VM."""
