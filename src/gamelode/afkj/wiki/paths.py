"""Where the wiki's tasks hand their work on, under `out`."""

from gamelode.reading.portable import portable

WIKI = "wiki"
INDEX = "index.json"
"""In `wiki/`: each page's title and file."""
IMPORT = "import.xml"

KINDS = ("heroes", "bosses", "skins", "items", "events", "banners", "modes", "artifacts")
"""The files that each language has in `wiki/data/`."""
HISTORY = "data/en/history.json"

WORK = "build/wiki"
GLOSSARY = f"{WORK}/glossary.json"
TEMPLATES = f"{WORK}/templates.json"
CONTENTS = f"{WORK}/contents.json"
REPORT = f"{WORK}/report.json"


def keys(kind: str) -> str:
    return f"{WORK}/keys/{kind}.json"


def picked_text(kind: str, language: str) -> str:
    return f"{WORK}/text/{language}/{kind}.json"


def findings(kind: str) -> str:
    return f"{WORK}/findings/{kind}.json"


def context(page: str) -> str:
    """What the page with this path is rendered from."""
    return f"{WORK}/context/{page.removeprefix('pages/')}.json"


def staged(name: str) -> str:
    """Where a file of `wiki/` waits until all are ready."""
    return f"{WORK}/staged/{name}"


def data(kind: str, language: str) -> str:
    return f"data/{language}/{kind}.json"


def picture(name: str) -> str:
    return f"files/{portable(name)}"
