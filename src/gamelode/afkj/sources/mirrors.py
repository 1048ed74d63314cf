"""HTTP requests that survive a real network: timeouts, back-off, failover and resuming."""

import io
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import BinaryIO, NamedTuple, TypeVar

import httpx

from gamelode.afkj.sources.route import Obstacle, Route
from gamelode.errors import FormatError, GamelodeError
from gamelode.reading.addresses import without_logins

ATTEMPTS = 5
"""For each file on each mirror."""
FIRST_PAUSE_SECONDS = 0.5
MAX_RETRY_AFTER_SECONDS = 120
PARALLEL_DOWNLOADS = 8
TIMEOUT_SECONDS = 15.0

_WORTHWHILE_BYTES = 64 << 10  # an attempt that brought this much before it broke is not counted
_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}
_HINT = "Check the address and the connection, or try later."

T = TypeVar("T")


class Slice(NamedTuple):
    """A run of bytes in a file of `total` bytes."""

    path: str
    offset: int
    size: int
    total: int


class _Setback(Exception):
    """One failed attempt, which uses up `cost` of that mirror's attempts."""

    def __init__(self, reason: str, cost: int = 1, wait: float = 0, hint: str = _HINT) -> None:
        super().__init__(without_logins(reason))  # it may quote a redirect
        self.cost = cost
        self.wait = wait
        self.hint = hint


class Mirrors:
    """The bases of one CDN. Threads may share it, and then share what it learns of each mirror."""

    def __init__(self, bases: Sequence[str]) -> None:
        self._ready_at = dict.fromkeys(bases, 0.0)
        self._cancelled = threading.Event()
        self._routes = {base: Route(base, TIMEOUT_SECONDS) for base in bases}

    def together(self, downloads: Sequence[Callable[[], None]]) -> None:
        """Run downloads in parallel. The first failure stops the rest.

        An executor would make Ctrl-C wait for each stalled connection to time out, so these are daemons.
        """
        pending, errors = iter(downloads), []

        def work() -> None:
            try:
                for download in pending:
                    download()
            except Exception as error:
                errors.append(error)
                self._cancelled.set()

        threads = [threading.Thread(target=work, daemon=True) for _ in downloads[:PARALLEL_DOWNLOADS]]
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                thread.join(0.2)  # on Windows, a wait with no timeout ignores Ctrl-C
        self._cancelled.clear()
        if errors:
            raise errors[0]

    def read(self, path: str, limit: int, parse: Callable[[bytes, str], T]) -> T:
        """A small file, asked for again if `parse(data, url)` refuses it."""

        def attempt(base: str) -> T:
            body = io.BytesIO()
            with self._get(base, path, {"Cache-Control": "no-cache"}, httpx.codes.OK) as response:
                self._copy(response, body, limit)
            return parse(body.getvalue(), base + path)

        return self._persist(path, attempt)

    def fill(
        self,
        sink: BinaryIO,
        name: str,
        piece: Slice,
        check: Callable[[BinaryIO], T],
        advance: Callable[[int], None] = lambda _: None,
    ) -> T:
        """Append what `sink` lacks of a slice. If `check` raises FormatError, empty it and start again."""

        def attempt(base: str) -> T:
            while (have := sink.seek(0, io.SEEK_END)) < piece.size:  # a server may send only the first part
                first, last = piece.offset + have, piece.offset + piece.size - 1
                wanted = {"Range": f"bytes={first}-{last}"}
                with self._get(base, piece.path, wanted, httpx.codes.PARTIAL_CONTENT) as response:
                    end = have + _range_size(response, first, last, piece.total)
                    self._copy(response, sink, end, advance)
                if sink.tell() < end:
                    raise _Setback(f"it ended after {sink.tell():,} of {piece.size:,} bytes")
            try:
                sink.seek(0)
                return check(sink)
            except FormatError:
                sink.truncate(0)
                advance(-piece.size)
                raise

        return self._persist(name, attempt)

    def _persist(self, name: str, attempt: Callable[[str], T]) -> T:
        spent = dict.fromkeys(self._ready_at, 0)
        setbacks = {}
        while usable := [base for base in spent if spent[base] < ATTEMPTS]:
            base = min(usable, key=self._ready_at.__getitem__)  # one that has never failed comes first
            if self._cancelled.wait(self._ready_at[base] - time.monotonic()):
                break
            try:
                return attempt(base)
            except FormatError as error:
                setback = _Setback(error.problem.removeprefix(base), cost=2)
            except _Setback as error:
                setback = error
            pause = max(setback.wait, FIRST_PAUSE_SECONDS * 2 ** spent[base])
            self._ready_at[base] = max(self._ready_at[base], time.monotonic() + pause)
            spent[base] += setback.cost
            setbacks[base] = setback
        failures = "\nNor ".join(f"from {base}: {str(why).rstrip('.')}." for base, why in setbacks.items())
        hint = " ".join([*dict.fromkeys(why.hint for why in setbacks.values()), "What has arrived is kept."])
        raise GamelodeError(f"Could not download {name} {failures}", hint)

    @contextmanager
    def _get(self, base: str, path: str, headers: dict[str, str], wanted: int) -> Iterator[httpx.Response]:
        """A response whose body is unread. Leaving closes the connection if any of it still is."""
        route = self._routes[base]
        try:
            with route.client.stream("GET", base + path, headers=headers) as response:
                if response.status_code != wanted:
                    raise _refusal(response)
                yield response
        except httpx.TransportError as error:
            raise _blame(route.obstacle(error)) or _Setback(_in_words(error)) from None
        except httpx.DecodingError as error:
            raise _Setback(f"its compressed answer is damaged ({error})") from None
        except (httpx.InvalidURL, UnicodeError) as error:
            raise _Setback(f"it is not a valid address ({error})", cost=ATTEMPTS) from None

    def _copy(
        self,
        response: httpx.Response,
        sink: BinaryIO,
        limit: int,
        advance: Callable[[int], None] = lambda _: None,
    ) -> None:
        start = sink.tell()
        if "," in (codings := response.headers.get("Content-Encoding", "")):  # layers multiply without bound
            raise _Setback(f"it compressed its answer more than once ({codings})", cost=ATTEMPTS)
        try:
            for block in response.iter_bytes():
                if self._cancelled.is_set():
                    raise _Setback("cancelled")
                if sink.tell() + len(block) > limit:
                    raise _Setback(f"it sent more than the {limit:,} bytes expected", cost=ATTEMPTS)
                sink.write(block)
                advance(len(block))
        except httpx.TransportError as error:
            resumable = "Range" in response.request.headers and sink.tell() - start >= _WORTHWHILE_BYTES
            raise _Setback(_in_words(error), cost=0 if resumable else 1) from None


