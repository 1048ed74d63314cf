"""The two rules for URLs: a login is never shown or stored, and plain HTTP stays on this computer."""

import ipaddress
import re
from urllib.parse import urlsplit

# A password may hold an unescaped slash or space. An @ in a path, as in `/gamelode@1.0/`, is no login.
_LOGIN = re.compile(r"(?<=://)(?:[^/\s:\[]*:(?![0-9]+/).{0,2000}|[^/\s]*)@")


def without_logins(text: str) -> str:
    """The text, less the `user:password@` of each URL in it."""
    return _LOGIN.sub("", text)


def is_unprotected(url: str) -> bool:
    """Whether it is plain HTTP to another computer, which anyone on the way can read and change."""
    parts = urlsplit(url)
    if parts.scheme != "http":
        return False
    try:
        return not ipaddress.ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return parts.hostname != "localhost"


def is_remote(source: str) -> bool:
    """Whether `source=` names a CDN, and not a folder."""
    return source.lower() == "cdn" or "://" in source
