"""The Jinja templates, and the wiki's own templates and modules: ours, under any of the user's."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from gamelode.afkj.wiki.index import SCAFFOLDING, Page
from gamelode.errors import GamelodeError


def read_sources(folder: Path) -> dict[str, str]:
    """By their "/"-separated paths in the folder."""
    if not folder.is_dir():
        raise GamelodeError(
            f"templates={folder} is not a folder.", "Name the folder that holds your hero.wiki."
        )
    sources = {}
    for path in sorted(folder.rglob("[!.]*"), key=Path.as_posix):  # Windows sorts paths without case
        if path.suffix in SCAFFOLDING.values() and path.is_file():
            try:
                sources[path.relative_to(folder).as_posix()] = path.read_text("utf-8-sig")
            except UnicodeDecodeError:
                raise GamelodeError(f"{path} is not UTF-8.", "Save it again as UTF-8.") from None
    return sources


def with_defaults(own: Mapping[str, str]) -> dict[str, str]:
    """A template of the user's can extend ours, as `default/hero.wiki`."""
    defaults = read_sources(Path(__file__).with_name("templates"))
    return (
        defaults | {f"default/{name}": text for name, text in defaults.items() if "/" not in name} | {**own}
    )


def scaffolding(sources: Mapping[str, str]) -> Iterator[tuple[Page, str]]:
    """`Template/Skill/Header.wiki` is the page `Template:Skill/Header`."""
    for name, text in sorted(sources.items()):
        namespace, _, rest = name.partition("/")
        if (suffix := SCAFFOLDING.get(namespace)) and rest.endswith(suffix):
            stem = rest.removesuffix(suffix).replace("_", " ")
            yield Page(f"{namespace}:{stem[:1].upper()}{stem[1:]}", "scaffolding", f"pages/{name}"), text
