"""Running the manual's example of a website, for the benchmark and the tests."""

import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from gamelode.errors import GamelodeError

_PAGE = Path(__file__).parent.parent / "docs/ragnarok-characters.md"
_HOST = "127.0.0.1"


def example() -> str:
    (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", _PAGE.read_text("utf-8"))
    return str(code)


@contextmanager
def serving(client: Path) -> Iterator[tuple[HTTPConnection, int]]:
    """A connection to the example on a free port of this machine, and the id of its process."""
    with socket.create_server((_HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, "-c", example(), str(client), str(port)]) as server:
        try:
            with closing(HTTPConnection(_HOST, port, timeout=120)) as connection:
                _wait_for(server, connection)
                yield connection, server.pid
        finally:
            server.kill()


def _wait_for(server: "subprocess.Popen[bytes]", connection: HTTPConnection) -> None:
    while server.poll() is None:
        try:
            return connection.connect()
        except ConnectionRefusedError:
            time.sleep(0.05)
    raise GamelodeError(f"The example of {_PAGE.name} ended with status {server.returncode}.")
