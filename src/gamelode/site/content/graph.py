"""A game's things as the site lists them, each with its links in both directions."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from gamelode.build.job import Job
from gamelode.site.content.collection import Card, write_collection
from gamelode.site.content.pictures import media_url, thumbnail_url
from gamelode.site.content.scripts import page_url
from gamelode.site.content.sprites import Summary
from gamelode.site.links import Asset


@dataclass(slots=True)
class Node:
    """One page."""

    card: Card
    picture: str | None = None
    """Larger than its card's, if it has one."""
    description: Sequence[str] = ()
    facts: dict[str, object] = field(default_factory=dict)
    links: dict[str, list[Card]] = field(default_factory=lambda: defaultdict(list))
    """Under their headings."""


class Graph:
    def __init__(self, sprites: Mapping[str, Summary], textures: Collection[str]) -> None:
        """`sprites` are those built, by folder under `ragnarok/`, and `textures` those with a thumbnail."""
        self.sections: dict[str, dict[str, Node]] = defaultdict(dict)
        self._textures = textures
        for name, summary in sprites.items():
            key = name.removeprefix("sprites/")
            folder, _, stem = key.rpartition("/")
            picture = quote(f"data/{name}/thumbnail.png") if summary["thumbnail"] else None
            self.add("sprites", key, stem, folder, picture, summary["kind"]).facts["folder"] = name

    def add(
        self,
        section: str,
        key: object,
        title: str,
        note: str,
        picture: str | None,
        tag: str = "",
        *aliases: str,
    ) -> Node:
        node = Node(Card(page_url(section, key), title or str(key), note, picture, tag, aliases))
        self.sections[section][str(key)] = node
        return node

    def asset(self, asset: Asset) -> Node:
        """A sprite's own page if it has been built, and otherwise a page that says what uses the file."""
        sprite = (asset.output or "").removeprefix("ragnarok/sprites/")
        if node := self.sections["sprites"].get(sprite) or self.sections["assets"].get(asset.key):
            return node
        folder, _, name = asset.path.rpartition("/")
        note = "missing" if asset.missing else folder.removeprefix("data/")
        node = self.add("assets", asset.key, name, note, self._picture(asset), asset.kind)
        node.facts = {"Kind": asset.kind, "Path": asset.path}
        if asset.missing:
            node.facts["State"] = "missing from the client, or unreadable"
        return node

    def write(self, job: Job, sections: Sequence[str]) -> dict[str, int]:
        chosen = {section: self.sections[section] for section in sections}
        return {
            section: write_collection(job, section, [node.card for node in nodes.values()], nodes)
            for section, nodes in chosen.items()
        }

    def _picture(self, asset: Asset) -> str | None:
        if asset.output and asset.kind != "sprite":
            return media_url(asset.output)
        extracted = f"ragnarok/files/{asset.path}"
        return thumbnail_url(extracted) if extracted in self._textures else None


def link(source: Node, heading: str, target: Node, heading_back: str) -> None:
    source.links[heading].append(target.card)
    target.links[heading_back].append(source.card)
