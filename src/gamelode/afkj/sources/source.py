"""`Source`: one build of the game, wherever its files come from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gamelode.afkj.sources.version import Version
from gamelode.reading.files import Tree

Kind = Literal["install", "dump", "cdn"]


@dataclass(frozen=True)
class Source:
    kind: Kind
    label: str
    """Its path or URL."""
    files: Tree
    """Rooted so that names are `igame.pkg`, `Config/…` and `ui/…`, or in a dump `Tables/…`."""
    package_files: Tree
    """The one layer that both `igame.pkg` and its index are taken from."""
    version: Version
    file_table: str | None = None
    """The xxHash64 of `afk.bin`, in decimal."""
    file_table_path: str | None = None
    cdn_list: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What to tell the user on opening it."""
    warnings: tuple[str, ...] = ()
    readings: Callable[[], dict[str, str]] = dict
    """For each open question about the formats, the answer that this source gave."""
    open_text: Callable[[], "Source"] | None = None
    """Set when text comes from elsewhere, which is not contacted until text is wanted."""

    @property
    def game_version(self) -> str | None:
        return self.version.game

    @property
    def data_build(self) -> int | None:
        return self.version.data_build

    @property
    def identity(self) -> str | None:
        """Equal for two sources of one kind only if they hold the same build."""
        return str(self.data_build) if self.kind == "dump" and self.data_build else self.file_table

    @cached_property
    def text_source(self) -> "Source":
        return self.open_text() if self.open_text else self

    @property
    def text(self) -> Tree:
        return self.text_source.files

    @property
    def text_from(self) -> Kind:
        return "cdn" if self.open_text else self.kind

    def stamp(self) -> dict[str, object]:
        return {"gameVersion": self.game_version, "dataBuild": self.data_build, "fileTable": self.file_table}

    def text_stamp(self) -> dict[str, object]:
        cdn_build = self.text_source.data_build if self.text_from == "cdn" else None
        return self.stamp() | {"from": self.text_from, "cdnBuild": cdn_build}

    def __str__(self) -> str:
        facts = [f"game {self.game_version}"] if self.game_version else []
        facts.append(f"data build {'unknown' if self.data_build is None else self.data_build}")
        if self.data_build is None and self.file_table:
            facts.append(f"file table {self.file_table}")
        return f"{'CDN' if self.kind == 'cdn' else self.kind} {self.label} ({', '.join(facts)})"
