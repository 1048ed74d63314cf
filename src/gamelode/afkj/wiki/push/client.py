"""MediaWiki's action API through mwclient: one request at a time, waiting whenever the wiki asks."""

import os
import time
from collections.abc import Callable, Iterator
from typing import Any, cast
from urllib.parse import urlsplit

import mwclient
import orjson
import requests
from mwclient import errors

from gamelode.errors import GamelodeError
from gamelode.reading.addresses import is_unprotected, without_logins
from gamelode.version import VERSION

Json = dict[str, Any]

USER, PASSWORD = "GAMELODE_WIKI_USER", "GAMELODE_WIKI_PASSWORD"

_MAX_LAG = 5
"""In seconds, as MediaWiki's manual asks of bots."""
_WAITS = (1, 2, 4, 8, 15, 30, 30, 60, 60, 120, 300)
"""Before each further try of a request that the wiki found too soon."""
_LOGGED_OUT = ("assertuserfailed", "badtoken")
_NOTHING_WOULD_WORK = ("blocked", "autoblocked", "readonly", "readapidenied", "writeapidenied", *_LOGGED_OUT)
_AGAIN = "Run it again later: it carries on with what is left."


class Refused(Exception):
    """The wiki would not do one thing. Others may work."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(f"{reason} ({code})")
        self.code = code


class Wiki:
    def __init__(self, url: str, say: Callable[[str], None], *, writing: bool) -> None:
        self._say = say
        self._login = [os.environ.get(name, "").strip() for name in (USER, PASSWORD)]
        self.logged_in = all(self._login)
        if not self.logged_in and (writing or any(self._login)):
            raise GamelodeError(
                f"{USER} and {PASSWORD} must both be set.", "Make a bot password at Special:BotPasswords."
            )
        scheme, host, folder = split_address(url)
        self.url = f"{scheme}://{host}{folder}api.php"
        self._site = mwclient.Site(
            host,
            folder,
            scheme=scheme,
            clients_useragent=f"gamelode/{VERSION} (bot that keeps game data on wiki pages current)",
            max_retries=6,
            retry_timeout=1,
            do_init=False,
            connection_options={"timeout": 120, "allow_redirects": False, "hooks": {"response": _stay}},
        )
        self._site.connection.trust_env = scheme == "https"  # a proxy could read plain HTTP
        self._connect()

    @property
    def names(self) -> set[str]:
        """By which `{{bots}}` can mean us."""
        return {"gamelode", self._login[0].partition("@")[0].replace("_", " ").casefold()} - {""}

    def query(self, **asked: object) -> Iterator[Json]:
        """Each part of the answer."""
        parameters = asked

        def send(common: Json) -> Any:
            return self._site.post("query", **parameters, **common)

        while True:
            answer = self._call(send)
            yield answer.get("query", {})
            if "continue" not in answer:
                return
            parameters = asked | answer["continue"]

    def edit(self, **parameters: object) -> Json:
        def send(common: Json) -> Any:
            return self._site.post("edit", **parameters, **common, token=self._site.get_token("csrf"))

        result: Json = self._call(send)["edit"]
        if result["result"] != "Success":
            raise Refused("captcha" if "captcha" in result else "filtered", "An extension stopped the edit.")
        return result

    def upload(self, data: bytes | None, **parameters: object) -> Json:
        """`Site.upload` takes no maxlag, and sends an empty file when it tries again."""

        def send(common: Json) -> Any:
            fields = {"action": "upload", "format": "json", **parameters, **common}
            fields["token"] = self._site.get_token("csrf")
            answer = orjson.loads(
                self._site.raw_call("api", fields, data and {"file": ("picture.png", data)})
            )
            self._site.handle_api_result(answer)
            return answer

        result: Json = self._call(send)["upload"]
        return result

    def _connect(self) -> None:
        def start(_: Json) -> None:
            # Asked once, so that a wrong address fails at once. Even a private wiki answers this.
            self._site.raw_api("query", retry_on_error=False, meta="tokens", type="login")["query"]
            if self.logged_in:
                self._site.tokens = {}
                self._site.connection.cookies.clear()
                self._site.login(*self._login)

        try:
            self._call(start, may_log_in=False)
        except errors.LoginError:
            hint = f"{USER} is the whole name that Special:BotPasswords gave, such as Name@gamelode."
            raise GamelodeError(f"{self.url} refused the login.", hint) from None
        except (Refused, KeyError, TypeError) as error:
            said = f": {error}" if isinstance(error, Refused) else "."
            hint = "The wiki's page Special:Version gives the address of its api.php."
            raise GamelodeError(f"{self.url} does not answer as MediaWiki's API{said}", hint) from None

    def _call(self, send: Callable[[Json], Any], *, may_log_in: bool = True) -> Any:
        """No library's error is passed on, or even chained: some hold the request, password and all."""
        common: Json = {"formatversion": 2, "maxlag": _MAX_LAG} | (
            {"assert": "user"} if self.logged_in else {}
        )
        for wait in _WAITS:
            try:
                return send(common)
            except errors.APIError as error:
                if error.code in _LOGGED_OUT and may_log_in:
                    self._connect()
                    may_log_in = False
                    continue
                if error.code not in ("ratelimited", "maxlag"):
                    raise self._refusal(error.code, error.info) from None
            except errors.MaximumRetriesExceeded:
                pass  # mwclient has waited out the lag for a while, as Retry-After told it to
            except requests.HTTPError as error:
                response = cast(requests.Response, error.response)
                if response.status_code != 429:
                    raise Refused(f"HTTP {response.status_code}", response.reason) from None
                asked = response.headers.get("Retry-After", "")
                wait = int(asked) if asked.isdigit() else wait
            except (errors.InvalidResponse, orjson.JSONDecodeError):
                raise Refused("not JSON", "The server sent something else.") from None
            except requests.RequestException as error:
                raise GamelodeError(
                    f"{self.url} cannot be reached ({type(error).__name__}).", _AGAIN
                ) from None
            self._say(f"The wiki asks for a pause: {wait} s.")
            time.sleep(wait)
        raise GamelodeError(f"{self.url} has been too busy for ten minutes.", _AGAIN)

    def _refusal(self, code: str, reason: str) -> Exception:
        for secret in filter(None, (*self._login, self._login[0].partition("@")[0])):
            reason = reason.replace(secret, "…")
        if code in _NOTHING_WOULD_WORK:
            return GamelodeError(f"{self.url}: {reason} ({code})", f"Check the account that {USER} names.")
        return Refused(code, reason)


def split_address(url: str) -> tuple[str, str, str]:
    """Its scheme, host and folder."""
    example = "Give it as wiki=https://example.org/w/api.php."
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        raise GamelodeError("wiki= is not a URL.", example) from None
    if "@" in parts.netloc:
        raise GamelodeError("wiki= holds a login.", f"Put that in {USER} and {PASSWORD}.")
    if parts.scheme not in ("http", "https") or not parts.hostname or not parts.path.endswith("/api.php"):
        raise GamelodeError("wiki= is not the URL of an api.php.", example)
    if is_unprotected(parts.geturl()):
        raise GamelodeError(f"wiki= is plain HTTP to {parts.hostname}, for anyone to read.", "Use https://.")
    return parts.scheme, parts.netloc, parts.path.removesuffix("api.php")


def _stay(response: requests.Response, **_: object) -> None:
    """Following a redirect would send the password to wherever it points."""
    if response.is_redirect:
        target = without_logins(response.headers["Location"]).partition("?")[0]
        raise GamelodeError(
            f"The wiki's address redirects to {target}.", "If that is the wiki, give it as wiki=."
        )
