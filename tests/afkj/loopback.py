"""A CDN on loopback that serves a folder by range, records each request, and misbehaves on demand."""

import gzip
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


@dataclass
class Request:
    path: str
    start: int | None
    size: int
    time: float
    sent: int = 0


class Server(ThreadingHTTPServer):
    """`fault(request)` names what to do wrong: None, one of `Handler`'s words, or (status, headers)."""

    def __init__(self, root, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root = root
        self.base = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.requests = []
        self.fault = lambda request: None
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def fail(self, *faults, when=lambda request: request.start is not None):
        """Meet the next matching requests with these faults, one each."""
        waiting = list(faults)
        self.fault = lambda request: waiting.pop(0) if waiting and when(request) else None

    def ranges(self):
        """The (start, size) of each range asked for since the last call."""
        requests, self.requests = self.requests, []
        return [(request.start, request.size) for request in requests if request.start is not None]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        file = self.server.root / urlsplit(self.path).path.lstrip("/")
        content = file.read_bytes() if file.is_file() else b""
        asked = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        start, end = map(int, asked.groups()) if asked else (0, len(content) - 1)
        body = content[start : end + 1]
        request = Request(self.path, start if asked else None, len(body), time.monotonic())
        self.server.requests.append(request)

        status = 206 if asked else 200
        headers = {"Content-Range": f"bytes {start}-{end}/{len(content)}"} if asked else {}
        match self.server.fault(request) if file.is_file() else (404, {}):
            case (status, headers):
                body = b""
            case "corrupt":
                body = bytes(byte ^ 1 for byte in body)
            case "wrong range":
                headers = {"Content-Range": f"bytes {start + 1}-{end + 1}/{len(content)}"}
            case "first part" if asked:
                body = body[:1500]
                headers = {"Content-Range": f"Bytes {start}-{start + len(body) - 1}/{len(content)}"}
            case "gzip":
                body, headers["Content-Encoding"] = gzip.compress(body), "gzip"
            case "false gzip":
                headers["Content-Encoding"] = "gzip"
            case "too long":
                body += b"more"
            case "drop":
                return self.answer(request, status, headers, len(body), [body[: len(body) // 2]])
            case "whole package":
                return self.answer(request, 200, {}, 38 << 30, [bytes(1 << 20)] * 1024)
            case "stall":
                return self.server.closing.wait()
        return self.answer(request, status, headers, len(body), [body])

    def do_CONNECT(self):
        """As a proxy, it lets nobody through."""
        self.send_error(407)

    def answer(self, request, status, headers, length, blocks):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": length}.items():
            self.send_header(name, str(value))
        self.end_headers()
        for block in blocks:
            self.wfile.write(block)
            request.sent += len(block)
        self.close_connection = request.sent < length

    def log_message(self, *_):
        pass
