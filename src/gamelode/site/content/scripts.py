"""Data as scripts, which are all that a page opened from disk may load."""

from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

import orjson

from gamelode.build.job import Job


def write_script(job: Job, name: str, value: object) -> None:
    """Write what `load(name)` gives in static/data.js."""
    # As an object literal it would parse more slowly, and a key "__proto__" would not stay a key.
    job.write(f"site/data/{name}.js", b"provide(%b);\n" % orjson.dumps(orjson.dumps(value).decode()))


def page_url(section: str, name: object) -> str:
    return f"#/{section}/{quote(str(name))}"


def data_url(path: Path) -> str:
    """A picture to carry inside a script. A page on disk can neither read a file's pixels nor save it."""
    return f"data:image/{path.suffix[1:]};base64,{b64encode(path.read_bytes()).decode()}"