def _range_size(response: httpx.Response, first: int, last: int, total: int) -> int:
    found = response.headers.get("Content-Range", "")
    sent = re.fullmatch(rf"bytes {first}-([0-9]{{1,20}})/({total}|\*)", found, re.IGNORECASE)
    if not (sent and first <= int(sent[1]) <= last):
        raise _Setback(f"expected the Content-Range 'bytes {first}-{last}/{total}', found {found!r}", cost=2)
    return int(sent[1]) + 1 - first


def _blame(obstacle: Obstacle | None) -> _Setback | None:
    return obstacle and _Setback(obstacle.reason, ATTEMPTS if obstacle.lasting else 1, hint=obstacle.hint)


def _refusal(response: httpx.Response) -> _Setback:
    answer = f"it answered {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
    if response.status_code == httpx.codes.OK:
        return _Setback(f"{answer} to a range request, not 206, and would send the whole package", cost=2)
    if response.has_redirect_location:
        return _Setback(f"{answer}, pointing to {response.headers['Location']!r}", cost=ATTEMPTS)
    if response.status_code not in _PASSING_STATUSES:
        return _Setback(answer, cost=ATTEMPTS)
    wait = retry_after(response.headers.get("Retry-After", ""))
    if wait > MAX_RETRY_AFTER_SECONDS:
        return _Setback(f"{answer}, and asks us to wait {wait:,.0f} seconds", cost=ATTEMPTS)
    return _Setback(answer, wait=wait)


def retry_after(header: str) -> float:
    """The header holds seconds or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header):
        return float(header)
    date = parsedate_tz(header)
    return mktime_tz(date) - time.time() if date and date[0] < 10_000 else 0


def _in_words(error: httpx.TransportError) -> str:
    if isinstance(error, httpx.TimeoutException):
        return f"it timed out after {TIMEOUT_SECONDS:g} seconds"
    return f"the connection failed ({str(error) or type(error).__name__})"
