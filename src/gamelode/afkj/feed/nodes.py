"""What stands in an outline where the feed will have a text: enough to word it in any language."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from gamelode.afkj.formats.text import text_key
from gamelode.afkj.rules.layout import PRINTED
from gamelode.afkj.rules.tables import Cell, Row, is_number
from gamelode.afkj.rules.template import number

Need = Literal["required", "wanted", "optional", "term"]
"""Blank in every language, a required text is an error, a wanted one or a term a warning."""

Tree = dict[str, Any]
"""A file of the feed, or a part of one, with a `Cell`, `Text` or `StatSentence` for each game value."""

Path = tuple[str | int, ...]


class Values(dict[str, str]):
    """What a skill row prints for each placeholder, worked out once for all languages."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.unresolved: set[str] = set()

    def __missing__(self, placeholder: str) -> str:
        column = placeholder.removesuffix("%")
        if not is_number(value := self.row.get(column)):
            if column in PRINTED and column not in self.row.cells:
                self.row.sheet.missed.add(column)  # the table is at fault, and not the text
            else:
                self.unresolved.add(placeholder)
            return f"{{{placeholder}}}"
        self[placeholder] = number(value, column != placeholder)
        return self[placeholder]


@dataclass(slots=True, eq=False)
class Text:
    cell: str | None
    """A text key, or the Chinese wording."""
    origin: Cell | None
    """None for a term, which `config.json` names."""
    subject: str
    """For findings: whose it is, such as "valen"."""
    place: str
    """And which of theirs, such as "ultimate Lv2"."""
    need: Need
    values: Values | None = None
    """Makes the text a template."""
    linked: bool = False
    """Whether its keywords link to the glossary."""
    key: str | None = field(init=False)

    def __post_init__(self) -> None:
        self.key = text_key(self.cell) if self.cell else None


@dataclass(slots=True)
class StatSentence:
    """The last refinement, which the game puts together from an interface string and a list of stats."""

    sentence: Text
    tier: int
    stats: list[tuple[Cell, Text]]


def label(row: Row, column: str, subject: str, place: str, need: Need = "wanted") -> Text:
    return Text(row.string(column), row.cell(column), subject, place, need)


def description(skill: Row, subject: str, place: str, *, linked: bool) -> Text:
    return Text(
        skill.string("Description"),
        skill.cell("Description"),
        subject,
        place,
        "required",
        Values(skill),
        linked,
    )


def leaves(node: Any, path: Path = ()) -> Iterator[tuple[Path, Cell | Text | StatSentence]]:
    """Everything in a tree that comes from the game, with the keys and indexes that lead to it."""
    if isinstance(node, (Cell, Text, StatSentence)):
        yield path, node
    elif isinstance(node, (dict, list)):
        for step, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(child, (*path, step))
