"""`ro_check`: what will break for players, in a client or between it and its server."""
