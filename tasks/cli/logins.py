"""Refuses a URL with a login as it is read, before any message, manifest or cache can repeat it."""

import re
from collections.abc import Iterable

from gamelode.engine.settings import VARIABLES
from gamelode.errors import GamelodeError
from gamelode.reading.addresses import without_logins

_URL_SETTINGS = ("source", "cdn", "wiki")
_MISTYPED_LOGIN = re.compile(r"[^/\\:]{2,}:.*@", re.DOTALL)  # one letter before the colon is a drive
_HINT = "Take user:password@ out of it. A wiki's login goes in GAMELODE_WIKI_USER and GAMELODE_WIKI_PASSWORD."


def refuse_login(name: str, value: str, where: str) -> None:
    """Check one setting's value. A setting that takes a URL is refused even if the `https://` is missing."""
    if without_logins(value) != value or (name in _URL_SETTINGS and _MISTYPED_LOGIN.match(value.strip())):
        raise GamelodeError(f"{where} holds a login.", _HINT)


def refuse_logins(arguments: Iterable[str]) -> None:
    """Check a command line. Only a variable of the user's own tasks may hold a login."""
    for number, argument in enumerate(arguments, 1):
        name, equals, value = argument.partition("=")
        if equals and name in VARIABLES:
            refuse_login(name, value, f"{name}=")
        elif not (equals and re.fullmatch(r"\w[\w.-]*", name)):
            refuse_login("", argument, f"Argument {number} of the command")
