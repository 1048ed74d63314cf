"""Plain single-process programs on the usual libraries, which do the same jobs as gamelode."""
