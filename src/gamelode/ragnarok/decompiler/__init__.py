"""Lua 5.0 and 5.1 bytecode as source.

Lua compiles in one pass, with its registers as a stack: locals at the bottom, and above them the
temporaries of the statement in hand. The decompiler replays that pass.

    instructions   decodes a function, and refuses what no compiler could have written
    flow, heights  find its loops, and how many registers are in use at each instruction
    frame          is the stack. A value waits there until it is used up, or turns out to be a local
    expressions    replays the instructions that compute, with `operands`, `stores` and `logic`
    statements     replays the rest, into the tree of `syntax`
    writer         turns the tree into text
    check          holds the text against the bytecode: `recompile` for 5.1, `rerun` and `retrace` for 5.0
    script         puts these together
"""
