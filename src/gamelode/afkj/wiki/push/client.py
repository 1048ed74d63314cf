"""MediaWiki's action API through mwclient: one request at a time, waiting whenever the wiki asks."""

import os
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlsplit

import mwclient
import orjson
import requests
from mwclient import errors

from gamelode.afkj.sources.mirrors import retry_after
from gamelode.afkj.wiki.push.wikitext import Parser
from gamelode.errors import GamelodeError
from gamelode.reading.addresses import is_unprotected, without_logins
from gamelode.version import VERSION

Json = dict[str, Any]

USER, PASSWORD = "GAMELODE_WIKI_USER", "GAMELODE_WIKI_PASSWORD"

_MAX_LAG = 5
"""In seconds, as MediaWiki's manual asks of bots."""
_PATIENCE = 600
"""The most seconds to spend on one request."""
_LONGEST_PAUSE = 120
"""Pauses double up to this, unless the wiki asks for a longer one."""
_BUSY_STATUSES = (429, 502, 503, 504)
_BUSY_CODES = ("ratelimited", "maxlag")
_MOST_BARRED = 3
"""When the server turns away this many writes in a row, it is not because of their pages."""
_LOGGED_OUT = ("assertuserfailed", "badtoken")
_NOTHING_WOULD_WORK = ("blocked", "autoblocked", "readonly", "readapidenied", "writeapidenied", *_LOGGED_OUT)
_AGAIN = "Run it again later: it carries on with what is left."


