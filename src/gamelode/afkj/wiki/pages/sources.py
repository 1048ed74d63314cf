"""The Jinja templates, and the wiki's own templates and modules: ours, under any of the user's."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from gamelode.afkj.wiki.index import SCAFFOLDING, Page
from gamelode.afkj.wiki.pages.titles import is_legal
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.reading.portable import portable

_DEFAULTS = Path(__file__).with_name("templates")


def read_own_sources(folder: Path) -> dict[str, str]:
    """The user's files, by `source_name`. One that would have no effect is refused."""
    if not folder.is_dir():
        raise GamelodeError(
            f"templates={folder} is not a folder.", "Name the folder that holds your hero.wiki."
        )
    paths, ours = _paths(folder), sorted(path.name for path in _DEFAULTS.glob("*.wiki"))
    sources = {name: _read(path) for name, path in paths.items() if _is_source(name)}
    jinja = " ".join(text for name, text in sources.items() if not _title(name)).lower()
    for name, path in paths.items():
        if title := _title(name):
            if not is_legal(title):
                problem = f"{path} would be the page {title!r}, a title that MediaWiki does not allow."
                raise GamelodeError(problem, "Rename it without any of # < > [ ] | { }.")
        elif name in sources:
            if name not in ours and not any(f"{quote}{name}{quote}" in jinja for quote in "\"'"):
                raise _unused(path, name, ours)
        elif f"{name.partition('.')[0]}.wiki" in ours:  # such as Notepad's hero.wiki.txt
            raise _unused(path, name, ours)
    return sources


def with_defaults(own: Mapping[str, str]) -> dict[str, str]:
    """A template of the user's can extend ours, as `default/hero.wiki`."""
    defaults = {name: _read(path) for name, path in _paths(_DEFAULTS).items() if _is_source(name)}
    return (
        defaults | {f"default/{name}": text for name, text in defaults.items() if "/" not in name} | {**own}
    )


def scaffolding(sources: Mapping[str, str]) -> Iterator[tuple[Page, str]]:
    for name, text in sorted(sources.items()):
        if title := _title(name):
            yield Page(title, "scaffolding", f"pages/{portable(name)}"), text


def source_name(path: str) -> str:
    """The one spelling of a "/"-separated path in a folder of templates.

    A Jinja template's is in lower case. A page's follows its title, so `template:my_box.wiki` is
    `Template/My box.wiki`.
    """
    for namespace, suffix in SCAFFOLDING.items():
        folder, rest = path[: len(namespace) + 1].lower(), path[len(namespace) + 1 :]
        if folder in (f"{namespace.lower()}/", f"{namespace.lower()}:") and rest.lower().endswith(suffix):
            stem = " ".join(rest[: -len(suffix)].replace("_", " ").split())
            return f"{namespace}/{stem[:1].upper()}{stem[1:]}{suffix}"
    return path.lower()


def _title(name: str) -> str | None:
    """`Template/Skill/Header.wiki` is the page `Template:Skill/Header`. None for any other source."""
    namespace, _, rest = name.partition("/")
    return f"{namespace}:{rest.removesuffix(SCAFFOLDING[namespace])}" if namespace in SCAFFOLDING else None


def _is_source(name: str) -> bool:
    return name.endswith(tuple(SCAFFOLDING.values()))


def _paths(folder: Path) -> dict[str, Path]:
    """The files that are neither hidden nor an editor's backups, by `source_name`."""
    paths: dict[str, Path] = {}
    for path in sorted(folder.rglob("*"), key=Path.as_posix):  # Windows sorts paths without case
        relative = path.relative_to(folder).as_posix()
        if path.is_file() and "/." not in f"/{relative}" and not relative.endswith(("~", ".bak")):
            name = source_name(relative)
            if paths.setdefault(name, path) != path and _is_source(name):
                raise GamelodeError(f"{paths[name]} and {path} are both {name}.", "Remove one of them.")
    return paths


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise GamelodeError(f"{path} is not UTF-8.", "Save it again as UTF-8.") from None


def _unused(path: Path, name: str, ours: list[str]) -> GamelodeError:
    places = ", ".join([*ours, *(f"{folder}/*{suffix}" for folder, suffix in SCAFFOLDING.items())])
    guess = did_you_mean(name, ours) if "/" not in name else ""
    return GamelodeError(
        f"{path} would have no effect: no page is made from it, and no template includes it.",
        f"{guess} Rename it or move it away. The names in use are {places}.".strip(),
    )
