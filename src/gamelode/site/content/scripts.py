"""Data as scripts, which are all that a page opened from disk may load."""

from typing import Any
from urllib.parse import quote

import orjson

from gamelode.engine.job import Job

_SHOWN_AS = {"places": "maps"}
"""What the tables say of a map goes on that map's page."""


def script_target(name: str) -> str:
    return f"site/data/{name}.js"


def write_script(job: Job, name: str, value: object) -> None:
    """Write what `load(name)` gives in static/data.js."""
    # As an object literal it would parse more slowly, and a key "__proto__" would not stay a key.
    job.write(script_target(name), b"provide(%b);\n" % orjson.dumps(orjson.dumps(value).decode()))


def read_script(job: Job, name: str) -> Any:
    """What another task gave to `write_script`, or None."""
    data = job.read(script_target(name))
    return data and orjson.loads(orjson.loads(data.removeprefix(b"provide(").removesuffix(b");\n")))


def section_of(kind: str) -> str:
    return _SHOWN_AS.get(kind, kind)


def page_url(kind: str, key: object) -> str:
    return f"#/{section_of(kind)}/{quote(str(key))}"
