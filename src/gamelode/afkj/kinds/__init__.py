"""AFK Journey's kinds of entity, a module for each."""

from gamelode.kinds.kind import Kind, discover


def kinds(under: str = "") -> list[Kind]:
    return discover(__name__, under)
