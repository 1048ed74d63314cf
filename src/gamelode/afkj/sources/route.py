"""The way to one mirror, by this computer's proxy and certificates, and which of them a failure is due to."""

import os
import ssl
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
import truststore

from gamelode.errors import GamelodeError
from gamelode.version import VERSION

_HEADERS = {"User-Agent": f"gamelode/{VERSION}", "Accept-Encoding": "identity"}
_PROXY_HINT = "Check the system's proxy settings, or HTTPS_PROXY, ALL_PROXY and NO_PROXY."
_CERTIFICATE_HINT = (
    "Check the computer's date. If a firewall or virus scanner inspects HTTPS, add its certificate to the "
    "system's, or name it in SSL_CERT_FILE."
)


class Obstacle(NamedTuple):
    """A failure that is not the mirror's own."""

    reason: str
    hint: str
    lasting: bool


class Route:
    def __init__(self, base: str, timeout: float) -> None:
        url, proxies = urlsplit(base), getproxies()
        direct = url.scheme == "http" or proxy_bypass(url.netloc)  # plain HTTP must not leave this computer
        proxy = None if direct else proxies.get("https") or proxies.get("all")
        try:
            self._proxy = httpx.Proxy(proxy if "://" in proxy else f"http://{proxy}") if proxy else None
            # A redirect could lead to a host that the user did not name.
            self.client = httpx.Client(
                proxy=self._proxy,
                verify=_certificates(),
                trust_env=False,
                timeout=timeout,
                headers=_HEADERS,
                follow_redirects=False,
            )
        except ImportError as error:
            raise GamelodeError(f"The proxy that is set cannot be used: {error}", _PROXY_HINT) from None
        except (ValueError, httpx.InvalidURL):  # httpx's message may quote a part of the login
            raise GamelodeError("The proxy that is set is not a valid proxy URL.", _PROXY_HINT) from None

    def obstacle(self, failure: Exception) -> Obstacle | None:
        if distrust := _cause(failure, ssl.SSLCertVerificationError):
            why = getattr(distrust, "verify_message", distrust)
            return Obstacle(
                f"this computer does not trust the certificate shown ({why})", _CERTIFICATE_HINT, True
            )
        if not self._proxy:
            return None
        proxy = f"the proxy {self._proxy.url}"  # httpx keeps the login out of this
        if isinstance(failure, httpx.ProxyError):
            return Obstacle(f"{proxy} answered {failure}", _PROXY_HINT, str(failure).startswith("4"))
        if isinstance(failure, httpx.ConnectError | httpx.ConnectTimeout) and not _cause(
            failure, ssl.SSLError
        ):
            return Obstacle(f"{proxy} cannot be reached ({failure})", _PROXY_HINT, False)
        return None


def _certificates() -> ssl.SSLContext:
    """The system's, which include an employer's or a virus scanner's, unless the environment names others."""
    if not (os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")):
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        problem = f"The trusted certificates cannot be read: {error}."
        raise GamelodeError(problem, "Check SSL_CERT_FILE and SSL_CERT_DIR.") from None


def _cause(error: BaseException | None, kind: type[OSError]) -> BaseException | None:
    while error and not isinstance(error, kind):
        error = error.__cause__ or error.__context__
    return error
