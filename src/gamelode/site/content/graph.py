"""A game's things as the site lists them, each with its links in both directions."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gamelode.built.links import Asset
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json, capital
from gamelode.site.content.collection import Card, write_collection
from gamelode.site.content.markup import Text
from gamelode.site.content.pictures import Picture
from gamelode.site.content.scripts import page_url, section_of

_PICTURED_BY = {"sprite": "ro_sprites", "model": "ro_models", "texture": "ro_files"}


@dataclass(frozen=True, slots=True)
class Gap:
    """A file that a page would show and cannot."""

    label: str
    path: str
    task: str = ""
    """The task that would build it. With none, the client lacks the file, or it cannot be read."""


@dataclass(slots=True)
class Node:
    """One page."""

    card: Card
    pictures: list[Picture] = field(default_factory=list)
    description: Text = ""
    facts: Json = field(default_factory=dict)
    """By label: a line of text, or a table's rows."""
    links: dict[str, list[Card]] = field(default_factory=lambda: defaultdict(list))
    """Under their headings."""
    gaps: list[Gap] = field(default_factory=list)
    translations: dict[str, Json] = field(default_factory=dict)
    """By language: its `description` and those of its `facts` that differ."""
    extra: Json = field(default_factory=dict)
    """For a section that has a page of its own."""


class Graph:
    def __init__(self, textures: Collection[str] = (), finished: Collection[str] = ()) -> None:
        """`textures` are the targets of those in the client that the site has a picture of. The `finished`
        tasks have built all that they can."""
        self._sections: dict[str, dict[str, Node]] = defaultdict(dict)
        self._textures, self._finished = textures, finished

    def __getitem__(self, kind: str) -> dict[str, Node]:
        return self._sections[section_of(kind)]

    def nodes(self) -> Iterator[Node]:
        return (node for nodes in self._sections.values() for node in nodes.values())

    def add(
        self, kind: str, key: str, title: str, note: str = "", tag: str = "", aliases: Iterable[str] = ()
    ) -> Node:
        names = [name for name in dict.fromkeys(aliases) if name and name != title]
        self[kind][key] = node = Node(Card(page_url(kind, key), title or key, note, None, tag, names))
        return node

    def asset(self, asset: Asset) -> Node:
        """A sprite's own page if it has been built, and otherwise a page that says what uses the file."""
        sprite = (asset.output or "").removeprefix("ragnarok/sprites/")
        if node := self["sprites"].get(sprite) or self["assets"].get(asset.key):
            return node
        folder, _, name = asset.path.rpartition("/")
        note = "missing" if asset.missing else folder.removeprefix("data/")
        node = self.add("assets", asset.key, name, note, asset.kind, [asset.path])
        node.facts = {"Kind": asset.kind, "Path": asset.path}
        if asset.missing:
            node.facts["State"] = "missing from the client, or unreadable"
        if asset.output and asset.kind != "sprite":
            show(node, [Picture.small(capital(asset.kind), asset.output)])
        elif (extracted := f"ragnarok/files/{asset.path}") in self._textures:
            show(node, [Picture.large("Texture", extracted, f"{PurePosixPath(name).stem}.png")])
        elif not asset.missing and asset.kind in _PICTURED_BY:
            node.gaps = [self.unbuilt(capital(asset.kind), asset.path, _PICTURED_BY[asset.kind])]
        return node

    def unbuilt(self, label: str, path: str, task: str) -> Gap:
        """For a file that the client has. If the task has passed over it, running that again is no help."""
        return Gap(label, path, "" if task in self._finished else task)

    def write(self, job: Job) -> dict[str, int]:
        """Returns the size of each section."""
        for node in self.nodes():
            node.card.weight = sum(map(len, node.links.values()))  # dozens of unused monsters are "Poring"
        return {
            section: write_collection(
                job, section, [node.card for node in nodes.values()], nodes, _unpictured(nodes.values())
            )
            for section, nodes in self._sections.items()
        }


def _unpictured(nodes: Iterable[Node]) -> dict[str, int]:
    """How many cards have no picture, by the task that would give them one. "" is for missing files."""
    bare = (node for node in nodes if node.gaps and not node.card.picture)
    return dict(Counter(max(gap.task for gap in node.gaps) for node in bare))


def show(node: Node, pictures: Iterable[Picture]) -> None:
    """Give it these pictures, if there are any. The first stands for it in lists."""
    if pictures := list(pictures):
        node.pictures, node.card.picture = pictures, pictures[0].url


def link(source: Node, heading: str, target: Node, heading_back: str, note: str = "") -> None:
    source.links[heading].append(target.card.link(note))
    target.links[heading_back].append(source.card.link(note))