class Refused(Exception):
    """The wiki would not do one thing. Others may work."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(f"{reason} ({code})")
        self.code = code


class _Busy(Exception):
    """The wiki may answer later."""

    def __init__(self, reason: str, seconds: float = 0) -> None:
        super().__init__(reason)
        self.seconds = seconds


class _Barred(Refused):
    """The server answered in place of MediaWiki's API."""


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
            max_retries=0,  # all waiting is done in `_call`
            do_init=False,
            connection_options={"timeout": 120, "allow_redirects": False, "hooks": {"response": _check}},
        )
        self._site.connection.trust_env = scheme == "https"  # a proxy could read plain HTTP
        self._reached, self._barred = False, 0
        self._connect()
        [about] = self.query(meta="siteinfo", siprop="extensiontags")
        self.parser = Parser({tag.strip("<>") for tag in about["extensiontags"]})

    @property
    def lacks_bot_right(self) -> bool:
        return self.logged_in and "bot" not in self._site.rights

    @property
    def names(self) -> set[str]:
        """By which `{{bots}}` can mean us."""
        return {"gamelode", self._login[0].partition("@")[0].replace("_", " ").casefold()} - {""}

    def query(self, **asked: object) -> Iterator[Json]:
        """Each part of the answer, with the wiki's time as `now` if `curtimestamp` asks for it."""
        parameters = asked

        def send(common: Json) -> Any:
            return self._site.post("query", **parameters, **common)

        while True:
            answer = self._read(send)
            yield answer.get("query", {}) | {"now": answer.get("curtimestamp")}
            if "continue" not in answer:
                return
            parameters = asked | answer["continue"]

    def last_summaries(self) -> list[str]:
        """Of the account's latest edits, newest first."""
        if not self.logged_in:
            return []
        part = next(self.query(list="usercontribs", ucuser=self._site.username, ucprop="comment", uclimit=50))
        return [each.get("comment", "") for each in part["usercontribs"]]

    def parse_tree(self, text: str) -> str:
        """MediaWiki's own, as XML."""
        answer = self._read(
            lambda common: self._site.post("expandtemplates", text=text, prop="parsetree", **common)
        )
        tree: str = answer["expandtemplates"]["parsetree"]
        return tree

    def edit(self, **parameters: object) -> Json:
        def send(common: Json) -> Any:
            return self._site.post("edit", **parameters, **common, token=self._site.get_token("csrf"))

        result: Json = self._write(send)["edit"]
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

        result: Json = self._write(send)["upload"]
        return result

    def _connect(self) -> None:
        def start(_: Json) -> None:
            self._ping()
            self._reached = True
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

    def _ping(self) -> None:
        """Even a private wiki answers this."""
        self._site.raw_api("query", meta="tokens", type="login")["query"]

    def _read(self, send: Callable[[Json], Any]) -> Any:
        """If the server turns a request away, and the simplest one too, then it is no page's fault."""
        try:
            return self._call(send)
        except _Barred as refusal:
            try:
                self._call(lambda _: self._ping())
            except (Refused, KeyError, TypeError):
                raise GamelodeError(f"{self.url} refuses every request: {refusal}", _AGAIN) from None
            raise

    def _write(self, send: Callable[[Json], Any]) -> Any:
        try:
            answer = self._read(send)
        except _Barred as refusal:
            self._barred += 1
            if self._barred == _MOST_BARRED:
                raise GamelodeError(f"{self.url} refuses every edit: {refusal}", _AGAIN) from None
            raise
        self._barred = 0
        return answer

    def _call(self, send: Callable[[Json], Any], *, may_log_in: bool = True) -> Any:
        """Waits while the wiki is busy or down, and stops the push if that lasts too long."""
        left, pause = float(_PATIENCE), 1
        while True:
            began = time.monotonic()
            try:
                return self._send(send, may_log_in)
            except _Busy as busy:
                left -= time.monotonic() - began
                if left <= 0:
                    raise GamelodeError(
                        f"{self.url} has not served us for ten minutes: {busy}.", _AGAIN
                    ) from None
                if busy.seconds > left:
                    asked = f"asks us to wait {busy.seconds:,.0f} s, which is past our limit of ten minutes"
                    raise GamelodeError(f"{self.url} {asked}: {busy}.", _AGAIN) from None
                wait = min(max(busy.seconds, pause), left)
                self._say(f"The wiki asks for a pause: {wait:.0f} s ({busy}).")
            time.sleep(wait)
            left, pause = left - wait, min(2 * pause, _LONGEST_PAUSE)

    def _send(self, send: Callable[[Json], Any], may_log_in: bool) -> Any:
        """No library's error is passed on, or even chained: some hold the request, password and all."""
        try:
            return send(
                {"formatversion": 2, "maxlag": _MAX_LAG} | ({"assert": "user"} if self.logged_in else {})
            )
        except errors.APIError as error:
            if error.code in _BUSY_CODES:
                raise _Busy(error.code) from None
            if not (error.code in _LOGGED_OUT and may_log_in):
                raise self._refusal(error.code, error.info) from None
        except errors.MaximumRetriesExceeded:
            raise _Busy("a database error") from None
        except (errors.InvalidResponse, errors.APIDisabledError, orjson.JSONDecodeError):
            raise _Barred("not JSON", "The server sent something else.") from None
        except requests.RequestException as error:
            if self._reached:
                raise _Busy(type(error).__name__) from None
            raise GamelodeError(f"{self.url} cannot be reached ({type(error).__name__}).", _AGAIN) from None
        self._connect()
        return self._send(send, may_log_in=False)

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


def _check(response: requests.Response, **_: object) -> None:
    """Sees each answer before mwclient, which would wait for as long as it is told to."""
    status, asked = f"HTTP {response.status_code}", retry_after(response.headers.get("Retry-After", ""))
    if "X-Database-Lag" in response.headers:
        raise _Busy("maxlag", asked)
    if response.status_code in _BUSY_STATUSES:
        raise _Busy(status, asked)
    if response.is_redirect:  # following it would send the password to wherever it points
        target = without_logins(response.headers["Location"]).partition("?")[0]
        raise GamelodeError(
            f"The wiki's address redirects to {target}.", "If that is the wiki, give it as wiki=."
        )
    if response.status_code != 200:
        raise _Barred(status, response.reason)
