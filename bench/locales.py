"""`locales`, cold, against a `struct` loop and `json`."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gamelode.afkj.formats.text import LANGUAGES

from .afkj_source import TEXTS, write_full_language
from .harness import Bench, Result
from .tables import require_same_json


def measure(bench: Bench) -> Iterator[Result]:
    source = bench.source("locales", partial(write_languages, bench))
    ours, theirs = bench.fresh(), bench.fresh()
    timing = bench.gamelode("locales", source=source, out=ours)
    plain = bench.baseline("locales", source, theirs)
    languages = require_same_json(ours / "raw/locales", theirs)
    yield Result("locales, cold", timing, "a struct loop and json", plain, 3, f"{languages} languages")


def write_languages(bench: Bench, root: Path) -> None:
    """Above full size there are more languages, each a link to one of the 17, and not larger ones."""
    for code in LANGUAGES:
        path = root / f"Config/AutoGenConfigBytes/LanguageDb{code.upper()}.bytes"
        write_full_language(code, {}, min(bench.scaled(TEXTS), TEXTS), path)
        for copy in range(1, bench.scaled(1)):
            os.link(path, path.with_stem(f"{path.stem}{copy}"))
