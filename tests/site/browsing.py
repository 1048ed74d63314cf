"""What the browser tests share."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qsl

import numpy as np
from PIL import Image

HOSTILE = '</script><img src=x onerror=alert(1)> "it\'s" =1+1; DROP TABLE text'
PHONE = {"width": 390, "height": 740}
DEWDROP = "sprites/몬스터/dewdrop"


class Visit:
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.requests, self.problems = [], []
        page.set_default_timeout(15_000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))

    def open(self, address="", wait=True):
        self.page.goto(f"{self.root}/index.html#/{address}")
        if wait:
            self.settle()
        return self.page

    def sweeper(self):
        """The front page, with the functions of sweep.js."""
        page = self.open()
        page.evaluate(f"() => {{ {Path(__file__).with_name('sweep.js').read_text(encoding='utf-8')} }}")
        return page

    def settle(self):
        """Wait until the page of the present address is drawn."""
        self.page.wait_for_function("() => here.hash === location.hash && !main.ariaBusy")

    def arrive(self, title):
        """Wait for the page with this heading."""
        self.page.get_by_role("heading", level=1, name=title, exact=True).wait_for()

    def follow(self, heading, name):
        """Take the link of that name under that heading."""
        section = self.page.locator("section", has=self.page.locator("h2", has_text=heading))
        section.locator(".card", has_text=name).first.click()

    def search(self, text):
        """The titles of the results."""
        self.page.get_by_label("Search everything").fill(text)
        self.arrive(f"Results for “{text.strip()}”")
        self.page.evaluate("here.settled")
        return self.texts(".card b")

    def texts(self, selector):
        return self.page.locator(f"main {selector}").all_text_contents()

    def rows(self):
        """The cells of every table's rows."""
        cells = "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
        return self.page.locator("main tbody tr").evaluate_all(cells)

    def press(self, text):
        """Tab to the link or control with that text, and press Enter."""
        named = """(text) => {
            const focused = document.activeElement;
            return (focused.querySelector("b") ?? focused).textContent.startsWith(text);
        }"""
        for _ in range(60):
            self.page.keyboard.press("Tab")
            if self.page.evaluate(named, text):
                return self.page.keyboard.press("Enter")
        raise AssertionError(f"Tab does not reach {text!r}")

    def state(self, name):
        """What the address holds under that name, once it holds something."""
        self.page.wait_for_function("name => new Route(location.hash).query.has(name)", arg=name)
        return dict(parse_qsl(self.page.evaluate("location.hash").partition("?")[2]))[name]

    def canvas(self):
        return self.page.locator("canvas").screenshot(type="jpeg")

    def cell(self, x, y):
        """Where a cell of the map is on its canvas. The whole map must be in view."""
        box = self.page.locator("canvas").bounding_box()
        width, height = map(int, self.texts(".heading p")[0].rpartition(" · ")[2].split(" × "))
        scale = 0.94 * min(box["width"] / width, box["height"] / height)
        return {
            "x": box["width"] / 2 + (x + 0.5 - width / 2) * scale,
            "y": box["height"] / 2 - (y + 0.5 - height / 2) * scale,
        }

    def save(self, label):
        """The name and the bytes of what that button saves."""
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=label, exact=True).first.click()
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def pixels(picture):
    """As it shows on black, and its alpha. A browser keeps no more than that of a see-through pixel."""
    image = Image.open(BytesIO(picture)) if isinstance(picture, bytes) else picture
    return np.asarray(image.convert("RGBA").convert("RGBa"), int)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as host:
        Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()
